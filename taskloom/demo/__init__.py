"""The demo: a lead agent has each file of a folder reviewed by a child, and merges the reviews."""
