"""Logs, traces and metrics. No metric label holds a tenant or text from a caller."""
