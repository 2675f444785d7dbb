"""Files on their way to a model: what they are, their text, and loading them for a request."""
