"""Taking queued model calls to their providers, and bringing the results back."""
