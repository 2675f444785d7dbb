"""One run: work and faults in rounds, then a calm in which everything must end."""

import random
import time
from functools import partial

from tests.chaos.callers import Callers
from tests.chaos.deployment import Deployment
from tests.chaos.evidence import Evidence, tool_runs
from tests.chaos.faults import KINDS, Faults
from tests.chaos.fleet import Fleet
from tests.chaos.plan import draw_rounds
from tests.chaos.probes import Probes
from tests.chaos.terms import LEASE_S
from tests.chaos.watching import time_of, times_of
from tests.chaos.witness import Witness
from tests.harness.stack import PATIENCE_S

# A task's usage changes with each of its steps.
DUE = "SELECT id, usage FROM tasks WHERE state IN ('ready', 'admitted', 'running')"
UNENDED = "SELECT 1 FROM tasks WHERE ended_at IS NULL LIMIT 1"


def run(
    folder, *, tasks, faults, seed, kinds=KINDS, app="tests.chaos.app:app", fsync=False, tell=None
):
    """The seed decides the jobs and the faults. How they interleave is up to the machine.

    `tell` is called with each fault, once its cause has gone.
    """
    rng = random.Random(seed)
    rounds = draw_rounds(rng, kinds, faults, tasks)
    evidence = Evidence([root for each in rounds for root in (*each.before, *each.during)])
    with Deployment(folder, app, fsync=fsync) as deployment:
        fleet = Fleet(deployment.stack, evidence)
        saboteur = Faults(deployment, fleet, Witness(deployment.model, evidence), rng)
        fleet.await_starts()
        with Callers(deployment.clients, evidence) as callers:
            for this, following in zip(rounds, [*rounds[1:], None], strict=True):
                deployment.database.ensure_standby()
                _get_under_way(callers, evidence, this.before)
                callers.submit(this.during)
                evidence.faults.append(fault := saboteur.strike(this))
                if tell:
                    tell(fault)
                if not (following and following.follows_closely):
                    _await_recovery(deployment, fleet, callers, fault)
            fleet.await_thaws()
            _await_the_end(deployment.database, fleet, callers, evidence)
        evidence.ended_at = time.time()
        for client in deployment.clients.values():
            for task in _all(client.tasks):
                (evidence.tasks if task.agent == "worker" else evidence.flow_tasks).append(task)
            evidence.signals += _all(client.signals)
            evidence.patches += _all(client.patches)
        evidence.runs = tool_runs(deployment.stack.ledger())
        evidence.flow_runs = [line for line in deployment.stack.ledger() if "flow" in line]
        evidence.refusals = deployment.model.refusals
    return evidence


def _get_under_way(callers, evidence, roots):
    """Submit them, and wait until most are past their first step."""
    enough = len(evidence.calls) + 1.8 * len(roots)
    callers.submit(roots)
    time_of(lambda: len(evidence.calls) >= enough, LEASE_S)


def _await_recovery(deployment, fleet, callers, fault):
    """Leave the system alone until it has recovered, since the next fault might cure a stall."""

    def is_clear(probes):
        return probes.is_ready() and probes.metric("redis_up") != 0

    clear = {f"worker {w.pid}": fleet.probes[w].is_ready for w in fleet.serving}
    clear["the API"] = partial(is_clear, Probes(deployment.stack.url))
    fault.all_clear_s = {name: at - fault.until for name, at in times_of(clear).items()}
    time_of(callers.have_submitted)
    due = set(deployment.database.rows(DUE))
    time_of(lambda: due.isdisjoint(deployment.database.rows(DUE)))
    fleet.await_starts()


def _await_the_end(database, fleet, callers, evidence):
    """A worker that has just thawed gets the time to do harm, even if every task has ended."""
    began = time.time()

    def is_over():
        fleet.supervise()
        quiet_s = time.time() - max([began, *(call.at for call in evidence.calls[-1:])])
        if quiet_s > PATIENCE_S:
            return True
        return quiet_s > LEASE_S and callers.have_submitted() and not database.rows(UNENDED)

    time_of(is_over, patience_s=10 * PATIENCE_S)


def _all(listing):
    page = listing(limit=500)
    items = list(page.items)
    while page.next_cursor:
        page = listing(limit=500, cursor=page.next_cursor)
        items += page.items
    return items
