"""How long jobs stood still while they had something to do, and no fault stood in their way."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import chain, groupby, pairwise

from tests.chaos.evidence import Fault, ToolRun
from tests.chaos.terms import CAPPED_TOOL

# A new process imports the app before it runs an isolated tool.
LOADING_S = 5


@dataclass(frozen=True)
class Standstill:
    job: str
    since: float
    seconds: float
    after: Fault | None
    """The latest fault, whose cause had gone by `since`."""


def standstills(evidence):
    """Each stretch in which a job was due to act and did not, cut to the times between faults."""
    faults = evidence.faults
    calm_since = [-math.inf, *(fault.until for fault in faults)]
    calm_until = [*(fault.since for fault in faults), math.inf]
    for job, since, until in chain(_Idleness(evidence), _between_workflow_steps(evidence)):
        for n in range(bisect_right(calm_until, since), bisect_left(calm_since, until)):
            start, end = max(since, calm_since[n]), min(until, calm_until[n])
            yield Standstill(job, start, end - start, faults[n - 1] if n else None)


def times_passed_over(evidence):
    """Each shift, and the most tasks in a row that began on other workers between faults.

    The others take the work of a worker that no longer hears, so no job would show its stall.
    """
    faults = evidence.faults
    starts = [call for call in evidence.calls if call.step == 0]
    calm = [c for c in starts if not any(f.since <= c.at <= f.until for f in faults)]
    for shift in evidence.shifts:
        is_own = (c.worker == shift.worker for c in calm if shift.since <= c.at < shift.until)
        yield shift, max((len(list(row)) for own, row in groupby(is_own) if not own), default=0)


def _between_workflow_steps(evidence):
    times = defaultdict(list)
    for run in evidence.flow_runs:
        times[run["flow"]].append(run["when"])
    for name, task in evidence.flows_by_name.items():
        sent = evidence.flows[name]
        end = task.ended_at.timestamp() if task and task.ended_at else evidence.ended_at
        for since, until in pairwise(
            sorted(t for t in (sent, *times[name], end) if sent <= t <= end)
        ):
            yield name, since, until


class _Idleness:
    """Gives a job's name, when it was due to act, and when it next acted or ended."""

    def __init__(self, evidence):
        self._evidence = evidence
        self._tasks = {task.query: task for task in evidence.tasks}
        self._earlier_turns = evidence.earlier_turns
        self._permits_used = sorted(run.at for run in evidence.runs if run.tool == CAPPED_TOOL)

    def __iter__(self):
        acts = self._evidence.acts_by_job
        for name, job in self._evidence.jobs.items():
            if name in self._tasks or name in self._evidence.submitted:
                for since, until in self._stretches(job, acts[name]):
                    if since < (until := min(until, self._end(job))):
                        yield name, since, until

    def _stretches(self, job, acts):
        yield self._first_due(job), acts[0].at if acts else math.inf
        failures = 0
        for act, until in zip(acts, [*(act.at for act in acts[1:]), math.inf], strict=False):
            move, is_run = job.moves[act.step], isinstance(act, ToolRun)
            failures = failures + 1 if not is_run and act.failed else 0
            since = act.at if is_run else act.at + move.delay + self._pause_s(failures)
            if move.action == "wait":
                spawned = (child for each in job.moves[: act.step] for child in each.children)
                since = max(since, *map(self._end, spawned))
            elif move.action == "crash":
                since += LOADING_S
            # In the capped tool's queue, a job is not idle for as long as the queue moves.
            moved = self._permits_used if move.action == CAPPED_TOOL else []
            between = moved[bisect_right(moved, since) : bisect_left(moved, until)]
            yield from pairwise([since, *between, until])

    def _first_due(self, job):
        if (submitted := self._evidence.submitted.get(job.name)) is None:
            return self._tasks[job.name].created_at.timestamp()
        return max([submitted, *map(self._end, self._earlier_turns[job.name])])

    def _end(self, job):
        task = self._tasks.get(job.name)
        return task.ended_at.timestamp() if task and task.ended_at else self._evidence.ended_at

    @staticmethod
    def _pause_s(failures):
        """A task waits for a failing model: 2 s after three tries, and twice as long each time."""
        return 2 ** math.ceil(failures / 3) if failures else 0
