"""Taskloom's throughput on each of the three APIs."""

from benchmarks.bench import Bench
from benchmarks.rig import Figures, Setup
from benchmarks.works.speed import all_at_once

APIS = ("chat", "responses", "messages")


def apis(bench: Bench, api: str) -> Figures:
    with bench.running(Setup(script="benchmarks.script:script", env={"BENCH_API": api})) as rig:
        return all_at_once(bench, rig, bench.sizes.jobs)
