"""What a workflow knows and can do."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar, cast, overload

from pydantic import ValidationError

from taskloom_contract.errors import ConfigError, InvalidRequest
from taskloom_contract.many import Many
from taskloom_contract.requests import Decision
from taskloom_contract.resources import Artifact
from taskloom_contract.task_errors import CallTimeout, TaskFailed
from taskloom_contract.values import clean_text
from taskloom_planner.agent import Agent
from taskloom_planner.journal import parts
from taskloom_planner.journal.entries import Entry
from taskloom_planner.journal.host import Awaited, Host, Question
from taskloom_planner.journal.records import ApprovalClosed, SignalTaken
from taskloom_planner.journal.step import Step
from taskloom_planner.tools import waits
from taskloom_planner.tools.artifacts import ToolArtifacts
from taskloom_planner.tools.confirmation import Confirmation
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.definition import Tool
from taskloom_planner.tools.task_context import Resources, TaskContext
from taskloom_planner.workflows.calls import Calls, current_step
from taskloom_planner.workflows.children import Callee, ChildHandle, Files, start
from taskloom_planner.workflows.definition import Workflow
from taskloom_planner.workflows.maps import DEFAULT_CONCURRENCY, run_map
from taskloom_planner.workflows.retries import was_acted_on, was_retried_after
from taskloom_planner.workflows.steps import Steps

P = ParamSpec("P")
In = TypeVar("In")
Out = TypeVar("Out")
Method = TypeVar("Method", bound=Callable[..., Any])

MAX_QUESTION_CHARS = 20_000

_NUMBER = re.compile(r"\d+")


_TakesContext: TypeAlias = (
    Tool[Concatenate[Any, ToolContext, ...], Out]
    | Tool[Concatenate[Any, Any, ToolContext, ...], Out]
    | Tool[Concatenate[Any, Any, Any, ToolContext, ...], Out]
)
"""No type can take a later parameter out of a signature, so such arguments go unchecked."""


class _StepArtifacts(ToolArtifacts):
    async def upload(self, data: bytes | str, *, name: str, type: str | None = None) -> Artifact:
        if current_step.get() is None:
            raise ConfigError(
                "Each replay would store the file again. Make it a step: "
                "`await ctx.step(name, ctx.artifacts.upload, data, name=...)`.",
                code="planner_error",
            )
        return await super().upload(data, name=name, type=type)


def _watched(method: Method) -> Method:
    @wraps(method)
    def call(ctx: "WorkflowContext[Any]", /, *args: Any, **kwargs: Any) -> Any:
        made = method(ctx, *args, **kwargs)
        ctx._calls.unawaited.watch(args[0] if args else method.__name__, made)  # noqa: SLF001
        return made

    return cast(Method, call)


class WorkflowContext(TaskContext[Resources]):
    """A workflow's `ctx`. Each call has a name, by which a replay finds its result again.

    `WorkflowContext[T]` says that the app's `lifespan` yields a `T`.
    """

    def __init__(self, calls: Calls, steps: Steps, app: Mapping[str, Agent | Workflow]) -> None:
        super().__init__(calls.host, _StepArtifacts(calls.host.artifacts, calls.redactor))
        self._calls = calls
        self._steps = steps
        self._app = app

    @overload
    async def step(
        self,
        name: str,
        function: Tool[Concatenate[ToolContext, P], Awaitable[Out]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Out: ...
    @overload
    async def step(
        self,
        name: str,
        function: Tool[Concatenate[ToolContext, P], Out],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Out: ...
    @overload
    async def step(
        self, name: str, function: _TakesContext[Awaitable[Out]], /, *args: Any, **kwargs: Any
    ) -> Out: ...
    @overload
    async def step(
        self, name: str, function: _TakesContext[Out], /, *args: Any, **kwargs: Any
    ) -> Out: ...
    @overload
    async def step(
        self, name: str, function: Callable[P, Awaitable[Out]], /, *args: P.args, **kwargs: P.kwargs
    ) -> Out: ...
    @overload
    async def step(
        self, name: str, function: Callable[P, Out], /, *args: P.args, **kwargs: P.kwargs
    ) -> Out: ...
    @_watched
    async def step(self, name: str, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        """Call a function or a tool once, and return its result in its annotated type.

        Raises `StepFailed` if it raises, and again in every replay. Leave out a tool's `ctx`.
        """
        return await self._steps.run(name, function, args, kwargs)

    @overload
    async def run(
        self, name: str, agent: Agent[Out], query_or_input: str | Artifact, files: Files = ()
    ) -> Out: ...
    @overload
    async def run(
        self, name: str, agent: Workflow[In, Out], query_or_input: In, files: Files = ()
    ) -> Out: ...
    @overload
    async def run(
        self, name: str, agent: str, query_or_input: object, files: Files = ()
    ) -> Any: ...
    @_watched
    async def run(self, name: str, agent: Any, query_or_input: object, files: Files = ()) -> Any:
        """Run a child, and return its typed output, or else its answer. Raises `TaskFailed`."""
        child = await start(self._callee(agent), name, query_or_input, files, detached=False)
        return await child.result()

    @overload
    async def start(
        self, name: str, agent: Agent[Out], query_or_input: str | Artifact, files: Files = ()
    ) -> ChildHandle[Out]: ...
    @overload
    async def start(
        self, name: str, agent: Workflow[In, Out], query_or_input: In, files: Files = ()
    ) -> ChildHandle[Out]: ...
    @overload
    async def start(
        self, name: str, agent: str, query_or_input: object, files: Files = ()
    ) -> ChildHandle[Any]: ...
    @_watched
    async def start(
        self, name: str, agent: Any, query_or_input: object, files: Files = ()
    ) -> ChildHandle[Any]:
        """Start a child, and go on. It outlives a workflow that returns without its result."""
        return await start(self._callee(agent), name, query_or_input, files, detached=True)

    @overload
    async def map(
        self,
        name: str,
        agent: Agent[Out],
        items: Iterable[str | Artifact],
        concurrency: int = ...,
        *,
        files: Iterable[Files] | None = None,
    ) -> list[Out | TaskFailed]: ...
    @overload
    async def map(
        self,
        name: str,
        agent: Workflow[In, Out],
        items: Iterable[In],
        concurrency: int = ...,
        *,
        files: Iterable[Files] | None = None,
    ) -> list[Out | TaskFailed]: ...
    @overload
    async def map(
        self,
        name: str,
        agent: str,
        items: Iterable[object],
        concurrency: int = ...,
        *,
        files: Iterable[Files] | None = None,
    ) -> list[Any]: ...
    @_watched
    async def map(
        self,
        name: str,
        agent: Any,
        items: Iterable[object],
        concurrency: int = DEFAULT_CONCURRENCY,
        *,
        files: Iterable[Files] | None = None,
    ) -> list[Any]:
        """Run a child for each item. Returns, in their order, each one's output or `TaskFailed`.

        `files` has one entry for each item.
        """
        return await run_map(self._callee(agent), name, items, files, concurrency)

    @_watched
    async def sleep(self, name: str, how_long: waits.HowLong) -> None:
        """Wait for seconds, for a `timedelta`, or until a `datetime`, and hold no worker."""
        await self._wait(name, waits.a_sleep(name, how_long, self._calls.redactor))

    @_watched
    async def wait_for(self, signal: str, timeout_s: waits.Seconds | None = None) -> Any:
        """Return the payload of the oldest signal of this name. Raises `WaitTimeout`."""
        entry = await self._wait(signal, waits.a_signal(signal, timeout_s, self._calls.redactor))
        return waits.payload_of(entry.record, signal)

    @_watched
    async def approval(
        self,
        name: str,
        question: str,
        timeout_s: waits.Seconds | None = None,
        *,
        approvers: Many[str] | None = None,
    ) -> Decision:
        """Ask a person. Raises `WaitTimeout` if nobody has decided in time.

        `approvers` are the actors who may decide; by default, those of its `confirmation`.
        """
        named = self._app[self._host.job.agent].confirmation.approvers
        named = named if approvers is None else _checked_approvers(approvers)
        if not (isinstance(question, str) and 0 < len(question) <= MAX_QUESTION_CHARS):
            raise InvalidRequest(
                f"The question of the approval {name!r} must be a text of 1 to "
                f"{MAX_QUESTION_CHARS:,} characters."
            )
        seconds = None if timeout_s is None else waits.checked_seconds(timeout_s, "`timeout_s`")
        text = self._calls.redactor.text(clean_text(question))

        async def ask(step: Step) -> ApprovalClosed:
            asked = Question(
                "approval", "confirmation", detail=text, expires_in_s=seconds, approvers=named
            )
            answer = await step.under(parts.checks_of(text)).ask(parts.CONFIRMATION, asked)
            decided = answer.model_dump(include={"approve", "feedback", "expired"})
            return ApprovalClosed(name=self._calls.shown(name), question=text, **decided)

        while True:
            entry = await self._calls.make("question", name, ask, text, is_wait=True)
            closed = await self._calls.journal.expect(entry, ApprovalClosed)
            if closed.question == text or _is_reworded(entry, closed.question, text, self._host):
                break
        if closed.expired:
            raise CallTimeout(name, f"Nobody decided the approval {name!r} in time.")
        return Decision(approve=closed.approve, feedback=closed.feedback)

    async def _wait(self, name: str, awaited: Awaited) -> Entry:
        host = self._host

        async def give_back(entry: Entry) -> None:
            if isinstance(entry.record, SignalTaken):
                await host.give_back(entry)

        return await self._calls.make(
            awaited.reason,
            name,
            lambda step: host.wait(step.header, awaited),
            is_wait=True,
            undo=give_back if awaited.reason == "signal" else None,
        )

    def _callee(self, agent: object) -> Callee:
        return Callee.of(agent, self._app, self._calls)


def _is_reworded(decided: Entry, then: str, now: str, host: Host) -> bool:
    """Whether a decision holds although its question has changed.

    It does if the numbers are the same, the workflow has acted on it, and no retry has followed.
    To ask again about what has been done would mislead the person.
    """
    has_same_numbers = _NUMBER.findall(then) == _NUMBER.findall(now)
    return has_same_numbers and was_acted_on(decided, host) and not was_retried_after(decided, host)


def _checked_approvers(given: Many[str]) -> tuple[str, ...]:
    with suppress(ValidationError):
        if named := Confirmation(approvers=given).approvers:
            return named
    raise InvalidRequest('`approvers` is a list of 1 to 200 actors, such as ["manager"].')
