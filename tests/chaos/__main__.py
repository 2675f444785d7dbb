"""Run trees of tasks through faults, and print the figures. Needs PostgreSQL and redis-server."""

import argparse
import itertools
import os
import pickle
import shutil
import sys
import tempfile
import time
from pathlib import Path

from tests.chaos.checker import violations
from tests.chaos.faults import KINDS
from tests.chaos.run import run
from tests.chaos.summary import summary
from tests.harness.processes import find


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--tasks", type=int, default=400, help="at least, children included")
    parser.add_argument("--faults", type=int, default=len(KINDS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS, metavar="KIND")
    options = parser.parse_args()
    if not 1 <= options.faults <= options.tasks:
        parser.error("give at least one fault, and at least as many tasks as faults")
    if not (find("pg_ctl") and find("redis-server")):
        parser.error("install PostgreSQL and redis-server first")

    folder, began = Path(tempfile.mkdtemp(prefix="taskloom-chaos-")), time.monotonic()
    numbers = itertools.count(1)

    def tell(fault):
        at = time.strftime("%H:%M:%S", time.gmtime(fault.since))
        print(f"{at} {next(numbers)}/{options.faults} {fault.kind}", file=sys.stderr)

    print(f"Logs are in {folder}", file=sys.stderr)
    evidence = run(folder, fsync=True, tell=tell, **vars(options))
    (folder / "evidence.pickle").write_bytes(pickle.dumps(evidence))
    broken = violations(evidence)
    print(f"Seed {options.seed} took {time.monotonic() - began:,.0f} s on {os.cpu_count()} cores.")
    print(f"\n{summary(evidence, broken)}")
    for promise, breaches in broken.items():
        print(f"\n{promise}:", *breaches[:10], sep="\n    ")
    if not broken:
        shutil.rmtree(folder)
    return bool(broken)


if __name__ == "__main__":
    sys.exit(main())
