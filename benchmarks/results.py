"""The figures of one run, which may have been made in pieces."""

import json
import os
import platform
import re
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any

import psutil

from benchmarks.entrants import BY_KEY, SYSTEMS, TASKLOOM
from benchmarks.sizes import Sizes
from benchmarks.turns import Case
from tests.harness.processes import find


class Results:
    def __init__(self, path: Path, *, afresh: bool = False) -> None:
        self._path = path
        stored = json.loads(path.read_text()) if path.exists() and not afresh else {}
        self.pieces: dict[str, dict[str, Any]] = stored.get("pieces", {})
        """When, where and at what sizes each piece of the run was made."""
        self._works: dict[str, dict[str, Any]] = stored.get("works", {})

    def of(self, work: str) -> list[Case]:
        stored = self._works.get(work, {}).get("cases", [])
        return [Case(**case | {"entrant": BY_KEY[case["entrant"]]}) for case in stored]

    def ours(self, work: str) -> list[Case]:
        """Taskloom's cases, by size. There are none if one of them failed."""
        cases = [case for case in self.of(work) if case.entrant == TASKLOOM]
        return [] if any(case.error for case in cases) else cases

    def record(self, piece: dict[str, Any], work: str, cases: Sequence[Case]) -> None:
        """Replaces the whole work, since only systems that took turns can be compared."""
        stored = [vars(case) | {"entrant": case.entrant.key} for case in cases]
        self._works[work] = {"piece": piece["started"], "cases": stored}
        known = self.pieces | {piece["started"]: piece}
        cited = sorted({each["piece"] for each in self._works.values()})
        self.pieces = {started: known[started] for started in cited}
        self._path.parent.mkdir(parents=True, exist_ok=True)
        draft = self._path.with_suffix(".tmp")
        draft.write_text(json.dumps({"pieces": self.pieces, "works": self._works}, indent=1) + "\n")
        draft.replace(self._path)


def describe_piece(sizes: Sizes) -> dict[str, Any]:
    versions = {"python": platform.python_version()}
    for package in [*(system.package for system in SYSTEMS), "langgraph-checkpoint-postgres"]:
        with suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    for name, program in [
        ("PostgreSQL", "pg_ctl"),
        ("Redis", "redis-server"),
        ("Temporal server", "temporal"),
    ]:
        if path := find(program):
            said = subprocess.check_output([path, "--version"], text=True)
            versions[name] = re.findall(r"\d+\.\d+[.\d]*", said.split("(Server")[-1])[0]
    return {
        "started": datetime.now(UTC).isoformat(timespec="seconds"),
        "hardware": {
            "processor": _processor(),
            "cores": os.cpu_count(),
            "memory_gb": round(psutil.virtual_memory().total / 2**30),
            "system": platform.system(),
            "load_before": round(os.getloadavg()[0], 2),
        },
        "versions": versions,
        "sizes": asdict(sizes),
    }


def _processor() -> str:
    with suppress(OSError):
        if named := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return named[1]
    return platform.machine()
