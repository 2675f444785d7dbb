"""Everything between one request and one OpenAI-compatible endpoint."""
