"""Works whose cost for each unit must not depend on the number of units."""

from collections.abc import Callable
from uuid import uuid4

from benchmarks.bench import Bench
from benchmarks.jobs import Job
from benchmarks.rig import Figures, Rig, Setup

_FEW_SLOTS = Setup(slots=200)
"""The worker's default, so that most of the jobs are queued at either size."""

_KEYS = """
    INSERT INTO api_keys (id, tenant_id, digest, scopes, created_at)
    SELECT name, name, encode(sha256(name::bytea), 'hex'), '["*"]', extract(epoch FROM now())
    FROM generate_series(0, {}) number, concat('tenant', number) name"""

_STORED_BYTES = """
    SELECT format('SELECT sum(%s) AS bytes FROM %I.%I',
                  string_agg(format('coalesce(pg_column_size(%I), 0)', column_name), ' + '),
                  table_schema, table_name)
    FROM information_schema.columns NATURAL JOIN information_schema.tables
    WHERE table_type = 'BASE TABLE' AND table_schema NOT IN ('pg_catalog', 'information_schema')
    GROUP BY table_schema, table_name"""


def tenants(bench: Bench, count: int) -> Figures:
    with bench.running(_FEW_SLOTS) as rig:
        rig.sql(_KEYS.format(max(count, bench.sizes.warm_up) - 1))
        return _units(
            bench, rig, count, lambda n: [Job(held=True, tenant=f"tenant{i}") for i in range(n)]
        )


def backlog(bench: Bench, count: int) -> Figures:
    with bench.running(_FEW_SLOTS) as rig:
        return _units(bench, rig, count, lambda n: [Job(held=True) for _ in range(n)])


def wakes(bench: Bench, count: int) -> Figures:
    with bench.running() as rig:
        return _units(bench, rig, count, lambda n: [Job(wakes=n, agent="parent")])


def turns(bench: Bench, count: int) -> Figures:
    def session(length: int) -> list[Job]:
        name = uuid4().hex
        return [Job(held=True, session=name) for _ in range(length)]

    with bench.running() as rig:
        return _units(bench, rig, count, session)


def capped_children(bench: Bench, count: int) -> Figures:
    with bench.running() as rig:
        return _units(bench, rig, count, lambda n: [Job(children=n, agent="capped_parent")])


def capped_callers(bench: Bench, count: int) -> Figures:
    with bench.running() as rig:
        return _units(
            bench, rig, count, lambda n: [Job(lookups=1, agent="capped_caller") for _ in range(n)]
        )


def map_size(bench: Bench, count: int) -> Figures:
    with bench.running() as rig:
        return _units(bench, rig, count, lambda n: [Job(mapped=n, agent="mapper")])


def storage(bench: Bench, steps: int) -> Figures:
    with bench.running() as rig:
        return _units(bench, rig, steps, lambda n: [Job(lookups=n // 2)])


def _units(bench: Bench, rig: Rig, count: int, jobs_of: Callable[[int], list[Job]]) -> Figures:
    """`jobs_of` gives the jobs that make so many units."""
    rig.run(jobs_of(bench.sizes.warm_up))
    tables = " UNION ALL ".join(rig.sql(_STORED_BYTES).splitlines())

    def stored() -> int:
        """The ledger's entries last only until they are added to its sums."""
        if "usage_entries" in tables:
            rig.until(lambda: not rig.sql("SELECT 1 FROM usage_entries LIMIT 1"), "usage is summed")
        return int(rig.sql(f"SELECT sum(bytes) FROM ({tables}) tables"))

    before = stored()
    figures = bench.measure(rig, jobs_of(count), units=count)
    return figures | {"bytes": (stored() - before) / count}
