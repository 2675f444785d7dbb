"""Run one work on one system at a size that you choose, and print its figures."""

import argparse
import json
import shutil
import sys
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.bench import Bench, durable_postgres, prepare_process
from benchmarks.entrants import BY_KEY, TASKLOOM
from benchmarks.jobs import Invalid
from benchmarks.profiler import hottest, profiling
from benchmarks.rig import ROOT, Figures
from benchmarks.sizes import Sizes
from benchmarks.works.catalog import WORKS, Size
from tests.harness.processes import find


def main() -> None:
    options = _options()
    work, sizes = WORKS[options.work], replace(Sizes(), **dict(options.set))
    with durable_postgres() as postgres:
        for size in (options.sizes or work.sizes(sizes)[:1]) * options.repeats:
            folder = options.out.resolve() / f"{work.name}-{size}"
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            bench = Bench(postgres, sizes, BY_KEY[options.system], logs=folder)
            stacks = folder / "profile.txt"
            if options.profile:
                observe = partial(profiling, role=options.profile, stacks=stacks)
                bench = replace(bench, observe=observe)
            try:
                figures = work.run(bench, size)
            except Invalid as invalid:
                sys.exit(f"{work.name} {size} failed: {invalid}\nThe logs are in {folder}.")
            (folder / "figures.json").write_text(json.dumps(figures, indent=1) + "\n")
            print(f"{work.name} {size}\n{_shown(figures, work.unit)}", flush=True)
            if stacks.exists():
                print(hottest(stacks))


def _shown(figures: Figures, unit: str) -> str:
    def text(value: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{name} {text(each)}" for name, each in value.items())
        return f"{value:,.2f}" if isinstance(value, float) else str(value)

    labels = {"cpu_ms": f"CPU ms / {unit}", "bytes": f"bytes / {unit}"}
    return "\n".join(
        f"  {labels.get(name, name):18}{text(value)}"
        for name, value in figures.items()
        if not isinstance(value, list)
    )


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.trial", description=__doc__)
    add = parser.add_argument
    add("work", choices=WORKS, metavar="WORK", help=", ".join(WORKS))
    add("sizes", nargs="*", type=_size, metavar="SIZE", help="by default, the work's smallest")
    add("--set", type=_setting, action="append", default=[], metavar="NAME=N", help="in sizes.py")
    add("--repeats", type=int, choices=range(1, 101), default=1, metavar="N")
    add("--system", choices=BY_KEY, default=TASKLOOM.key, metavar="SYSTEM/CLIENT")
    add("--profile", nargs="?", const="worker", choices=["worker", "api", "caller", "model"])
    add("--out", type=Path, default=ROOT / ".taskloom/trial", help="for logs, figures and profile")
    options = parser.parse_args()
    if BY_KEY[options.system] not in WORKS[options.work].entrants:
        parser.error(f"{options.system} takes no part in {options.work}.")
    if options.profile and not find("py-spy"):
        parser.error("py-spy is not installed. Run this with `uv run --with py-spy`.")
    return options


def _size(text: str) -> Size:
    return int(text) if text.isdigit() else text


def _setting(text: str) -> tuple[str, Any]:
    kinds: dict[str, Any] = {f.name: f.type for f in fields(Sizes) if f.type in (int, float)}
    name, _, value = text.partition("=")
    if name not in kinds:
        raise argparse.ArgumentTypeError(f"{name!r} is none of {', '.join(kinds)}")
    return name, kinds[name](value)


if __name__ == "__main__":
    prepare_process()
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
