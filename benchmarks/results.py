"""The figures of all runs so far. A run replaces only those that it measures."""

import json
import os
import platform
import re
import subprocess
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any

import psutil

from benchmarks.entrants import ENTRANTS, SYSTEMS, Entrant
from benchmarks.works import Figures, Sizes
from tests.harness.processes import find


class Results:
    def __init__(self, path: Path) -> None:
        self._path = path
        stored = json.loads(path.read_text()) if path.exists() else {}
        self.runs: dict[str, dict[str, Any]] = stored.get("runs", {})
        self._works: dict[str, dict[str, Figures]] = stored.get("works", {})

    def of(self, work: str) -> dict[Entrant, Figures]:
        """A measurement that failed has an `error` in place of its figures."""
        cells = self._works.get(work, {})
        return {entrant: cells[entrant.key] for entrant in ENTRANTS if entrant.key in cells}

    def record(self, run: dict[str, Any], work: str, entrant: Entrant, figures: Figures) -> None:
        self._works.setdefault(work, {})[entrant.key] = {**figures, "run": run["started"]}
        cited = {cell["run"] for cells in self._works.values() for cell in cells.values()}
        known = self.runs | {run["started"]: run}
        self.runs = {started: known[started] for started in sorted(cited)}
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.write_text(
            json.dumps({"runs": self.runs, "works": self._works}, indent=1) + "\n"
        )


def describe_run(sizes: Sizes) -> dict[str, Any]:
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
