"""The targets, and whether the figures meet them."""

from collections.abc import Callable
from dataclasses import dataclass

from benchmarks.entrants import CLIENTS, TASKLOOM, Client, System
from benchmarks.results import Results
from benchmarks.works import Figures

UNMEASURED = "not measured"


@dataclass(frozen=True)
class Race:
    """A target that is set by the best of some alternatives."""

    title: str
    work: str
    figure: str
    rivals: Callable[[System], bool]
    speed: float
    """How many times as fast as that one Taskloom must be."""

    def verdict(self, results: Results, client: Client) -> str:
        cells = results.of(self.work)
        rivals = [
            e for e in cells if e != TASKLOOM and e.client == client and self.rivals(e.system)
        ]
        # A rival that failed might have been the best.
        if not rivals or any(self.figure not in cells.get(e, {}) for e in [TASKLOOM, *rivals]):
            return UNMEASURED
        power = 1 if self.figure == "jobs_per_s" else -1
        best = max(rivals, key=lambda rival: cells[rival][self.figure] ** power)
        ratio = (cells[TASKLOOM][self.figure] / cells[best][self.figure]) ** power
        how = f"{ratio:.2f} times as fast as" if ratio >= 1 else f"{1 / ratio:.2f} times as slow as"
        return say(ratio >= self.speed, f"{how} {best.system.title}")


@dataclass(frozen=True)
class Bound:
    """A target that concerns Taskloom alone."""

    title: str
    work: str
    judge: Callable[[Figures], str]

    def verdict(self, results: Results) -> str:
        figures = results.of(self.work).get(TASKLOOM)
        return self.judge(figures) if figures and "error" not in figures else UNMEASURED


def growth(figures: Figures) -> float:
    """What a late step stores, over what an early one does. Linear growth gives 1."""
    (few, some, many), (small, medium, large) = figures["steps"], figures["bytes"]
    return float(((large - medium) / (many - some)) / ((medium - small) / (some - few)))


def worsening(figures: Figures) -> dict[str, float]:
    """By what fraction each figure is worse on the full system."""
    changes = {name: figures["full"][name] / empty - 1 for name, empty in figures["empty"].items()}
    return changes | {"jobs_per_s": -changes["jobs_per_s"]}


def say(met: bool, evidence: str) -> str:
    return f"**{'met' if met else 'missed'}**: {evidence}"


def _holds_all(figures: Figures) -> str:
    jobs, memory = figures["peak_jobs"], figures["peak_mb"]
    return say(jobs >= figures["jobs"] and memory < 400, f"{jobs:,} at once in {memory:.0f} MB")


def _grows_linearly(figures: Figures) -> str:
    ratio = growth(figures)
    return say(ratio <= 1.1, f"a late step stores {ratio:.2f} times what an early one does")


def _stays_fast(figures: Figures) -> str:
    worst = max(worsening(figures).values())
    return say(worst <= 0.2, f"{max(worst, 0):.0%} worse at most")


RACES = [
    Race(
        "Throughput: 3 times the fastest durable alternative",
        "throughput",
        "jobs_per_s",
        lambda system: system.durable,
        3,
    ),
    Race(
        "Slow model: done sooner than any durable alternative",
        "in_flight",
        "seconds",
        lambda system: system.durable,
        1,
    ),
    Race(
        "Latency: lower than any alternative with a queue",
        "latency",
        "median_ms",
        lambda system: system.queued,
        1,
    ),
    Race(
        "Latency: within 1.5 times of the durable ones in the caller's process",
        "latency",
        "median_ms",
        lambda system: system.durable and not system.queued,
        1 / 1.5,
    ),
    Race(
        "Latency: within 1.5 times of all in the caller's process",
        "latency",
        "median_ms",
        lambda system: not system.queued,
        1 / 1.5,
    ),
    Race(
        "Children: 2 times as fast as the fastest durable alternative",
        "fan_out",
        "seconds",
        lambda system: system.durable,
        2,
    ),
    Race(
        "Children: 2 times as fast as the fastest of all",
        "fan_out",
        "seconds",
        lambda system: True,
        2,
    ),
]
BOUNDS = [
    Bound("Slow model: all jobs in flight at once, in under 400 MB", "in_flight", _holds_all),
    Bound("Stored bytes grow linearly, within 10 %", "storage", _grows_linearly),
    Bound("A full database is within 20 % of an empty one", "scale", _stays_fast),
]


def races(results: Results) -> list[list[str]]:
    return [[race.title, *(race.verdict(results, client) for client in CLIENTS)] for race in RACES]


def bounds(results: Results) -> list[list[str]]:
    return [[bound.title, bound.verdict(results)] for bound in BOUNDS]
