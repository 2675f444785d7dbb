"""Taskloom's throughput where each call must first be reserved."""

from benchmarks.bench import Bench
from benchmarks.rig import Figures, Setup
from benchmarks.works.speed import all_at_once

LIMITS = ("none", "budget", "cap", "both")


def limits(bench: Bench, kind: str) -> Figures:
    with bench.running(Setup(env={"BENCH_LIMITS": kind})) as rig:
        return all_at_once(bench, rig, bench.sizes.limited_jobs)
