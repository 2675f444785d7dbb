"""Writing the results into the marked sections of docs/performance.md and the README."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, groupby
from pathlib import Path

from benchmarks import verdicts
from benchmarks.chart import chart, number
from benchmarks.cost import tables
from benchmarks.entrants import BY_KEY, TASKLOOM
from benchmarks.results import Results
from benchmarks.rig import ROOT, Figures
from benchmarks.sizes import Sizes
from benchmarks.turns import Case
from benchmarks.works.catalog import WORKS

Column = Callable[[Case], str]

_PAGES = ("docs/performance.md", "README.md")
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
_HEADLINE_SYSTEMS = {
    TASKLOOM.key: "Taskloom",
    "dbos_inline/sdk": "DBOS in process",
    "langgraph/sdk": "LangGraph",
    "temporal/ours": "Temporal's development server, our client",
    "celery/sdk": "Celery, not durable",
}
_HEADLINE_WORKS = [
    ("Jobs per second, of 9 steps each", "throughput", "jobs_per_s", ""),
    ("20 jobs of 50 turns, with a 100 KB prompt", "real_sizes", "seconds", " s"),
    ("A parent with 100 children", "fan_out", "seconds", " s"),
    ("One job on an idle system", "latency", "median_ms", " ms"),
]


def write_report(results: Results, folder: Path) -> None:
    sections = _sections(results)
    (folder / "docs/images").mkdir(parents=True, exist_ok=True)
    (folder / "docs/images/performance.svg").write_text(chart(results))
    for page in _PAGES:
        text = (ROOT / page).read_text()
        (folder / page).write_text(
            _SECTION.sub(lambda found: f"{found[1]}\n{sections[found[2]]}\n\n{found[3]}", text)
        )


def gaps(results: Results) -> list[str]:
    """What keeps these results from being a complete run."""
    said = []
    if missing := [name for name in WORKS if not results.of(name)]:
        said.append(f"These works have not been measured: {','.join(missing)}.")
    absent = {
        entrant.system.title
        for name, work in WORKS.items()
        for entrant in work.entrants
        if name not in missing and all(case.entrant != entrant for case in results.of(name))
    }
    if absent:
        said.append(f"These systems were left out: {', '.join(sorted(absent))}.")
    if any(piece["sizes"]["repeats"] < Sizes.repeats for piece in results.pieces.values()):
        said.append(f"There were fewer than {Sizes.repeats} repeats.")
    return said


def cost_targets(results: Results) -> list[list[str]]:
    return [row for case in results.ours("cost") for row in tables.verdicts(case.runs[0])]


def _sections(results: Results) -> dict[str, str]:
    def by_system(work: str, columns: Mapping[str, Column]) -> str:
        rows = [[case.entrant.title, *_cells(case, columns)] for case in results.of(work)]
        return _table(["System", *columns], rows)

    def with_no_model(work: str) -> str:
        columns = seconds | {"Peak memory, MB": _median("peak_mb")}
        rows = [[case.entrant.system.title, *_cells(case, columns)] for case in results.of(work)]
        return _table(["System", *columns], rows)

    def by_size(work: str, head: str, columns: Mapping[str, Column]) -> str:
        rows = [[_size(case), *_cells(case, columns)] for case in results.of(work)]
        return _table([head, *columns], rows)

    against = ["Target", "Against the `openai` SDK", "Against our model client"]
    rate = {"Jobs per second": _median("jobs_per_s")}
    each_s = {"Each run, s": _each("seconds")}
    seconds = {"Seconds": _median("seconds"), **each_s}
    latency = {
        "Median, ms": _median("median_ms"),
        "90th percentile, ms": _ninetieth_ms,
        "Each run's median, ms": _each("median_ms"),
    }
    lacking = " ".join(gaps(results))
    return {
        "headline": _headline(results),
        "chart": "![The figures of the tables below, as bars](images/performance.svg)",
        "races": (f"**This is not a complete run.** {lacking}\n\n" if lacking else "")
        + _table(against, verdicts.races(results)),
        "bounds": _table(["Target", "Verdict"], verdicts.bounds(results)),
        "throughput": by_system("throughput", rate | each_s),
        "apis": by_size("apis", "API", rate | _cpu("worker")),
        "limits": by_size("limits", "Limit", rate | each_s | _cpu("worker", "postgres")),
        "bulk": by_size(
            "bulk",
            "Tasks",
            {
                "To order it, s": _median("ordered_s"),
                "Until it is done, s": _median("seconds"),
                "Another job meanwhile, ms": _median("job_ms"),
            },
        ),
        "latency": by_system("latency", latency),
        "round_trips": by_system(
            "round_trips",
            {
                "Round trips for a job": _median("round_trips"),
                "With those of idle time": _median("with_idle"),
                "When idle, each second": _median("idle_per_s"),
            },
        ),
        "distant": by_system("distant", latency),
        "real_sizes": by_system(
            "real_sizes",
            seconds
            | {"Sent to the model, MB": _median("sent_mb"), "Peak memory, MB": _median("peak_mb")}
            | _cpu("model"),
        ),
        "fan_out": by_system("fan_out", seconds),
        "adopted": by_system("adopted", rate | each_s | _cpu("worker", "caller", "postgres")),
        "mapping": with_no_model("mapping"),
        "sleepers": with_no_model("sleepers"),
        "in_flight": by_size(
            "in_flight",
            "Jobs",
            {
                "Seconds": _each("seconds"),
                "Most jobs at once": _each("peak_jobs"),
                "Most calls at once": _each("peak_calls"),
                "Peak memory, MB": _each("peak_mb"),
            },
        ),
        "growth": _growth(results),
        "workers": by_size("workers", "Workers", _cpu("worker", "postgres", "api") | rate),
        "storage": _storage(results.of("storage")),
        "scale": _only_run(results, "scale", _scale),
        "cpu": by_system("throughput", _cpu(*_ROLES)),
        "cost": _only_run(results, "cost", _cost),
        "cost_targets": _table(["Target", "Verdict"], cost_targets(results)),
        "machine": _machine(results),
    }


def _median(*path: str) -> Column:
    return lambda case: number(case.median(*path))


def _each(figure: str) -> Column:
    return lambda case: " / ".join(map(number, case.each(figure)))


def _cpu(*roles: str) -> dict[str, Column]:
    def column(role: str) -> Column:
        return lambda case: _median("cpu_ms", role)(case) if role in case.runs[0]["cpu_ms"] else ""

    return {f"{_ROLES[role]} CPU, ms": column(role) for role in roles}


def _ninetieth_ms(case: Case) -> str:
    times = sorted(chain.from_iterable(case.each("each_s")))
    return number(1000 * times[len(times) * 9 // 10])


def _size(case: Case) -> str:
    return f"{case.size:,}" if isinstance(case.size, int) else f"`{case.size}`"


def _growth(results: Results) -> str:
    columns = _cpu("worker", "api", "postgres")
    columns |= {"Stored bytes": _median("bytes"), "Seconds for all": _median("seconds")}
    rows = [
        [f"{_size(case)} {units}", *_cells(case, columns)]
        for work, units in verdicts.GROWING.items()
        for case in results.of(work)
    ]
    return _table(["Units", *columns], rows)


def _headline(results: Results) -> str:
    def cell(key: str, work: str, figure: str, unit: str) -> str:
        cases = [c for c in results.of(work) if c.entrant == BY_KEY[key] and not c.error]
        return number(cases[0].median(figure)) + unit if cases else ""

    rows = [
        [title, *(cell(key, work, figure, unit) for key in _HEADLINE_SYSTEMS)]
        for title, work, figure, unit in _HEADLINE_WORKS
        if results.of(work)
    ]
    return _table(["", *_HEADLINE_SYSTEMS.values()], rows)


def _storage(cases: Sequence[Case]) -> str:
    steps = dict.fromkeys(case.size for case in cases)
    rows = []
    for entrant, grouped in groupby(cases, key=lambda case: case.entrant):
        own = list(grouped)
        if any(case.error for case in own):
            rows.append([entrant.title, *["failed"] * (len(own) + 1)])
        else:
            stored = [number(case.size * case.median("bytes")) for case in own]
            rows.append([entrant.title, *stored, number(verdicts.late_over_early(own))])
    heads = [f"Bytes for {count:,} steps" for count in steps]
    return _table(["System", *heads, "Late step / early step"], rows)


def _only_run(results: Results, work: str, write: Callable[[Figures], str]) -> str:
    if cases := results.ours(work):
        return write(cases[0].runs[0])
    return _FAILED if results.of(work) else _NOTHING


def _cost(figures: Figures) -> str:
    table = _table(tables.HEADS, tables.figures(figures))
    return f"US dollars for {figures['jobs']:,} jobs, submitted at once:\n\n{table}"


def _scale(figures: Figures) -> str:
    rows = [
        [_SCALE[name], number(figures["empty"][name]), number(figures["full"][name]), f"{by:+.0%}"]
        for name, by in verdicts.worsening(figures).items()
    ]
    return _table(["Figure", "Empty", "Full", "Worse by"], rows)


def _machine(results: Results) -> str:
    times: dict[str, list[str]] = {}
    for started, piece in results.pieces.items():
        machine = "{cores} cores of {processor}, {memory_gb} GB, {system}"
        versions = ", ".join(f"{name} {version}" for name, version in piece["versions"].items())
        where = f"{machine.format(**piece['hardware'])}. {versions}"
        times.setdefault(where, []).append(started[:16].replace("T", " "))
    lines = [f"- {', '.join(when)} UTC: {where}." for where, when in times.items()]
    return "\n".join(lines) or _NOTHING


def _cells(case: Case, columns: Mapping[str, Column]) -> list[str]:
    return ["failed" if case.error else column(case) for column in columns.values()]


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if rows else _NOTHING
