"""Taskloom on an empty database, and again once that is full."""

import statistics
import time

from benchmarks.bench import Bench
from benchmarks.jobs import Invalid
from benchmarks.rig import Figures, Rig, Setup, request
from benchmarks.script import HOLD, WAIT
from benchmarks.sizes import Sizes
from benchmarks.works.speed import nine_steps

_CLAIM_MS = """
    SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY 1000 * (started_at - created_at))
    FROM (SELECT * FROM tasks WHERE tenant_id = 'default' ORDER BY created_at DESC LIMIT {}) last"""
_COLUMNS = """
    SELECT column_name FROM information_schema.columns
    WHERE table_name = '{}' ORDER BY ordinal_position"""
_INDEXES = """
    SELECT indexname || '|' || indexdef FROM pg_indexes
    WHERE tablename IN ('tasks', 'journal')
      AND indexname NOT IN (SELECT conname FROM pg_constraint)"""


def scale(bench: Bench, ended: int) -> Figures:
    due = {"ready": ended // 10, "waiting": ended // 100, "complete": ended}
    setup = Setup(script="benchmarks.script:script")
    with bench.database() as url:
        with bench.running(setup, url) as rig:
            empty = _measure(rig, bench.sizes)
            _make_originals(rig)
        _seed(rig, due)
        with bench.running(setup, url) as rig:
            rig.until(lambda: rig.model()["in_flight"], "a queued task takes its agent's one slot")
            full = _measure(rig, bench.sizes)
            rows = rig.sql("SELECT state, count(*) FROM tasks GROUP BY state").splitlines()
    tasks = {state: int(count) for state, count in (row.split("|") for row in rows)}
    if any(tasks.get(state, 0) < count for state, count in due.items()):
        raise Invalid(f"the database did not stay full: {tasks}")
    return {"empty": empty, "full": full, "tasks": tasks}


def _measure(rig: Rig, sizes: Sizes) -> dict[str, float]:
    rig.run(nine_steps(sizes.warm_up))
    seconds = statistics.median(rig.run(nine_steps(sizes.jobs)) for _ in range(sizes.repeats))
    singles = sizes.singles * sizes.repeats
    for job in nine_steps(singles):
        rig.run([job])
    figures = {
        "jobs_per_s": sizes.jobs / seconds,
        "claim_ms": float(rig.sql(_CLAIM_MS.format(singles))),
    }
    [newest] = request(rig.port, "/v1/tasks?limit=1")["items"]
    # Each gives as many rows on the empty system as on the full one.
    filters = {
        "list_newest_ms": "",
        "list_by_status_ms": "status=complete",
        "list_by_agent_ms": "agent=solver",
        "list_by_session_ms": f"session_id={newest['session_id']}",
    }
    for name, query in filters.items():
        times = []
        for _ in range(singles * sizes.repeats):
            started = time.perf_counter()
            request(rig.port, f"/v1/tasks?limit=50&{query}")
            times.append(1000 * (time.perf_counter() - started))
        figures[name] = statistics.median(times)
    return figures


def _make_originals(rig: Rig) -> None:
    """A queued task and a waiting one, behind a task that holds their agent's only slot."""
    request(rig.port, "/v1/tasks", {"agent": "backlog", "query": HOLD})
    rig.until(lambda: rig.model()["in_flight"], "the slot is held")
    request(rig.port, "/v1/tasks", {"agent": "backlog", "query": HOLD, "priority": -1})
    request(rig.port, "/v1/tasks", {"agent": "parent", "query": WAIT})
    rig.until(lambda: rig.sql("SELECT 1 FROM tasks WHERE state = 'waiting'"), "the parent waits")


def _seed(rig: Rig, counts: dict[str, int]) -> None:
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
