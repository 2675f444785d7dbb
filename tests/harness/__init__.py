"""Taskloom and the servers around it, as real processes on loopback."""
