"""Declaring tools, and who may call them."""
