"""One small interface over asyncpg and sqlite3.

Statements are written once, in PostgreSQL's dialect, with `now_s()` for the database's clock in
seconds since the epoch, and with no schema before a table's name.

They go to the drivers directly, because a step must cost well under a
millisecond and SQLAlchemy's execution layer costs more than the statements do.
"""
