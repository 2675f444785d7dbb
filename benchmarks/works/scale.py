"""Taskloom on an empty database and on a full one, in turns."""

import statistics
import time
from collections.abc import Callable
from functools import partial

from benchmarks.bench import Bench
from benchmarks.jobs import Invalid
from benchmarks.rig import Figures, Rig, Setup, request
from benchmarks.script import HOLD, WAIT
from benchmarks.sizes import Sizes
from benchmarks.works.speed import nine_steps

# Each gives as many rows on the empty system as on the full one.
_LISTS = {
    "list_newest_ms": "",
    "list_by_status_ms": "status=complete",
    "list_by_agent_ms": "agent=solver",
    "list_by_session_ms": "session_id={session_id}",
}
_CLAIM_MS = """
    SELECT 1000 * (started_at - created_at) FROM tasks
    WHERE tenant_id = 'default' ORDER BY created_at DESC LIMIT 1"""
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
    with bench.database() as full_url:
        with bench.running(setup, full_url) as rig:
            rig.run(nine_steps(1))
            _make_originals(rig)
        _seed(rig, due)
        with bench.running(setup) as empty, bench.running(setup, full_url) as full:
            full.until(lambda: full.model()["in_flight"], "a queued task takes its agent's slot")
            figures = _measure({"empty": empty, "full": full}, bench.sizes)
            rows = full.sql("SELECT state, count(*) FROM tasks GROUP BY state").splitlines()
    tasks = {state: int(count) for state, count in (row.split("|") for row in rows)}
    if any(tasks.get(state, 0) < count for state, count in due.items()):
        raise Invalid(f"the database did not stay full: {tasks}")
    return {**figures, "tasks": tasks}


def _measure(rigs: dict[str, Rig], sizes: Sizes) -> Figures:
    figures: dict[str, dict[str, float]] = {name: {} for name in rigs}

    def in_turns(figure: str, times: int, sample: Callable[[Rig], float]) -> None:
        rounds = [{name: sample(rig) for name, rig in rigs.items()} for _ in range(times)]
        for name in rigs:
            figures[name][figure] = statistics.median(each[name] for each in rounds)

    for rig in rigs.values():
        rig.run(nine_steps(sizes.warm_up))
    singles = sizes.singles * sizes.repeats
    in_turns("jobs_per_s", sizes.repeats, lambda rig: sizes.jobs / rig.run(nine_steps(sizes.jobs)))
    in_turns("claim_ms", singles, _claim_ms)
    for figure, query in _LISTS.items():
        in_turns(figure, singles * sizes.repeats, partial(_list_ms, query))
    return figures


def _claim_ms(rig: Rig) -> float:
    rig.run(nine_steps(1))
    return float(rig.sql(_CLAIM_MS))


def _list_ms(query: str, rig: Rig) -> float:
    [newest] = request(rig.port, "/v1/tasks?limit=1")["items"]
    started = time.perf_counter()
    request(rig.port, f"/v1/tasks?limit=50&{query.format_map(newest)}")
    return 1000 * (time.perf_counter() - started)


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
