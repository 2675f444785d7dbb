"""Planners: the interface, the built-in three, and how one is found by name."""
