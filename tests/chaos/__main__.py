"""Run trees of tasks through faults, and print the figures. Needs PostgreSQL and redis-server."""

import argparse
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.chaos.checker import PROMISES, violations
from tests.chaos.run import run
from tests.harness.postgres import Postgres
from tests.harness.processes import find


def figures(evidence):
    def tally(names):
        counts = Counter(names)
        parts = ", ".join(f"{count:,} {name}" for name, count in sorted(counts.items()))
        return f"{counts.total():,} ({parts})" if counts else "0"

    def with_repeats(acts):
        return f"{len(acts):,} for {len({(act.job, act.step) for act in acts}):,} steps"

    workers = Counter(job for job, _ in {(call.job, call.worker) for call in evidence.calls})
    return {
        "jobs planned": f"{len(evidence.jobs):,} in {len(evidence.roots):,} trees",
        "tasks": tally(task.status for task in evidence.tasks),
        "faults": tally(evidence.faults),
        "tasks that ran on several workers": f"{sum(n > 1 for n in workers.values()):,}",
        "model requests": with_repeats(evidence.calls),
        "tool runs": with_repeats(evidence.runs),
        "approvals": tally(approval.reason for approval, _ in evidence.decisions),
        "trees cancelled": f"{len(evidence.cancels):,}",
        "results merged": f"{sum(patch.status == 'applied' for patch in evidence.patches):,}",
    }


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--tasks", type=int, default=400, help="children included")
    parser.add_argument("--faults", type=int, default=8)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not 1 <= options.faults <= options.tasks:
        parser.error("give at least one fault, and at least as many tasks as faults")
    if not (find("pg_ctl") and find("redis-server")):
        parser.error("install PostgreSQL and redis-server first")

    folder, began = Path(tempfile.mkdtemp(prefix="taskloom-chaos-")), time.monotonic()
    print(f"seed {options.seed}; logs are in {folder}", flush=True)
    with Postgres(fsync=True) as postgres:
        evidence = run(folder, postgres, **vars(options))
    for name, figure in {**figures(evidence), "seconds": round(time.monotonic() - began)}.items():
        print(f"{name:<40}{figure}")
    broken = violations(evidence)
    for promise in PROMISES:
        breaches = broken.get(promise.__name__, [])
        verdict = f"BROKEN {len(breaches):,} times" if breaches else "held"
        print(f"{promise.__name__.replace('_', ' '):<40}{verdict}")
        for breach in breaches[:10]:
            print(f"    {breach}")
    if not broken:
        shutil.rmtree(folder)
    return bool(broken)


if __name__ == "__main__":
    sys.exit(main())
