"""Filling a database with copies of real tasks."""

from benchmarks.rig import Rig, request
from benchmarks.script import HOLD, WAIT

_COLUMNS = """
    SELECT column_name FROM information_schema.columns
    WHERE table_name = '{}' ORDER BY ordinal_position"""
_INDEXES = """
    SELECT indexname || '|' || indexdef FROM pg_indexes
    WHERE tablename IN ('tasks', 'journal')
      AND indexname NOT IN (SELECT conname FROM pg_constraint)"""


def make_originals(rig: Rig) -> None:
    """A queued task and a waiting one, behind a task that holds their agent's only slot."""
    request(rig.port, "/v1/tasks", {"agent": "backlog", "query": HOLD})
    rig.until(lambda: rig.model()["in_flight"], "the slot is held")
    request(rig.port, "/v1/tasks", {"agent": "backlog", "query": HOLD, "priority": -1})
    request(rig.port, "/v1/tasks", {"agent": "parent", "query": WAIT})
    rig.until(lambda: rig.sql("SELECT 1 FROM tasks WHERE state = 'waiting'"), "the parent waits")


def seed(rig: Rig, counts: dict[str, int]) -> None:
    rig.sql("DELETE FROM tasks WHERE state = 'running'; DELETE FROM workers")
    # Building an index afterwards is many times faster than keeping it up.
    indexes = dict(row.split("|", 1) for row in rig.sql(_INDEXES).splitlines())
    rig.sql(f"DROP INDEX {', '.join(indexes)}")
    for state, count in counts.items():
        _clone(rig, state, count)
    rig.sql(f"SET maintenance_work_mem = '512MB'; {'; '.join(indexes.values())}")
    # Otherwise the measurement would compete with the seed's vacuum and its writes.
    rig.sql("VACUUM ANALYZE")
    rig.sql("CHECKPOINT")


def _clone(rig: Rig, state: str, count: int) -> None:
    """Copy a real task and its last journal entry, with ids spread as random ones are."""
    original = rig.sql(f"SELECT min(id) FROM tasks WHERE state = '{state}' AND parent_id IS NULL")
    copies = f"""(SELECT n, md5('{state}' || n)::uuid::text AS new_id
                  FROM generate_series(1, {count}) n ORDER BY 2) copies"""
    changes = dict.fromkeys(["id", "root_id", "session_id", "task_id"], "new_id")
    changes |= {name: f"{name} - n" for name in ("created_at", "rank", "started_at", "ended_at")}
    for table, row in [
        ("tasks", f"id = '{original}'"),
        ("journal", f"task_id = '{original}' ORDER BY seq DESC LIMIT 1"),
    ]:
        columns = [changes.get(name, name) for name in rig.sql(_COLUMNS.format(table)).split()]
        rig.sql(f"""
            SET work_mem = '256MB';
            INSERT INTO {table} SELECT {", ".join(columns)}
            FROM (SELECT * FROM {table} WHERE {row}) original, {copies}""")
