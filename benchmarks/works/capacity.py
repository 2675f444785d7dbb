"""How many jobs one worker holds, and what it costs to add workers."""

from benchmarks.bench import Bench
from benchmarks.jobs import Job
from benchmarks.rig import Figures, Setup
from benchmarks.works.speed import nine_steps

_MOST_SLOTS = 10_000

_AT_ONCE = """
    WITH jobs AS (SELECT * FROM tasks ORDER BY created_at DESC LIMIT {})
    SELECT count(*) FROM jobs
    WHERE attempt = 1 AND started_at < (SELECT min(ended_at) FROM jobs)"""


def in_flight(bench: Bench, jobs: int) -> Figures:
    slow = [Job(lookups=2, delay_s=bench.sizes.slow_call_s) for _ in range(jobs)]
    with bench.running(Setup(slots=_MOST_SLOTS)) as rig:
        rig.run(nine_steps(bench.sizes.warm_up))
        return bench.measure(rig, slow, units=jobs) | {
            # A job between two calls is in flight too, which the model cannot tell.
            "peak_jobs": int(rig.sql(_AT_ONCE.format(jobs))),
            "peak_calls": rig.model()["peak_in_flight"],
        }


def workers(bench: Bench, count: int) -> Figures:
    jobs = bench.sizes.shared_jobs
    with bench.running(Setup(workers=count)) as rig:
        rig.run(nine_steps(count * bench.sizes.warm_up))
        figures = bench.measure(rig, nine_steps(jobs), units=jobs)
    return {"jobs_per_s": jobs / figures["seconds"], **figures}
