import sqlite3
from contextlib import closing

import pytest

from taskloom_contract.errors import Unavailable
from taskloom_service.db.sqlite import Sqlite


async def test_an_abandoned_transaction_frees_the_lock_and_commits_nothing(tmp_path):
    db = Sqlite(f"sqlite:///{tmp_path}/db")
    with closing(sqlite3.connect(tmp_path / "db", timeout=0, isolation_level=None)) as other:
        other.execute("CREATE TABLE t (n)")
        with pytest.raises(Unavailable):
            async with db.transaction() as tx:
                await tx.execute("INSERT INTO t VALUES (1)")
                db.abandon_transaction()
                other.execute("INSERT INTO t VALUES (2)")
                await tx.execute("INSERT INTO t VALUES (3)")
    db.abandon_transaction()
    async with db.transaction() as tx:
        await tx.execute("INSERT INTO t VALUES (4)")
    assert await db.fetch("SELECT n FROM t") == [{"n": 2}, {"n": 4}]
    await db.close()
