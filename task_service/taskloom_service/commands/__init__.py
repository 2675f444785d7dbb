"""What a caller can ask for: checked, then written through the lifecycle."""
