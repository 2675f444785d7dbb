"""Durable background jobs for LLM agents."""
