"""What jobs cost on each API and tier, with and without a crash."""
