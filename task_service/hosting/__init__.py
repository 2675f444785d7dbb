"""The `planner.host.Host` of one attempt, on this service."""
