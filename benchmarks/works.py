"""The works that the systems are compared on. Each gives named figures."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from benchmarks.entrants import TASKLOOM, Entrant
from benchmarks.jobs import Job
from benchmarks.rig import Rig

Figures = dict[str, Any]

_ENOUGH_S = 5
"""For each repeat. A system that needs longer is repeated less often."""

_AT_ONCE = """
    WITH jobs AS (SELECT * FROM tasks ORDER BY created_at DESC LIMIT {})
    SELECT count(*) FROM jobs
    WHERE attempt = 1 AND started_at < (SELECT min(ended_at) FROM jobs)"""

_STORED_BYTES = """
    SELECT format('SELECT sum(%s) AS bytes FROM %I.%I',
                  string_agg(format('coalesce(pg_column_size(%I), 0)', column_name), ' + '),
                  table_schema, table_name)
    FROM information_schema.columns NATURAL JOIN information_schema.tables
    WHERE table_type = 'BASE TABLE' AND table_schema NOT IN ('pg_catalog', 'information_schema')
    GROUP BY table_schema, table_name"""


@dataclass(frozen=True)
class Sizes:
    repeats: int = 3
    warm_up: int = 30
    jobs: int = 200
    in_flight: int = 1000
    delay_s: float = 2
    singles: int = 40
    children: int = 100
    steps: tuple[int, ...] = (20, 200, 2000)
    waiting: int = 10_000
    queued: int = 100_000
    ended: int = 1_000_000
    priced_jobs: int = 250


QUICK = Sizes(1, 2, 4, 5, 0.2, 2, 3, (2, 6, 20), 10, 100, 1000, 4)


def warm_up(rig: Rig, sizes: Sizes) -> None:
    rig.run([Job(lookups=4) for _ in range(sizes.warm_up)])
    rig.run([Job(children=2)])


def latency(rig: Rig, sizes: Sizes) -> Figures:
    times = sorted(1000 * rig.run([Job(lookups=4)]).seconds for _ in range(sizes.singles))
    return {"median_ms": statistics.median(times), "p90_ms": times[len(times) * 9 // 10]}


def throughput(rig: Rig, sizes: Sizes) -> Figures:
    before = rig.cpu_seconds()
    runs = _repeat(rig, sizes, lambda: [Job(lookups=4) for _ in range(sizes.jobs)])
    jobs = sizes.jobs * len(runs)
    cpu = {role: (used - before[role]) / jobs for role, used in rig.cpu_seconds().items()}
    return {
        "jobs_per_s": sizes.jobs / statistics.median(runs),
        "runs_s": runs,
        "cpu_s_per_job": cpu,
    }


def fan_out(rig: Rig, sizes: Sizes) -> Figures:
    runs = _repeat(rig, sizes, lambda: [Job(children=sizes.children)])
    return {"seconds": statistics.median(runs), "runs_s": runs}


def in_flight(rig: Rig, sizes: Sizes) -> Figures:
    timing = rig.run([Job(lookups=2, delay_s=sizes.delay_s) for _ in range(sizes.in_flight)])
    # No other work has a slow model, so the peak is this one's.
    peak = rig.model()["peak_in_flight"]
    # A job between two calls is in flight too, which only its system can tell.
    at_once = int(rig.sql(_AT_ONCE.format(sizes.in_flight))) if rig.entrant == TASKLOOM else None
    return {
        "peak_jobs": at_once,
        "seconds": timing.seconds,
        "peak_mb": timing.peak_mb,
        "peak_calls": peak,
        "jobs": sizes.in_flight,
    }


def storage(rig: Rig, sizes: Sizes) -> Figures:
    tables = " UNION ALL ".join(rig.sql(_STORED_BYTES).splitlines())
    count = f"SELECT sum(bytes) FROM ({tables}) tables"
    grown = []
    for steps in sizes.steps:
        before = int(rig.sql(count))
        rig.run([Job(lookups=steps // 2)])
        grown.append(int(rig.sql(count)) - before)
    return {"steps": list(sizes.steps), "bytes": grown}


def _repeat(rig: Rig, sizes: Sizes, jobs: Callable[[], list[Job]]) -> list[float]:
    runs: list[float] = []
    while (
        len(runs) < sizes.repeats and sum(runs) + max(runs, default=0) < _ENOUGH_S * sizes.repeats
    ):
        runs.append(rig.run(jobs()).seconds)
    return runs


WORKS: dict[str, Callable[[Rig, Sizes], Figures]] = {
    work.__name__: work for work in (latency, throughput, fan_out, in_flight, storage)
}


def takes_part(entrant: Entrant, work: str) -> bool:
    if work == "storage":
        return entrant.key in (TASKLOOM.key, "dbos/ours", "langgraph/ours")
    return work != "scale" or entrant == TASKLOOM
