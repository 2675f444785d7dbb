"""A test's own look into the database of a `loom`."""


def sql(run, statement, *args):
    async def perform():
        async with run.service.store.db.transaction() as tx:
            return [dict(row) for row in await tx.fetch(statement, *args)]

    return run.call(perform())
