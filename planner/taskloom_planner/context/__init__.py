"""Fitting a conversation of any length into a model's window."""
