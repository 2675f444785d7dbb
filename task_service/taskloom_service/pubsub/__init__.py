"""Best-effort messages between processes, over Redis."""
