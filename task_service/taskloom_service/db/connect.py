"""Opening the database that the settings name."""

from taskloom_service.db.database import Database
from taskloom_service.settings import Settings


async def connect(settings: Settings, *, connections: int | None = None) -> Database:
    """Connections are made when they are first needed, and again after they are lost."""
    if settings.database_url.startswith("sqlite"):
        from taskloom_service.db.sqlite import Sqlite

        return Sqlite(settings.database_url)
    from taskloom_service.db.postgres import Postgres

    return Postgres(
        settings.database_url,
        connections or settings.database_connections,
        settings.lease_s,
        prepare=settings.database_prepared_statements,
    )
