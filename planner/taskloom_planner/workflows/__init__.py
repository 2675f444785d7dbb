"""Workflows: the user's own code as a task's planner."""
