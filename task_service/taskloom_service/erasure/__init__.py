"""Erasing all that is stored of a user or a session."""
