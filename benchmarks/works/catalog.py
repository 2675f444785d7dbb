"""All the works, in the order of a complete run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from benchmarks.bench import Bench
from benchmarks.cost.measure import cost
from benchmarks.entrants import BY_KEY, ENTRANTS, TASKLOOM, Entrant
from benchmarks.rig import Figures
from benchmarks.sizes import Sizes
from benchmarks.works import capacity, growth, speed, workflows
from benchmarks.works.apis import APIS, apis
from benchmarks.works.bulk import bulk
from benchmarks.works.limits import LIMITS, limits
from benchmarks.works.scale import scale

Size = int | str


@dataclass(frozen=True)
class Work:
    run: Callable[[Bench, Any], Figures]
    sizes: Callable[[Sizes], Sequence[Size]]
    unit: str
    """What its CPU and bytes are divided by."""
    entrants: Sequence[Entrant] = (TASKLOOM,)
    repeats: Callable[[Sizes], int] = attrgetter("repeats")

    @property
    def name(self) -> str:
        return self.run.__name__


def _of(*keys: str) -> list[Entrant]:
    return [BY_KEY[key] for key in keys]


_DURABLE = [entrant for entrant in ENTRANTS if entrant.system.durable]
_STORING = _of(TASKLOOM.key, "dbos/ours", "langgraph/ours")
_ADOPTING = _of(TASKLOOM.key, "bare/sdk", "dbos/sdk", "dbos_inline/sdk")
_ENGINES = _of(TASKLOOM.key, "dbos/ours", "dbos_inline/ours", "temporal/ours")

WORKS = {
    work.name: work
    for work in [
        Work(speed.throughput, lambda s: [s.jobs], "job", ENTRANTS),
        Work(speed.latency, lambda s: [s.singles], "job", ENTRANTS),
        Work(speed.round_trips, lambda s: [s.singles], "job"),
        Work(speed.distant, lambda s: [s.singles], "job", _DURABLE),
        Work(speed.real_sizes, lambda s: [s.large_jobs], "turn", _DURABLE + _of("bare/ours")),
        Work(speed.fan_out, lambda s: [s.children], "child", ENTRANTS),
        Work(speed.adopted, lambda s: [s.jobs], "job", _ADOPTING),
        Work(workflows.mapping, lambda s: [s.mapped], "child", _ENGINES, lambda _: 1),
        Work(workflows.sleepers, lambda s: [s.sleepers], "job", _ENGINES, lambda _: 1),
        Work(capacity.in_flight, lambda s: [s.slow_jobs], "job"),
        Work(capacity.workers, lambda s: s.workers, "job"),
        Work(growth.tenants, lambda s: s.tenants, "tenant"),
        Work(growth.wakes, lambda s: s.wakes, "wake"),
        Work(growth.backlog, lambda s: s.backlog, "job"),
        Work(growth.turns, lambda s: s.turns, "turn"),
        Work(growth.capped_children, lambda s: s.capped_children, "child"),
        Work(growth.capped_callers, lambda s: s.capped_callers, "caller"),
        Work(growth.map_size, lambda s: s.map_sizes, "child"),
        Work(growth.storage, lambda s: s.steps, "step", _STORING, repeats=lambda s: 1),
        Work(apis, lambda s: APIS, "job"),
        Work(limits, lambda s: LIMITS, "job"),
        Work(bulk, lambda s: [s.bulk_tasks], "task", repeats=lambda s: 1),
        Work(scale, lambda s: [s.ended], "job", repeats=lambda s: 1),
        Work(cost, lambda s: [s.priced_jobs], "job", repeats=lambda s: 1),
    ]
}
