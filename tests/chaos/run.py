"""One run: work and faults side by side, then a calm in which everything must end."""

import contextlib
import random
import time

from taskloom.testing import ScriptedModel
from tests.chaos.callers import Callers
from tests.chaos.evidence import Evidence, ToolRun
from tests.chaos.faults import KINDS, Faults
from tests.chaos.witness import Witness
from tests.chaos.workload import draw_roots
from tests.harness.stack import PATIENCE_S, Stack

LIVE = ("pending", "running", "waiting", "paused")


def run(folder, postgres, *, tasks, faults, seed, kinds=KINDS, app="tests.chaos.app:app"):
    """The seed decides the jobs and the faults. How they interleave is up to the machine."""
    rng = random.Random(seed)
    evidence = Evidence(draw_roots(rng, tasks))
    rounds = (rng.sample(kinds, len(kinds)) for _ in range(faults))
    plan = [kind for shuffled in rounds for kind in shuffled][:faults]
    model = ScriptedModel(keep_requests=False)
    witness = Witness(model, evidence)

    with Stack(folder, postgres.migrated(), app, model=model) as stack:
        saboteur = Faults(stack, postgres, witness, evidence, rng)
        with Callers(stack.client, evidence) as callers:
            for number, kind in enumerate(plan):
                batch = evidence.roots[number :: len(plan)]
                callers.submit(batch)
                _await_work(stack, evidence, saboteur, batch)
                saboteur.strike(kind)
            saboteur.heal()
            _await_calm(stack, evidence, saboteur)
        evidence.tasks = _all(stack.client.tasks)
        evidence.patches = _all(stack.client.patches)
        evidence.runs = [ToolRun(**entry) for entry in stack.ledger()]
        evidence.refusals = model.refusals
    return evidence


def _await_work(stack, evidence, saboteur, batch):
    """Until about a third of the batch's model calls are made, or it has nothing left to do."""
    names = {job.name for root in batch for job in root.tree()}
    start = len(evidence.calls)

    def under_way():
        saboteur.supervise()
        calls = sum(call.job in names for call in evidence.calls[start:])
        return calls >= len(names) or _is_idle(stack, evidence, batch)

    # Work that is stuck is for the checker to report.
    with contextlib.suppress(AssertionError):
        stack.until(under_way)


def _await_calm(stack, evidence, saboteur):
    began = time.time()

    def stuck():
        return time.time() - max(began, *(call.at for call in evidence.calls[-1:]), 0) > PATIENCE_S

    while not _is_idle(stack, evidence, evidence.roots) and not stuck():
        saboteur.supervise()
        time.sleep(0.2)


def _is_idle(stack, evidence, roots):
    if any(root.name not in evidence.accepted for root in roots):
        return False
    if evidence.calls and time.time() - evidence.calls[-1].at < 1:
        return False
    # Twice over, since a task may move to a status that was just looked at.
    return not any(stack.client.tasks(status=status, limit=1).items for status in LIVE * 2)


def _all(listing):
    page = listing(limit=500)
    items = list(page.items)
    while page.next_cursor:
        page = listing(limit=500, cursor=page.next_cursor)
        items += page.items
    return items
