"""The `taskloom_planner.journal.host.Host` of one attempt, on this service."""
