"""A run's rounds, drawn from its seed. Each has one fault, and work on both sides of it."""

from dataclasses import dataclass

from tests.chaos.terms import LEASE_S
from tests.chaos.workload import Job, Workload, sure_tasks


@dataclass(frozen=True)
class Round:
    kind: str
    outage_s: float
    before: list[Job]
    """Under way when the fault strikes."""
    during: list[Job]
    """Submitted as it strikes."""
    follows_closely: bool
    """It strikes while the system is still recovering from the one before."""
    awaits_alarms: bool
    """It stands until the probes and metrics have reported it. Others may pass unnoticed."""


def draw_rounds(rng, kinds, faults, tasks):
    """Every kind comes once before any comes again. The first of each kind strikes alone."""
    shuffled = [kind for _ in range(faults) for kind in rng.sample(kinds, len(kinds))]
    workload, rounds, planned = Workload(rng), [], 0
    for number, kind in enumerate(shuffled[:faults]):
        is_first = number < len(kinds)
        before = [] if number else workload.loop() + workload.conversation() + workload.crash()
        before += workload.rush() if number % 3 == 0 else []
        during = workload.canary()
        share = tasks * (number + 1) // faults - planned - sure_tasks(before + during)
        during += workload.mixed(share // 4)
        before += workload.mixed(max(share - share // 4, 1))
        planned += sure_tasks(before + during)
        closely = not (is_first or rounds[-1].follows_closely) and rng.random() < 0.3
        alarms = is_first or (not closely and rng.random() < 0.5)
        rounds.append(Round(kind, rng.uniform(0, 1.5 * LEASE_S), before, during, closely, alarms))
    return rounds
