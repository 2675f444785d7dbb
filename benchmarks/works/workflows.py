"""Workflows with no model: one large map, and many sleepers that wake at once."""

import time

from benchmarks.bench import Bench
from benchmarks.jobs import Job
from benchmarks.rig import Figures

_PATIENCE_S = 3600


def mapping(bench: Bench, children: int) -> Figures:
    with bench.running() as rig:
        rig.patience_s = _PATIENCE_S
        rig.run([Job(mapped=bench.sizes.warm_up, agent="mapper")])
        return bench.measure(rig, [Job(mapped=children, agent="mapper")], units=children)


def sleepers(bench: Bench, count: int) -> Figures:
    """From the moment of waking until the caller has every answer."""
    with bench.running() as rig:
        rig.patience_s = _PATIENCE_S
        # Jobs that do not sleep show how long the system needs to put all the others to sleep.
        few = max(count // 20, bench.sizes.warm_up)
        lead_s = rig.run([Job(agent="sleeper") for _ in range(few)]) * count / few
        wake_at = time.time() + 1.2 * lead_s + 3
        before = rig.cpu_seconds()

        def watch() -> None:
            if wake_at - 1 < time.time() < wake_at:
                before.update(rig.cpu_seconds())

        jobs = [Job(wake_at=wake_at, agent="sleeper") for _ in range(count)]
        with bench.observe(rig):
            seconds = time.time() + rig.run(jobs, watch) - wake_at
        used = {
            role: 1000 * (now - before[role]) / count for role, now in rig.cpu_seconds().items()
        }
        return {"seconds": seconds, "peak_mb": rig.peak_mb, "cpu_ms": used}
