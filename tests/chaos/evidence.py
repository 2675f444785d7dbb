"""What a run leaves behind. Each reply and each result is unique, so it can be followed."""

import math
from collections import defaultdict
from dataclasses import dataclass, field

from taskloom_contract.resources import Approval, Patch, Signal, Task
from tests.chaos.workload import Job


@dataclass(frozen=True)
class ModelCall:
    """The model's own record of a request."""

    job: str
    step: int
    worker: int
    at: float
    reply: str
    replies_seen: tuple[str, ...]
    """The earlier replies that the conversation holds, in order."""
    results_seen: tuple[str, ...]
    outcomes_seen: tuple[str, ...]
    """The jobs whose answer or refusal the conversation holds, once for each time."""
    failed: bool
    """The model was down."""


@dataclass(frozen=True)
class ToolRun:
    """A tool's own record of a run."""

    job: str
    step: int
    worker: int
    at: float
    reply: str
    tool: str
    result: str
    key: str
    tenant: str
    until: float | None
    """`None` if its process died first."""


@dataclass(frozen=True)
class Freeze:
    worker: int
    since: float
    until: float


@dataclass
class Shift:
    """A time in which a worker was ready, and no fault had singled it out."""

    worker: int
    since: float
    until: float = math.inf


@dataclass
class Fault:
    kind: str
    since: float
    until: float | None = None
    """When its cause had gone."""
    alarms_s: dict[str, float] = field(default_factory=dict)
    """How long it stood before each probe or metric said so. Infinite if one never did."""
    all_clear_s: dict[str, float] = field(default_factory=dict)
    """How long after `until` each process was ready again."""
    missed: bool = False
    """No work came by for it to hit."""
    lost_replies: int = 0


@dataclass
class Evidence:
    roots: list[Job]
    calls: list[ModelCall] = field(default_factory=list)
    runs: list[ToolRun] = field(default_factory=list)
    flow_runs: list[dict] = field(default_factory=list)
    """The workflows' steps' own records of their runs."""
    refusals: list[str] = field(default_factory=list)

    # What the driver did.
    faults: list[Fault] = field(default_factory=list)
    freezes: list[Freeze] = field(default_factory=list)
    shifts: list[Shift] = field(default_factory=list)
    submitted: dict[str, float] = field(default_factory=dict)
    """When each root job was first sent to the API."""
    accepted: dict[str, str] = field(default_factory=dict)
    """The task id that the API gave for each root job."""
    flows: dict[str, float] = field(default_factory=dict)
    """When each workflow and its signals had been sent."""
    cancels: dict[str, float] = field(default_factory=dict)
    """When the API confirmed that a root job was cancelled."""
    decisions: list[tuple[Approval, bool]] = field(default_factory=list)
    incidents: list[str] = field(default_factory=list)
    """Wrong replies of the API, and processes that ended unasked."""
    ended_at: float = 0

    # What Taskloom says at the end.
    tasks: list[Task] = field(default_factory=list)
    """Of the agent."""
    patches: list[Patch] = field(default_factory=list)
    flow_tasks: list[Task] = field(default_factory=list)
    signals: list[Signal] = field(default_factory=list)

    @property
    def flows_by_name(self):
        roots = {task.input: task for task in self.flow_tasks if task.parent_id is None}
        return {name: roots.get(name) for name in self.flows}

    @property
    def jobs(self):
        return {job.name: job for root in self.roots for job in root.tree()}

    @property
    def earlier_turns(self):
        """For each root job's name, the jobs that were submitted before it in its session."""
        sessions, earlier = defaultdict(list), {}
        for root in self.roots:
            turns = sessions[root.session or root.name]
            earlier[root.name] = turns.copy()
            turns.append(root)
        return earlier

    @property
    def acts_by_job(self):
        """Model requests and tool runs, in the order of time."""
        acts = defaultdict(list)
        for act in sorted([*self.calls, *self.runs], key=lambda act: act.at):
            acts[act.job].append(act)
        return acts


def tool_runs(ledger):
    """The ledger has a line for each run's start, and one for its end."""
    ends = {line["result"]: line["until"] for line in ledger if "until" in line}
    return [ToolRun(**line, until=ends.get(line["result"])) for line in ledger if "at" in line]
