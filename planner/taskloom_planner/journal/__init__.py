"""The journal: its keys, its records, and how a planner is replayed from it."""
