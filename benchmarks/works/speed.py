"""The works that the systems race on."""

import statistics
import time

from benchmarks.bench import Bench
from benchmarks.jobs import Job
from benchmarks.rig import Figures, Rig, Setup

DISTANCE_S = 0.002


def nine_steps(count: int) -> list[Job]:
    return [Job(lookups=4) for _ in range(count)]


def throughput(bench: Bench, jobs: int) -> Figures:
    with bench.running() as rig:
        return all_at_once(bench, rig, jobs)


def adopted(bench: Bench, jobs: int) -> Figures:
    with bench.running(Setup(env={"BENCH_ADOPTED": "1"})) as rig:
        return all_at_once(bench, rig, jobs)


def latency(bench: Bench, jobs: int) -> Figures:
    with bench.running() as rig:
        return _one_by_one(bench, rig, jobs)


def distant(bench: Bench, jobs: int) -> Figures:
    with bench.running(Setup(distance_s=DISTANCE_S)) as rig:
        return _one_by_one(bench, rig, jobs)


def round_trips(bench: Bench, jobs: int) -> Figures:
    """Apart from `latency`, because the proxy that counts them takes time."""
    with bench.running(Setup(distance_s=0)) as rig:
        rig.run(nine_steps(bench.sizes.warm_up))
        before, started = rig.proxy.round_trips, time.monotonic()
        figures = bench.measure(rig, *([job] for job in nine_steps(jobs)), units=jobs)
        after, busy_s = rig.proxy.round_trips, time.monotonic() - started
        time.sleep(bench.sizes.idle_s)
        idle_per_s = (rig.proxy.round_trips - after) / bench.sizes.idle_s
    return {
        "round_trips": (after - before - idle_per_s * busy_s) / jobs,
        "with_idle": (after - before) / jobs,
        "idle_per_s": idle_per_s,
        **figures,
    }


def real_sizes(bench: Bench, jobs: int) -> Figures:
    def large(count: int, turns: int) -> list[Job]:
        return [Job(lookups=turns - 1, large=True, agent="reader") for _ in range(count)]

    calls = jobs * bench.sizes.large_turns
    with bench.running() as rig:
        rig.run(large(jobs, turns=2))
        before = rig.model()["request_bytes"]
        figures = bench.measure(rig, large(jobs, bench.sizes.large_turns), units=calls)
        return figures | {"sent_mb": (rig.model()["request_bytes"] - before) / 1e6}


def fan_out(bench: Bench, children: int) -> Figures:
    with bench.running() as rig:
        rig.run([Job(children=bench.sizes.warm_up, agent="parent")])
        return bench.measure(rig, [Job(children=children, agent="parent")], units=children)


def all_at_once(bench: Bench, rig: Rig, jobs: int) -> Figures:
    rig.run(nine_steps(bench.sizes.warm_up))
    figures = bench.measure(rig, nine_steps(jobs), units=jobs)
    return {"jobs_per_s": jobs / figures["seconds"], **figures}


def _one_by_one(bench: Bench, rig: Rig, jobs: int) -> Figures:
    rig.run(nine_steps(bench.sizes.warm_up))
    figures = bench.measure(rig, *([job] for job in nine_steps(jobs)), units=jobs)
    each_s = figures.setdefault("each_s", [figures["seconds"]])
    return {"median_ms": 1000 * statistics.median(each_s), **figures}
