"""Which recorded run of an agent a nested run goes on with.

Runs that start in one place are told apart by their agents and inputs. An input may hold the time
of day, so a run that matches none takes one that no other run has come for.
"""

import asyncio
import re
from collections import Counter, defaultdict

from taskloom_planner.journal.by_path import path_of
from taskloom_planner.journal.entries import Entries

PATIENCE_S = 1.0
_POLL_S = 0.02
_START = re.compile(r"~(\w+)-\w+\.\d+(?=/)")


class NestedPaths:
    def __init__(self, entries: Entries) -> None:
        self._free: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        """By place and agent, in the order in which they began."""
        self._uses: Counter[str] = Counter()
        self._taken_by_others: set[str] = set()
        for entry in sorted(entries.values(), key=lambda entry: entry.seq):
            path = path_of(entry.header.identity)
            for start in _START.finditer(path):
                self._free[path[: start.start()], start[1]][path[: start.end()]] = None

    async def find(self, place: str, agent: str, given: str) -> str | None:
        """The run's path. `None` if another run has taken it, or several recorded ones may fit."""
        path, free = self.exact(place, agent, given), self._free[place, agent]
        if path in self._taken_by_others:
            return None
        if path not in free:
            for _ in range(round(PATIENCE_S / _POLL_S)):
                if free:
                    await asyncio.sleep(_POLL_S)
            if len(free) > 1:
                return None
            if free:
                self._taken_by_others.add(path := next(iter(free)))
        free.pop(path, None)
        return path

    def exact(self, place: str, agent: str, given: str) -> str:
        name = f"{place}~{agent}-{given}"
        self._uses[name] += 1
        return f"{name}.{self._uses[name] - 1}"
