"""Writing the results into the marked sections of docs/performance.md."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks import verdicts
from benchmarks.apis import APIS
from benchmarks.chart import chart, number
from benchmarks.cost import tables
from benchmarks.entrants import TASKLOOM
from benchmarks.results import Results
from benchmarks.rig import ROOT
from benchmarks.works import Figures

_PAGE = "docs/performance.md"
_SECTION = re.compile(r"(<!-- results: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
_NOTHING = "Not measured yet."
_FAILED = "The measurement failed."
_ROLES = {
    "caller": "Caller",
    "api": "API",
    "worker": "Worker",
    "postgres": "PostgreSQL",
    "redis": "Redis",
    "server": "Temporal server",
    "model": "Model",
}
_SCALE = {
    "jobs_per_s": "Jobs per second",
    "claim_ms": "From accepted to claimed, ms",
    "list_newest_ms": "List the newest 50, ms",
    "list_by_status_ms": "List 50 by status, ms",
    "list_by_agent_ms": "List 50 by agent, ms",
    "list_by_session_ms": "List a session, ms",
}


def write_report(results: Results, folder: Path) -> None:
    sections = _sections(results)
    page = _SECTION.sub(
        lambda found: f"{found[1]}\n{sections[found[2]]}\n\n{found[3]}", (ROOT / _PAGE).read_text()
    )
    (folder / "docs/images").mkdir(parents=True, exist_ok=True)
    (folder / "docs/images/performance.svg").write_text(chart(results))
    (folder / _PAGE).write_text(page)


def _sections(results: Results) -> dict[str, str]:
    def by_system(work: str, heads: Sequence[str], cells: Callable[[Figures], list[str]]) -> str:
        failed = ["failed"] * len(heads)
        rows = [
            [entrant.title, *(failed if "error" in figures else cells(figures))]
            for entrant, figures in results.of(work).items()
        ]
        return _table(["System", *heads], rows)

    steps = next((f["steps"] for f in results.of("storage").values() if "steps" in f), [])
    against = ["Target", "Against the `openai` SDK", "Against our model client"]
    cost = results.of("cost").get(TASKLOOM, {})
    return {
        "chart": "![The figures of the tables below, as bars](images/performance.svg)",
        "races": _table(against, verdicts.races(results)),
        "bounds": _table(["Target", "Verdict"], verdicts.bounds(results)),
        "throughput": by_system(
            "throughput",
            ["Jobs per second", "Each run, s"],
            lambda f: [number(f["jobs_per_s"]), ", ".join(map(number, f["runs_s"]))],
        ),
        "in_flight": by_system(
            "in_flight",
            ["Seconds", "Most calls at once", "Peak memory, MB"],
            lambda f: [number(f["seconds"]), f"{f['peak_calls']:,}", number(f["peak_mb"])],
        ),
        "latency": by_system(
            "latency",
            ["Median, ms", "90th percentile, ms"],
            lambda f: [number(f["median_ms"]), number(f["p90_ms"])],
        ),
        "fan_out": by_system(
            "fan_out",
            ["Seconds", "Each run, s"],
            lambda f: [number(f["seconds"]), ", ".join(map(number, f["runs_s"]))],
        ),
        "storage": by_system(
            "storage",
            [*(f"Bytes for {count:,} steps" for count in steps), "Late step / early step"],
            lambda f: [*(f"{size:,}" for size in f["bytes"]), number(verdicts.growth(f))],
        ),
        "cpu": by_system("throughput", list(_ROLES.values()), _cpu),
        "scale": _scale(results.of("scale").get(TASKLOOM, {})),
        "apis": _apis(results.of("apis").get(TASKLOOM, {})),
        "cost": _cost(cost),
        "cost_targets": _table(["Target", "Verdict"], tables.verdicts(cost)),
        "machine": "\n".join(map(_run, results.runs.values())) or _NOTHING,
    }


def _cpu(figures: Figures) -> list[str]:
    used = figures["cpu_s_per_job"]
    return [f"{1000 * used[role]:.1f}" if role in used else "" for role in _ROLES]


def _apis(figures: Figures) -> str:
    if "error" in figures:
        return _FAILED
    rows = [
        [f"`{api}`", number(f["jobs_per_s"]), f"{1000 * f['cpu_s_per_job']['worker']:.1f}"]
        for api in APIS
        if (f := figures.get(api))
    ]
    return _table(["API", "Jobs per second", "Worker's CPU for one job, ms"], rows)


def _cost(figures: Figures) -> str:
    if "runs" not in figures:
        return _FAILED if figures else _NOTHING
    table = _table(tables.HEADS, tables.figures(figures))
    return f"US dollars for {figures['jobs']:,} jobs, submitted at once:\n\n{table}"


def _scale(figures: Figures) -> str:
    if "full" not in figures:
        return _FAILED if figures else _NOTHING
    rows = [
        [_SCALE[name], number(figures["empty"][name]), number(figures["full"][name]), f"{by:+.0%}"]
        for name, by in verdicts.worsening(figures).items()
    ]
    return _table(["Figure", "Empty", "Full", "Worse by"], rows)


def _run(run: Figures) -> str:
    machine = "{cores} cores of {processor}, {memory_gb} GB, {system}".format(**run["hardware"])
    versions = ", ".join(f"{name} {version}" for name, version in run["versions"].items())
    return f"- {run['started'][:16].replace('T', ' ')} UTC: {machine}. {versions}."


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if rows else _NOTHING
