"""The cost benchmark's rows for the page: its figures, and a verdict on each target."""

from dataclasses import dataclass

from benchmarks.rig import Figures
from benchmarks.verdicts import say

HEADS = [
    "API",
    "Tier",
    "Uncached standard",
    "Billed",
    "Share",
    "Booked",
    "Billed, with a kill",
    "Booked, with a kill",
    "Calls paid twice",
]


@dataclass(frozen=True)
class _Case:
    """One API and tier, in a calm run and in one whose worker was killed."""

    calm: Figures
    killed: Figures

    @property
    def share(self) -> float:
        return float(self.calm["billed_usd"] / self.calm["uncached_usd"])

    @property
    def repeated(self) -> int:
        return _calls(self.killed) - _calls(self.calm)


def figures(measured: Figures) -> list[list[str]]:
    return [
        [
            f"`{api}`",
            f"`{tier}`",
            *_dollars(case.calm, "uncached_usd", "billed_usd"),
            f"{case.share:.1%}",
            *_dollars(case.calm, "booked_usd"),
            *_dollars(case.killed, "billed_usd", "booked_usd"),
            f"{case.repeated:,}",
        ]
        for (api, tier), case in _cases(measured).items()
    ]


def verdicts(measured: Figures) -> list[list[str]]:
    cases = _cases(measured)
    cached, batched, crashed = [], [], []
    for (api, tier), case in cases.items():
        if tier == "standard":
            said = say(case.share <= 0.25, f"{case.share:.1%}")
            cached.append([f"Caching: a quarter of the uncached price, on `{api}`", said])
        if tier == "batch":
            ratio = round(case.share / cases[api, "standard"].share, 3)
            said = say(ratio <= 0.5, f"{ratio:.1%} of the cached standard price")
            batched.append([f"Batches: half again, on `{api}`", said])
        if tier in ("background", "batch"):
            extra = case.killed["billed_usd"] / case.calm["billed_usd"] - 1
            said = say(not case.repeated, f"{case.repeated:,} calls paid twice, {extra:+.1%}")
            crashed.append([f"A kill costs nothing more, on `{api}` and `{tier}`", said])
    return [*cached, *batched, *crashed]


def _cases(measured: Figures) -> dict[tuple[str, str], _Case]:
    runs = {(run["api"], run["tier"], run["killed"]): run for run in measured.get("runs", ())}
    return {
        (api, tier): _Case(run, runs[api, tier, True])
        for (api, tier, killed), run in runs.items()
        if not killed
    }


def _calls(run: Figures) -> int:
    return sum(tokens["calls"] for tokens in run["bill"].values())


def _dollars(run: Figures, *names: str) -> list[str]:
    return [f"${run[name]:,.3f}" for name in names]
