"""Taskloom on an empty database and on a full one, in turns."""

import statistics
import time
from collections.abc import Callable
from functools import partial

from benchmarks.bench import Bench
from benchmarks.jobs import Invalid
from benchmarks.rig import Figures, Rig, Setup, request
from benchmarks.sizes import Sizes
from benchmarks.works.seeding import make_originals, seed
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


def scale(bench: Bench, ended: int) -> Figures:
    due = {"ready": ended // 10, "waiting": ended // 100, "complete": ended}
    setup = Setup(script="benchmarks.script:script")
    with bench.database() as full_url:
        with bench.running(setup, full_url) as rig:
            rig.run(nine_steps(1))
            make_originals(rig)
        seed(rig, due)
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
