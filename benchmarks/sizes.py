"""How large each work is. A tuple lists the sizes that a work compares."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    repeats: int = 3
    warm_up: int = 10
    jobs: int = 200
    singles: int = 15
    idle_s: float = 5
    children: int = 100
    large_jobs: int = 20
    large_turns: int = 50
    mapped: int = 10_000
    sleepers: int = 10_000
    map_sizes: tuple[int, ...] = (10_000, 100_000)
    slow_jobs: int = 10_000
    slow_call_s: float = 20
    tenants: tuple[int, ...] = (1000, 10_000)
    wakes: tuple[int, ...] = (50, 500)
    backlog: tuple[int, ...] = (5000, 50_000)
    turns: tuple[int, ...] = (50, 500)
    capped_children: tuple[int, ...] = (200, 2000)
    capped_callers: tuple[int, ...] = (30, 300)
    workers: tuple[int, ...] = (1, 2, 8)
    shared_jobs: int = 500
    steps: tuple[int, ...] = (20, 200, 2000)
    ended: int = 1_000_000
    priced_jobs: int = 250
    limited_jobs: int = 1000
    bulk_tasks: int = 100_000


QUICK = Sizes(
    repeats=1,
    warm_up=2,
    jobs=4,
    singles=2,
    idle_s=0.2,
    children=3,
    large_jobs=2,
    large_turns=4,
    mapped=5,
    sleepers=5,
    map_sizes=(2, 6),
    slow_jobs=5,
    slow_call_s=0.2,
    tenants=(2, 6),
    wakes=(2, 6),
    backlog=(2, 6),
    turns=(2, 6),
    capped_children=(2, 12),
    capped_callers=(2, 6),
    workers=(1, 2),
    shared_jobs=4,
    steps=(2, 6, 20),
    ended=1000,
    priced_jobs=4,
    limited_jobs=4,
    bulk_tasks=300,
)
