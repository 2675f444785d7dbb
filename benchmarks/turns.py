"""Measuring a work's cases in turns, so that a drift in the machine's speed falls on all alike."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from math import ceil
from operator import getitem
from typing import Any

from benchmarks.entrants import Entrant
from benchmarks.jobs import Invalid
from benchmarks.rig import Figures


@dataclass
class Case:
    """One entrant at one size of a work."""

    entrant: Entrant
    size: Any
    runs: list[Figures] = field(default_factory=list)
    error: str | None = None
    """Why a run did not count. Then none of them does."""

    def each(self, *path: str) -> list[Any]:
        return [reduce(getitem, path, run) for run in self.runs]

    def median(self, *path: str) -> float:
        return float(statistics.median(self.each(*path)))


def take_turns(
    cases: Sequence[Case], repeats: int, run: Callable[[Case], Figures]
) -> Iterator[Case]:
    """Yields each case after each of its runs. Each round begins further along the list."""
    for repeat in range(repeats):
        first = repeat * ceil(len(cases) / repeats)
        for place in range(first, first + len(cases)):
            if not (case := cases[place % len(cases)]).error:
                try:
                    case.runs.append(run(case))
                except Invalid as invalid:
                    case.error = str(invalid)
                yield case
