"""Trees of tasks on real processes, under seeded faults. Run `python -m tests.chaos --help`."""
