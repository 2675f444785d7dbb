"""Who is calling, and how their secrets are stored."""
