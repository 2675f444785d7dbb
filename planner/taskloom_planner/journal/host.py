"""What a planner needs from the system around it."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Literal, Protocol

from taskloom_contract.requests import Tier
from taskloom_contract.resources import Artifact
from taskloom_contract.restrictions import ToolPolicy
from taskloom_contract.values import Json, JsonObject
from taskloom_planner.journal.earlier_run import EarlierRun
from taskloom_planner.journal.entries import Entries, Entry, Header
from taskloom_planner.journal.halts import Control
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import ModelDequeued, ModelQueued, Record
from taskloom_planner.journal.spending import Amount, Spending
from taskloom_planner.journal.task_calls import Delegated
from taskloom_planner.journal.workflow_calls import WorkflowCalls

Channel = Literal["answer", "reasoning", "tool", "reset"]
"""`reset` withdraws the text that the step has streamed so far, before another try."""


@dataclass(frozen=True)
class Job:
    """The task to run: a `query` for the planner, a workflow's `input`, or one `tool`."""

    task_id: str
    tenant_id: str
    session_id: str
    user_id: str | None
    agent: str
    query: str | None
    tool: str | None
    args: JsonObject | None
    confirmed: bool
    """The spawner has taken this tool job through guardrails and confirmation."""
    visibility: tuple[ToolPolicy, ...]
    """Each of these narrows the tools of the whole tree."""
    scopes: frozenset[str] | None
    """The caller's scopes, as globs. `None` is a caller with no key, who has them all."""
    planner: str | None
    model: str | None
    """Replaces the agent's model, in a fork."""
    tier: Tier | None
    """Replaces the tier of each model that has this one."""
    may_spawn: bool
    """False at the greatest depth."""
    remembers: bool
    """This is a foreground turn, and its session has had others."""
    remembers_until: float | None
    """A fork knows only the turns that had ended by this time."""
    explicit_session: bool
    briefing: JsonObject
    """What the task was told at its start: the session's results, a spawner's conversation."""
    retries: int
    """How often someone has retried the task after it failed."""
    background: bool
    """Its result is a patch, and not a turn of the session."""
    input: Json = None
    files: tuple[Artifact, ...] = ()
    is_workflow: bool = False
    all_failures: bool = False
    """The latest retry has asked for that."""


@dataclass(slots=True)
class Allowance:
    """What the task may still do. Each commit brings it back, so a step boundary costs no read."""

    control: Control | None
    unread: bool
    has_children: bool
    max_iters: int
    turns_left: int
    hops_left: float
    tokens_left: float
    cost_left: float
    """These three are the least left to the task or any ancestor, and infinite if unlimited."""
    tokens_free: float = math.inf
    cost_free: float = math.inf
    """The same, less what calls under way have reserved."""
    hurry_at: float = math.inf
    """By `time.monotonic`, when a deadline is so near that the task needs the standard tier."""

    @property
    def unhurried_s(self) -> float:
        return self.hurry_at - time.monotonic()

    @property
    def has_budget(self) -> bool:
        return min(self.tokens_left, self.cost_left) < math.inf

    def must_wait(self, needs: Amount | None) -> bool:
        """Whether reservations stand in the way of so much, or else of anything at all."""
        if needs is None:
            return self.tokens_free <= 0 < self.tokens_left or self.cost_free <= 0 < self.cost_left
        lacks_tokens = self.tokens_free < min(needs.tokens, self.tokens_left)
        return lacks_tokens or self.cost_free < min(needs.cost_usd, self.cost_left)


@dataclass(frozen=True)
class Question:
    """An approval of a tool call, or else a pause that a resume token answers.

    The answer is recorded as an `ApprovalDecided` or an `InputReceived`.
    """

    kind: Literal["approval", "pause"]
    reason: str
    tool: str | None = None
    args: JsonObject | None = None
    detail: str | None = None
    payload: Json = None
    expires_in_s: float | None = None
    scopes: tuple[str, ...] = ()
    """Whoever approves must have them."""
    approvers: tuple[str, ...] = ()
    answer_schema: JsonObject | None = None


@dataclass(frozen=True)
class Awaited:
    """A sleep, or a wait for a signal. Its end is fixed when the host first hears of it."""

    reason: Literal["sleep", "signal"]
    name: str
    seconds: float | None = None
    until: float | None = None
    redact: Callable[[Json], Json] = lambda payload: payload


@dataclass(frozen=True)
class PastTurn:
    at: float
    query: str
    """With the steering that the turn has read."""
    answer: str


@dataclass(frozen=True)
class History:
    """A summary of the session's oldest turns, and the turns that it does not cover."""

    summary: str = ""
    turns: Sequence[PastTurn] = field(default_factory=tuple)


class SessionHistory(Protocol):
    """The earlier turns of this tenant, user and session."""

    async def load(self, at_most: int | None) -> History:
        """With the latest turns."""

    async def save_summary(self, summary: str, through: float) -> None:
        """Replace the summary. It covers the turns whose `at` is at most `through`."""


class Artifacts(Protocol):
    """The files of this session, and those that its jobs were given."""

    async def upload(
        self, data: bytes | str, *, name: str, type: str | None = None
    ) -> Artifact: ...

    async def download(self, artifact_id: str) -> bytes: ...

    async def list(self) -> Sequence[Artifact]: ...

    async def describe(self, artifact_ids: Sequence[str]) -> Sequence[Artifact]:
        """In their order. Raises `NotFound`."""

    async def keep_image(self, image: bytes) -> str:
        """Store a tool's image, which no list shows, and return its id."""


class Cache(Protocol):
    """Shared by workers. The host confines keys to the tenant and the `tool_context`."""

    async def get(self, key: str) -> JsonObject | None: ...

    async def put(self, key: str, value: JsonObject, ttl_s: float) -> None: ...


class Limits(Protocol):
    """Caps that hold across all workers. A long wait raises `Halted`, and so holds no worker."""

    def permit(self, name: str, at_most: int, step: StepKey) -> AbstractAsyncContextManager[None]:
        """Be one of at most `at_most` holders of `name`, in the order of asking."""

    async def forgo_permit(self, name: str, at_most: int, step: StepKey) -> None:
        """For a call that may have waited for a permit, and no longer needs it."""

    async def pace(
        self, model: str, *, requests_per_minute: int | None, tokens_per_minute: int | None,
        tokens: int,
    ) -> None:  # fmt: skip
        """Return when a request of about `tokens` tokens may be sent."""

    async def slow_down(self, model: str, seconds: float) -> None:
        """Make `pace` wait on every worker, after a 429."""


@dataclass(frozen=True)
class QueuedCall:
    pool: str
    """Calls of one pool may share a batch."""
    body: bytes
    wait_s: float | None
    """For others to fill its batch. `None` sends it alone."""
    poll_s: float
    prices: str | None
    tokens: int
    cost_usd: float
    """These two are reserved from the budgets until it returns."""
    most_usd: float
    """And this from the tenant's cap."""


@dataclass(frozen=True)
class ReturnedCall:
    result: bytes
    took_s: float


class CallQueue(Protocol):
    """Model calls that the provider answers later. Any worker may send them and fetch them."""

    async def add(self, header: Header, record: ModelQueued, call: QueuedCall) -> None:
        """Commit the record and queue the call, which takes over its step's reservation."""

    async def look_up(self, call_id: str) -> ReturnedCall | Literal["under_way", "lost"]: ...

    async def drop(self, header: Header, record: ModelDequeued) -> bool:
        """Commit the record and give the call up, unless it has just returned."""


class Host(Protocol):
    """One attempt at one task. Any write raises `LeaseLost` once the attempt is over.

    While the database is away, calls wait for it.
    """

    @property
    def job(self) -> Job: ...

    @property
    def entries(self) -> Entries:
        """The journal by key, with what this attempt has committed."""

    @property
    def allowance(self) -> Allowance: ...

    @property
    def llm_context(self) -> JsonObject:
        """As of the latest commit, since a `PATCH` may change it."""

    @property
    def tool_context(self) -> Mapping[str, object]: ...

    @property
    def resources(self) -> object:
        """What the app's `lifespan` has yielded."""

    @property
    def earlier_run(self) -> EarlierRun | None:
        """Only where a recorded job is run again."""

    @property
    def artifacts(self) -> Artifacts: ...

    @property
    def memory(self) -> SessionHistory: ...

    @property
    def cache(self) -> Cache: ...

    @property
    def limits(self) -> Limits: ...

    @property
    def spending(self) -> Spending: ...

    @property
    def call_queue(self) -> CallQueue: ...

    @property
    def calls(self) -> WorkflowCalls: ...

    async def confirm(self) -> None:
        """Make sure that the task is still ours, if the latest commit is too old to tell."""

    async def commit(self, header: Header, record: Record) -> Entry: ...

    def note(self, record: Record) -> None:
        """Add an event, and its usage, to the next commit. It is not replayed."""

    def stream(self, step: StepKey, channel: Channel, text: str) -> None:
        """Show redacted text to whoever watches now."""

    async def ask(self, header: Header, question: Question) -> None:
        """Put the question, once per key. Its answer becomes the journal's entry for that key."""

    async def wait(self, header: Header, awaited: Awaited) -> Entry:
        """Commit the wait's ending, or raise `Halted`."""

    async def give_back(self, taken: Entry) -> None:
        """Make a signal unclaimed again, and take its record out of the replay."""

    async def read_inbox(self, header: Header, *, settled: bool, keep_empty: bool) -> Entry:
        """Commit the unread messages as an `InboxRead`; if there are none, only with `keep_empty`.

        With `settled`, raise `Halted` instead while a retained child is unsettled.
        """

    async def delegate(self, header: Header, call: Delegated) -> Entry:
        """Perform the call and commit its `ToolFinished` in one transaction."""
