"""Alembic's entry point. `task_service.migrate` supplies the connection."""

from alembic import context

from task_service.schema import VERSION_TABLE
from task_service.tables import Table

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Table.metadata,
    version_table=VERSION_TABLE,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
