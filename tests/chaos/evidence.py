"""What a run leaves behind. Each reply and each result is unique, so it can be followed."""

from dataclasses import dataclass, field

from taskloom_contract.resources import Approval, Patch, Task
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


@dataclass(frozen=True)
class Freeze:
    worker: int
    since: float
    until: float


@dataclass
class Evidence:
    roots: list[Job]
    calls: list[ModelCall] = field(default_factory=list)
    runs: list[ToolRun] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)

    # What the driver did.
    faults: list[str] = field(default_factory=list)
    freezes: list[Freeze] = field(default_factory=list)
    accepted: dict[str, str] = field(default_factory=dict)
    """The task id that the API gave for each root job."""
    cancels: dict[str, float] = field(default_factory=dict)
    """When the API confirmed that a root job was cancelled."""
    decisions: list[tuple[Approval, bool]] = field(default_factory=list)
    incidents: list[str] = field(default_factory=list)
    """Wrong replies of the API, and processes that ended unasked."""

    # What Taskloom says at the end.
    tasks: list[Task] = field(default_factory=list)
    patches: list[Patch] = field(default_factory=list)

    @property
    def jobs(self):
        return {job.name: job for root in self.roots for job in root.tree()}
