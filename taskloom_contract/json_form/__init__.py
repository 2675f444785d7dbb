"""Turning users' values into JSON: whole and typed, or refused with the place and the remedy.

No library that a value may come from is imported. Its classes are known by their names.
"""
