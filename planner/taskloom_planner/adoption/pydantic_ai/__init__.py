"""Pydantic AI, through its interface for durable engines."""
