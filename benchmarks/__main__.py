"""Run the same agent work on Taskloom and on its alternatives, and write docs/performance.md."""

import argparse
import json
import resource
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from benchmarks import verdicts
from benchmarks.apis import apis
from benchmarks.cost import tables
from benchmarks.cost.measure import cost
from benchmarks.entrants import ENTRANTS, SYSTEMS, TASKLOOM, Entrant
from benchmarks.report import write_report
from benchmarks.results import Results, describe_run
from benchmarks.rig import ROOT, Invalid, running
from benchmarks.scale import scale
from benchmarks.works import QUICK, WORKS, Figures, Sizes, takes_part, warm_up
from tests.harness.postgres import Postgres
from tests.harness.processes import find

_OPEN_FILES = 8192
_OF_TASKLOOM_ALONE = {"apis": apis, "scale": scale, "cost": cost}


def main() -> int:
    options = _options()
    folder = options.out or (ROOT / ".taskloom/bench" if options.quick else ROOT)
    results = Results(folder / "benchmarks/results.json")
    failures = 0
    if not options.report:
        sizes = QUICK if options.quick else Sizes()
        sizes = replace(sizes, repeats=options.repeats or sizes.repeats)
        sizes = replace(sizes, priced_jobs=options.jobs or sizes.priced_jobs)
        run, started = describe_run(sizes), time.monotonic()
        entrants = [entrant for entrant in ENTRANTS if entrant.system.name in options.systems]
        for work, entrant, figures in _measure_all(entrants, options.only, sizes):
            results.record(run, work, entrant, figures)
            failures += "error" in figures
            shown = {name: value for name, value in figures.items() if name != "runs"}
            brief = json.loads(json.dumps(shown), parse_float=lambda x: round(float(x), 4))
            said = f"FAILED: {figures['error']}" if "error" in figures else brief
            print(
                f"{time.monotonic() - started:4.0f} s  {entrant.title}: {work} {said}", flush=True
            )
    write_report(results, folder)
    costs = tables.verdicts(results.of("cost").get(TASKLOOM, {}))
    for title, *said in [*verdicts.races(results), *verdicts.bounds(results), *costs]:
        print(f"{title}\n    {'; with our client, '.join(said).replace('**', '')}")
    print(f"Wrote {folder / 'docs/performance.md'}")
    return 1 if failures else 0


def _measure_all(
    entrants: Sequence[Entrant], only: Sequence[str], sizes: Sizes
) -> Iterator[tuple[str, Entrant, Figures]]:
    with Postgres(fsync=True) as postgres:
        _configure(postgres)
        for entrant in entrants:
            left = [work for work in WORKS if work in only and takes_part(entrant, work)]
            # After a failure, the works that are left get new processes.
            while left:
                try:
                    with (
                        _database(postgres, entrant) as url,
                        running(entrant, postgres, url) as rig,
                    ):
                        warm_up(rig, sizes)
                        while left:
                            figures = WORKS[left[0]](rig, sizes)
                            yield left.pop(0), entrant, figures
                except Invalid as invalid:
                    yield left.pop(0), entrant, {"error": str(invalid)}
        for work, measure in _OF_TASKLOOM_ALONE.items():
            if work in only and TASKLOOM in entrants:
                try:
                    yield work, TASKLOOM, measure(postgres, sizes)
                except Invalid as invalid:
                    yield work, TASKLOOM, {"error": str(invalid)}


def _configure(postgres: Postgres) -> None:
    url = postgres.create()
    for setting in ("fsync", "synchronous_commit", "full_page_writes"):
        if postgres.sql(url, f"SHOW {setting}") != "on":
            sys.exit(f"PostgreSQL runs without {setting}. Turn it on; check PGOPTIONS.")
    # So that no checkpoint falls into one system's turn.
    postgres.sql(url, "ALTER SYSTEM SET max_wal_size = '8GB'")
    postgres.sql(url, "ALTER SYSTEM SET checkpoint_timeout = '1h'")
    postgres.sql(url, "SELECT pg_reload_conf()")


@contextmanager
def _database(postgres: Postgres, entrant: Entrant) -> Iterator[str]:
    url = postgres.migrated() if entrant == TASKLOOM else postgres.create()
    try:
        yield url
    finally:
        postgres.drop(url)


def _options() -> argparse.Namespace:
    works, systems = [*WORKS, *_OF_TASKLOOM_ALONE], [system.name for system in SYSTEMS]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("--only", type=_some_of(works), default=works, help=",".join(works))
    add("--systems", type=_some_of(systems), help=",".join(systems))
    add("--repeats", type=int, choices=range(1, 101), metavar="N", help="of short works; 3")
    add("--jobs", type=int, choices=range(1, 1001), metavar="N", help="of each cost run; 250")
    add("--quick", action="store_true", help="tiny sizes, written to .taskloom/bench")
    add("--out", type=Path, metavar="FOLDER", help="write here, and not into the checkout")
    add("--report", action="store_true", help="measure nothing; write the page again")
    options = parser.parse_args()
    if options.report:
        return options
    if options.systems is None and set(options.only) <= set(_OF_TASKLOOM_ALONE):
        options.systems = ["taskloom"]
    if options.systems is None:
        options.systems = systems
        if not find("temporal"):
            print("Temporal is left out, since `temporal` is not on the PATH.")
            systems.remove("temporal")
    for program in ["pg_ctl", "redis-server", *{"temporal"}.intersection(options.systems)]:
        if not find(program):
            parser.error(f"{program} is not installed. Install it, and put it on the PATH.")
    for system in SYSTEMS:
        if system.name in options.systems and not find_spec(system.package):
            parser.error(f"{system.package} is not installed. Use `make bench`, which adds it.")
    return options


def _some_of(known: Sequence[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        if unknown := [name for name in text.split(",") if name not in known]:
            raise argparse.ArgumentTypeError(f"{unknown[0]!r} is none of {', '.join(known)}")
        return text.split(",")

    return parse


if __name__ == "__main__":
    # Each job in flight has a socket, and each server is to be stopped however this ends.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("Interrupted. What was measured is kept; --report writes the page from it.")
