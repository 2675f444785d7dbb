"""Run the same agent work on Taskloom and on its alternatives, and write docs/performance.md."""

import argparse
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from benchmarks import verdicts
from benchmarks.bench import Bench, durable_postgres, prepare_process
from benchmarks.entrants import SYSTEMS
from benchmarks.report import cost_targets, gaps, write_report
from benchmarks.results import Results, describe_piece
from benchmarks.rig import ROOT, Figures
from benchmarks.sizes import QUICK, Sizes
from benchmarks.turns import Case, take_turns
from benchmarks.works.catalog import WORKS, Work
from tests.harness.postgres import Postgres
from tests.harness.processes import find


def main() -> int:
    options = _options()
    folder = options.out or (ROOT / ".taskloom/bench" if options.quick else ROOT)
    # A run of every work starts afresh, so that no figure of an earlier one is left if it is cut.
    afresh = not options.report and set(options.only) == set(WORKS)
    results = Results(folder / "benchmarks/results.json", afresh=afresh)
    failed = False
    if not options.report:
        sizes = QUICK if options.quick else Sizes()
        if options.repeats:
            sizes = replace(sizes, repeats=options.repeats)
        sizes = replace(sizes, priced_jobs=options.jobs or sizes.priced_jobs)
        piece = describe_piece(sizes)
        with durable_postgres() as postgres:
            for work in [work for name, work in WORKS.items() if name in options.only]:
                if cases := _measure(work, options.systems, postgres, sizes):
                    results.record(piece, work.name, cases)
                    write_report(results, folder)
                    failed |= any(case.error for case in cases)
    write_report(results, folder)
    for title, *said in [
        *verdicts.races(results),
        *verdicts.bounds(results),
        *cost_targets(results),
    ]:
        print(f"{title}\n    {'; with our client, '.join(said).replace('**', '')}")
    print(f"Wrote {folder / 'docs/performance.md'}", *gaps(results), sep="\n")
    return 1 if failed else 0


def _measure(work: Work, systems: Sequence[str], postgres: Postgres, sizes: Sizes) -> list[Case]:
    def run(case: Case) -> Figures:
        return work.run(Bench(postgres, sizes, case.entrant), case.size)

    entrants = [entrant for entrant in work.entrants if entrant.system.name in systems]
    cases = [Case(entrant, size) for entrant in entrants for size in work.sizes(sizes)]
    started = time.monotonic()
    for case in take_turns(cases, work.repeats(sizes), run):
        said = f"FAILED: {case.error}" if case.error else _brief(case.runs[-1])
        clock = f"{time.monotonic() - started:4.0f} s"
        print(f"{work.name} {clock}  {case.entrant.title}, {case.size}: {said}", flush=True)
    return cases


def _brief(figures: Figures) -> str:
    plain = {name: value for name, value in figures.items() if isinstance(value, int | float)}
    return ", ".join(f"{name} {round(value, 2):g}" for name, value in plain.items()) or "done"


def _options() -> argparse.Namespace:
    works, systems = [*WORKS], [system.name for system in SYSTEMS]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("--only", type=_some_of(works), default=works, help=",".join(works))
    add("--systems", type=_some_of(systems), help=",".join(systems))
    add("--repeats", type=int, choices=range(1, 101), metavar="N", help="by default 3")
    add("--jobs", type=int, choices=range(1, 1001), metavar="N", help="of each cost run; 250")
    add("--quick", action="store_true", help="tiny sizes, written to .taskloom/bench")
    add("--out", type=Path, metavar="FOLDER", help="write here, and not into the checkout")
    add("--report", action="store_true", help="measure nothing; write the page again")
    options = parser.parse_args()
    if options.report:
        return options
    if options.systems is None:
        entered = {entrant.system.name for name in options.only for entrant in WORKS[name].entrants}
        options.systems = systems = [name for name in systems if name in entered]
        if "temporal" in systems and not find("temporal"):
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
    prepare_process()
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("Interrupted. The works that ended are kept. --report names the rest, for --only.")
