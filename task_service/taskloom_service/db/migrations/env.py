"""Alembic's entry point. `taskloom_service.db.migrate` supplies the connection."""

from alembic import context

from taskloom_service.db.database import VERSION_TABLE
from taskloom_service.db.tables import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table=VERSION_TABLE,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
