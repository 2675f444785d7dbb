"""The targets, and whether the figures meet them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from benchmarks.entrants import CLIENTS, SYSTEMS, TASKLOOM, Client
from benchmarks.results import Results
from benchmarks.rig import Figures
from benchmarks.turns import Case

UNMEASURED = "not measured"
FAILED = "**missed**: the measurement failed"

GROWING = {
    "tenants": "tenants",
    "wakes": "wakes of one parent",
    "backlog": "queued jobs",
    "turns": "turns in a session",
    "capped_children": "children under a cap",
    "capped_callers": "callers of a capped tool",
    "map_size": "children in a map",
}
COSTS = {
    "worker CPU": ("cpu_ms", "worker"),
    "API CPU": ("cpu_ms", "api"),
    "PostgreSQL CPU": ("cpu_ms", "postgres"),
    "stored bytes": ("bytes",),
}


@dataclass(frozen=True)
class Race:
    """A target that is set by the fastest alternative."""

    title: str
    work: str
    time: str
    """The figure that is compared."""
    speeds: tuple[float, float]
    """How many times as fast as that one Taskloom must be, for each of `CLIENTS`."""
    durable_only: bool = True
    without: tuple[str, ...] = ()
    """The systems that have no such feature."""

    def verdict(self, results: Results, client: Client) -> str:
        cases = {case.entrant.system: case for case in results.of(self.work) if _on(case, client)}
        if (ours := cases.pop(TASKLOOM.system, None)) and ours.error:
            return FAILED
        due = [system for system in SYSTEMS[1:] if system.durable or not self.durable_only]
        due = [system for system in due if system.name not in self.without]
        rivals = [cases[system] for system in due if system in cases]
        if not ours or not rivals:
            return UNMEASURED
        # A rival that failed might have been the fastest.
        if failed := [rival.entrant.system.title for rival in rivals if rival.error]:
            return f"{UNMEASURED}: {', '.join(failed)} failed"
        best = min(rivals, key=lambda rival: rival.median(self.time))
        ratio = best.median(self.time) / ours.median(self.time)
        how = f"{ratio:.2f} times as fast as" if ratio >= 1 else f"{1 / ratio:.2f} times as slow as"
        absent = ", ".join(system.title for system in due if system not in cases)
        evidence = f"{how} {best.entrant.system.title}" + (f" (without {absent})" if absent else "")
        return say(ratio >= self.speeds[CLIENTS.index(client)], evidence)


@dataclass(frozen=True)
class Bound:
    """A target that concerns Taskloom alone."""

    title: str
    work: str
    judge: Callable[[Sequence[Case]], str]

    def verdict(self, results: Results) -> str:
        if cases := results.ours(self.work):
            return self.judge(cases)
        return FAILED if any(c.entrant == TASKLOOM for c in results.of(self.work)) else UNMEASURED


def late_over_early(cases: Sequence[Case]) -> float:
    """What a late step stores, over what an early one does. Linear growth gives 1."""
    few, some, many = (case.size for case in cases)
    small, medium, large = (case.size * case.median("bytes") for case in cases)
    return float(((large - medium) / (many - some)) / ((medium - small) / (some - few)))


def worsening(figures: Figures) -> dict[str, float]:
    """By what fraction each figure is worse on the full system."""
    changes = {name: figures["full"][name] / empty - 1 for name, empty in figures["empty"].items()}
    return changes | {"jobs_per_s": -changes["jobs_per_s"]}


def say(met: bool, evidence: str) -> str:
    return f"**{'met' if met else 'missed'}**: {evidence}"


def _on(case: Case, client: Client) -> bool:
    return case.entrant.client == client or client not in case.entrant.system.clients


def _few_round_trips(cases: Sequence[Case]) -> str:
    # The correction for idle time is no more exact than this.
    count = round(cases[0].median("round_trips"), 1)
    return say(count <= 30, f"{count:g}")


def _limits_are_cheap(cases: Sequence[Case]) -> str:
    none, *limited = cases
    rate, kind = min((case.median("jobs_per_s"), case.size) for case in limited)
    loss = 1 - rate / none.median("jobs_per_s")
    return say(loss <= 0.1, f"{loss:.0%} at worst, with `{kind}`")


def _holds_all(cases: Sequence[Case]) -> str:
    [case] = cases
    at_once, memory = min(case.each("peak_jobs")), max(case.each("peak_mb"))
    seconds = case.median("seconds")
    return say(
        at_once >= case.size and seconds <= 75 and memory < 700,
        f"{at_once:,} of {case.size:,} at once, in {seconds:.1f} s and {memory:.0f} MB",
    )


def _costs_at_most(limit: float, costs: Sequence[str]) -> Callable[[Sequence[Case]], str]:
    """Each cost at each larger size, against the same cost at the smallest."""

    def judge(cases: Sequence[Case]) -> str:
        smallest, *larger = cases
        ratio, cost, size = max(
            (case.median(*COSTS[cost]) / smallest.median(*COSTS[cost]), cost, case.size)
            for case in larger
            for cost in costs
        )
        sizes = f"at {size:,} against {smallest.size:,}"
        return say(ratio <= limit, f"{ratio:.2f} times at worst, for {cost} {sizes}")

    return judge


def _grows_linearly(cases: Sequence[Case]) -> str:
    ratio = late_over_early(cases)
    return say(ratio <= 1.1, f"a late step stores {ratio:.2f} times what an early one does")


def _stays_fast(cases: Sequence[Case]) -> str:
    worst = max(worsening(cases[0].runs[0]).values())
    return say(worst <= 0.2, f"{max(worst, 0):.0%} worse at most")


RACES = [
    Race(
        "Throughput: 4.5 times the fastest durable alternative; 3.5 times when it has our client",
        "throughput",
        "seconds",
        (4.5, 3.5),
    ),
    Race("Latency: ahead of every durable alternative", "latency", "median_ms", (1, 1)),
    Race("The same, with the database 2 ms away", "distant", "median_ms", (1, 1)),
    Race("Real sizes: 6 times the fastest durable alternative", "real_sizes", "seconds", (6, 6)),
    Race("Children: 2 times the fastest durable alternative", "fan_out", "seconds", (2, 2)),
    Race("Children: 2 times the fastest of all", "fan_out", "seconds", (2, 2), durable_only=False),
]
WITH_NO_MODEL = [
    Race(f"{title}: 3 times DBOS and Temporal", work, "seconds", (3, 3), without=("langgraph",))
    for title, work in (("A map", "mapping"), ("Sleepers", "sleepers"))
]
ADOPTED = Race(
    "A Pydantic AI agent: 2 times DBOS's adapter",
    "adopted",
    "seconds",
    (2, 2),
    without=("langgraph", "temporal"),
)
BOUNDS = [
    Bound("One job makes at most 30 round trips to the database", "round_trips", _few_round_trips),
    Bound("Slow model: all jobs at once, within 75 s, in under 700 MB", "in_flight", _holds_all),
    *(
        Bound(f"More {units}: each costs at most 30 % more", work, _costs_at_most(1.3, [*COSTS]))
        for work, units in GROWING.items()
    ),
    Bound(
        "More workers: a job takes at most 1.2 times the CPU",
        "workers",
        _costs_at_most(1.2, ["worker CPU", "PostgreSQL CPU"]),
    ),
    Bound("A budget and a cap cost at most 10 % of throughput", "limits", _limits_are_cheap),
    Bound("Stored bytes grow linearly, within 10 %", "storage", _grows_linearly),
    Bound("A full database is within 20 % of an empty one", "scale", _stays_fast),
]


def races(results: Results) -> list[list[str]]:
    return [[race.title, *(race.verdict(results, client) for client in CLIENTS)] for race in RACES]


def bounds(results: Results) -> list[list[str]]:
    raced = [[race.title, race.verdict(results, "ours")] for race in WITH_NO_MODEL]
    raced.append([ADOPTED.title, ADOPTED.verdict(results, "sdk")])
    return raced + [[bound.title, bound.verdict(results)] for bound in BOUNDS]
