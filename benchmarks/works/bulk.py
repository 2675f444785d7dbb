"""A bulk cancel of many queued tasks, whose worker is killed half-way."""

import time

from benchmarks.bench import Bench
from benchmarks.jobs import Invalid
from benchmarks.rig import Figures, Setup, request
from benchmarks.works.seeding import make_originals, seed
from benchmarks.works.speed import nine_steps


def bulk(bench: Bench, tasks: int) -> Figures:
    setup = Setup(script="benchmarks.script:script", env={"TASKLOOM_LEASE_S": "3"})
    with bench.database() as url:
        with bench.running(setup, url) as rig:
            make_originals(rig)
        seed(rig, {"ready": tasks})
        with bench.running(setup, url) as rig:
            rig.until(lambda: rig.model()["in_flight"], "a queued task takes its agent's slot")
            order = {"action": "cancel", "filter": {"agent": "backlog", "status": "pending"}}
            started = time.monotonic()
            path = f"/v1/tasks/bulk/{request(rig.port, '/v1/tasks/bulk', order)['id']}"
            ordered_s = time.monotonic() - started
            rig.until(lambda: request(rig.port, path)["changed"] >= tasks / 4, "a quarter is done")
            job_s = rig.run(nine_steps(1), may_repeat=True)
            rig.until(lambda: request(rig.port, path)["changed"] >= tasks / 2, "half are done")
            rig.replace_worker()
            rig.until(lambda: request(rig.port, path)["status"] == "done", "all are done")
            seconds, done = time.monotonic() - started, request(rig.port, path)
            entries = int(rig.sql("SELECT count(*) FROM audit WHERE action = 'task.cancel'"))
    if not tasks <= done["matched"] == done["changed"] == entries:
        raise Invalid(f"{entries} tasks have their audit entry, after {done}")
    return {"seconds": seconds, "ordered_s": ordered_s, "job_ms": 1000 * job_s}
