"""The ledger's sums, and tenants' spending caps."""
