"""Calls that the provider answers later: background responses and batches."""
