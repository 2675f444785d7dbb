"""The HTTP API, the console, and what they share."""
