"""Taskloom with nothing installed beside it: SQLite, a broker in this process, real workers."""
