"""One run of one agent, which is all that an adapter needs of Taskloom.

The task's own agent has the main run. An agent that a tool or a hook starts has a nested one.
"""

import asyncio
import hashlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from contextvars import Context, ContextVar, copy_context
from dataclasses import dataclass, field, replace
from functools import wraps
from itertools import count
from typing import Any, Concatenate, ParamSpec, TypeVar

from taskloom_contract.values import Json, JsonObject
from taskloom_planner.adoption.guests import Guests
from taskloom_planner.adoption.model_steps import Answer, Failure, ModelSteps, Turn
from taskloom_planner.adoption.nested_paths import NestedPaths
from taskloom_planner.adoption.side_calls import SideCalls
from taskloom_planner.adoption.tool_steps import Call, Finished, Returned, Running, ToolSteps
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.inbox import Inbox
from taskloom_planner.interaction import Interaction
from taskloom_planner.journal import parts
from taskloom_planner.journal.calls import Wanted
from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.halts import Failed, Halted
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import (
    ModelRefused,
    ModelReplied,
    StepFinished,
    StoredCall,
    ToolFinished,
)
from taskloom_planner.journal.replay import Journal
from taskloom_planner.journal.step import Step, ms_since
from taskloom_planner.messages import Message, ToolCall, ToolSpec
from taskloom_planner.providers.exchange import Counts, ModelRequest
from taskloom_planner.tool_calls.available_tools import AvailableTools
from taskloom_planner.tool_calls.toolkit import Toolkit
from taskloom_planner.tools.result import CallFailed, ToolResult
from taskloom_planner.turns import stored_replies
from taskloom_planner.turns.prompts import context_of

P = ParamSpec("P")
T = TypeVar("T")

_REFUSED = parts.model_try(0, 0)
_current: ContextVar["Run | None"] = ContextVar("adopted_run", default=None)


def current_run() -> "Run | None":
    """`None` outside Taskloom, where an agent runs as it always has."""
    return _current.get()


def required_run() -> "Run":
    """For code that only a task reaches, such as the copies of an agent's nodes and tools."""
    run = _current.get()
    assert run
    return run


@dataclass(frozen=True)
class Done:
    result: Json
    counts: Counts | None = None
    """Of the model calls that the work has made."""
    model: str = "unknown"


@dataclass
class Attempt:
    """What the runs of one attempt have in common."""

    host: Host
    journal: Journal
    guard: Guard
    inbox: Inbox
    models: ModelSteps
    side_calls: SideCalls
    tools: ToolSteps
    built_in: AvailableTools
    toolkit: Toolkit
    deps: object
    max_calls: int
    nested: NestedPaths
    may_trace: bool
    """Not in a test, nor where it repeats steps that the framework's tracer has already sent."""
    guests: Guests = field(default_factory=Guests)
    unasked: dict[str, set[str]] = field(default_factory=dict)
    """By run, the ids of the latest reply's calls that the framework has yet to make."""


def _on_its_loop(
    method: Callable[Concatenate["Run", P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate["Run", P], Coroutine[Any, Any, T]]:
    """A sync tool may run an agent on an event loop of its own."""

    @wraps(method)
    async def call(run: "Run", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await run.attempt.guests.run(method(run, *args, **kwargs))

    return call


class Run:
    def __init__(self, attempt: Attempt, path: str = "") -> None:
        self.attempt = attempt
        self.is_main = not path
        self.model_name = attempt.host.job.model if self.is_main else None
        """The model that the job has asked for in the agent's place."""
        self._path = path
        self._turns = 0
        self._calls: Sequence[StoredCall] = ()
        self._rules: list[Callable[[Call], Call]] = []
        self._news: list[Message] | None = None
        self._notes: list[str] = []
        self._built_in: asyncio.Task[dict[str, ToolResult]] | None = None
        self._failure: Failure | None = None
        self._refusable: tuple[Header, ModelReplied] | None = None
        self._one_turn = asyncio.Lock()
        self.has_nested = False
        self._raised: list[Finished] = []

    @asynccontextmanager
    async def entered(self) -> AsyncIterator["Run"]:
        """Around the framework's run. If a model's failure ends that, the task waits or fails."""
        token = _current.set(self)
        try:
            yield self
        except Exception:
            if self._failure is None:
                raise
            await self._leave(self._failure)
        finally:
            _current.reset(token)
            self.attempt.unasked.pop(self._path, None)

    @_on_its_loop
    async def nested(self, agent: str, given: str) -> "Run":
        """For another agent that is started in this run. `given` is its input, as text."""
        paths, self.has_nested = self.attempt.nested, True
        if (path := await paths.find(self._here, _digest(agent), _digest(given))) is None:
            said = (
                f"The agent {agent!r} is run several times side by side, with inputs that differ "
                "from those before the task was resumed. Keep clocks and random values out of them."
            )
            await self.attempt.journal.halt(Failed("replay_diverged", said))
        return Run(self.attempt, f"{path}/")

    def for_nested(self, agent: str, given: str) -> Context:
        """As `nested`, for a function that starts an agent in the background and cannot wait."""
        path = self.attempt.nested.exact(self._here, _digest(agent), _digest(given))
        (context := copy_context()).run(_current.set, Run(self.attempt, f"{path}/"))
        return context

    @property
    def context(self) -> str:
        """To add to the agent's instructions."""
        return context_of(self.attempt.host) if self.is_main else ""

    @_on_its_loop
    async def news(self) -> list[Message]:
        """Approvers' notes, steering and children's outcomes. Each try of a turn gets the same."""
        if self._news is None:
            notes, self._notes = [Message("user", note) for note in sorted(self._notes)], []
            self._news = [*notes, *(await self.attempt.inbox.take() if self.is_main else ())]
        return self._news

    @_on_its_loop
    async def model(self, turn: Turn) -> ModelReplied:
        """A scripted model's reply has no `kept`. Raises what `turn.send` raises."""
        async with self._one_turn:  # Middleware may ask for several replies at once.
            return await self._take_turn(turn)

    async def _take_turn(self, turn: Turn) -> ModelReplied:
        models, journal = self.attempt.models, self.attempt.journal

        async def perform(step: Step) -> ModelReplied:
            _current.set(None)
            note = lambda failure: setattr(self, "_failure", failure)  # noqa: E731
            return await models.perform(step, turn, is_main=self.is_main, on_failure=note)

        self._failure = None
        for refusals in count():
            with journal.at(self._here + f"r{refusals}" * bool(refusals)):
                entry = await journal.entry(Wanted("model"), perform)
            if Step(self.attempt.host, entry.header).recorded(_REFUSED) is None:
                break
        reply = await journal.expect(entry, ModelReplied)
        models.committed(str(entry.header.key))
        if self.is_main:
            models.latest = turn, stored_replies.restored(reply).message
        self._turns, self._calls = self._turns + 1, reply.tool_calls
        self._news, self._built_in, self._rules = None, None, []
        self._refusable = entry.header, reply
        self.attempt.unasked[self._path] = {call.id for call in reply.tool_calls}
        return reply

    def allows(self, tool: str) -> bool:
        """Whether the model is to be told of the framework's tool."""
        return self.attempt.tools.allows(tool)

    @property
    def calls(self) -> Sequence[StoredCall]:
        """Those of the latest reply."""
        return self._calls

    def require_approval(self, applies: Callable[[Call], bool], *, may_edit: bool = True) -> None:
        """For the calls of the latest reply, which the framework now takes as approved."""
        asking = {"needs_a_yes": True} | ({} if may_edit else {"may_edit": False})
        self._rules.append(lambda call: replace(call, **asking) if applies(call) else call)  # type: ignore[arg-type]

    @_on_its_loop
    async def tool(self, call: Call) -> Finished:
        attempt, journal = self.attempt, self.attempt.journal
        places = [at for at, each in enumerate(self._calls) if each.id == call.id]
        for rule in self._rules:
            call = rule(call)
        self._refusable = None
        if places and places[0] >= attempt.max_calls:
            said = f"Not run: a reply may have at most {attempt.max_calls} tool calls."
            call = replace(call, refusal=CallFailed("too_many_calls", said))
        identity = call.request.identity
        # Some models give all the calls of a reply one id.
        path = f"{self._here}.{_digest(call.id if len(places) == 1 else call.id + identity)}"
        attempt.unasked.get(self._path, set()).discard(call.id)

        async def perform(step: Step) -> ToolFinished:
            async def run(running: Running) -> Returned:
                # What it has begun with other arguments is not its own.
                self._inside(path + (_digest(str(running.edited)) if running.edited else ""), step)
                return await call.run(running)

            _current.set(None)  # Rules and callbacks are not the agent's code.
            return await attempt.tools.perform(replace(call, run=run), step)

        with journal.at(path):
            while True:
                entry = await journal.entry(Wanted("tool", identity), perform)
                record = await journal.expect(entry, ToolFinished)
                finished = attempt.tools.finished(entry.header.key, entry.seq, record)
                # The framework has tried it again, for a reason that a stand-in may not show.
                if not finished.raised or journal.upcoming("tool", 1) != [identity]:
                    break
        if finished.raised:
            self._raised.append(finished)
        if record.note:  # The result keeps its form, since the framework's code may read it.
            self._notes.append(f"[About your call {call.id} of {record.tool}]\n{record.note}")
        if record.spilled:
            attempt.built_in.list_reader()
        if isinstance(record.result, str):
            attempt.models.texts.add(record.result)
        return finished

    def told_of(self, error: BaseException) -> str | None:
        """What a model is to read, if a tool has raised this and no handler has taken it."""
        return next((each.text for each in self._raised if each.raised is error), None)

    @property
    def built_in_tools(self) -> list[ToolSpec]:
        """Taskloom's own, such as `tasks.spawn`, by names that every provider takes."""
        specs = self.attempt.built_in.specs
        return [
            replace(s, name=s.name.replace(".", "_")) for s in specs if self.is_built_in(s.name)
        ]

    def is_built_in(self, name: str) -> bool:
        tool = self.attempt.built_in.find(name)
        return tool is not None and (self.is_main or tool.name == "artifacts.read")

    @_on_its_loop
    async def built_in(self, call_id: str) -> str:
        """The result of such a call. All those of a reply are made together, in their order."""
        self._refusable = None
        self._built_in = self._built_in or asyncio.create_task(self._all_built_in())
        return (await self._built_in)[call_id].to_text()

    @_on_its_loop
    async def once(self, name: str, key: str, work: Callable[[], Awaitable[Done]]) -> Json:
        """The framework's own work, such as a hook that it declares durable. Raises as it does.

        `key` tells it from other work of that name in the same turn.
        """
        attempt, path = self.attempt, f"{self._here}.{_digest(name + key)}"
        earlier = attempt.host.earlier_run

        async def perform(step: Step) -> StepFinished:
            if earlier and isinstance(found := earlier.step_result(step.key, name), StepFinished):
                return found
            started, inner = time.monotonic(), self._inside(path, step)
            done = await work()
            unpaid = None if inner.has_nested else done.counts
            return StepFinished(
                name=name,
                result=attempt.guard.redactor.value(done.result),
                latency_ms=ms_since(started),
                usage=attempt.models.price(done.model, "", unpaid) if unpaid else None,
            )

        with attempt.journal.at(path):
            return (await attempt.journal.step(Wanted("step"), perform, StepFinished)).result

    @_on_its_loop
    async def ask(self, name: str, question: str, details: JsonObject) -> Json:
        """Pause until someone resumes the task, and return their payload."""
        attempt = self.attempt
        with attempt.journal.at(f"{self._here}.{_digest(name)}"):
            interaction = Interaction(attempt.host, attempt.journal, attempt.guard.redactor)
            shown: dict[str, Any] = details
            answer: Json = await interaction.ask(question, **shown)
            return answer

    @_on_its_loop
    async def before_side_call(
        self, key: str, describe: Callable[[], ModelRequest]
    ) -> str | ModelReplied:
        return await self.attempt.side_calls.before(f"{self._here}.{_digest(key)}", describe)

    @_on_its_loop
    async def after_side_call(self, path: str, sent_tokens: int, answer: Answer) -> None:
        await self.attempt.side_calls.after(path, sent_tokens, answer)

    async def refuse_reply(self, why: str) -> bool:
        """Have a retry ask for the latest reply again. Not once one of its calls has been made."""
        if self._refusable is None:
            return False
        header, reply = self._refusable
        refused = ModelRefused(text="", objection=why, model=reply.model)
        await Step(self.attempt.host, header).record(_REFUSED, refused)
        return True

    @property
    def _here(self) -> str:
        return f"{self._path}{self._turns}"

    def _inside(self, path: str, step: Step) -> "Run":
        """What the step's own code calls is found under the step."""
        inner = Run(self.attempt, f"{path}.{step.header.identity.rpartition('#')[2]}/")
        _current.set(inner)
        return inner

    async def _all_built_in(self) -> dict[str, ToolResult]:
        calls = [
            ToolCall(c.id, c.name, c.arguments) for c in self._calls if self.is_built_in(c.name)
        ]
        self.attempt.unasked.get(self._path, set()).difference_update(call.id for call in calls)
        with self.attempt.journal.at(f"{self._here}.own"):
            results = await self.attempt.toolkit.execute_calls(calls)
        return {call.id: result for call, result in zip(calls, results, strict=True)}

    @_on_its_loop
    async def _leave(self, failure: Failure) -> None:
        try:
            await self.attempt.models.retrier.wait_or_fail(failure.step, failure.llm, failure.error)
        except Halted as halted:
            await self.attempt.journal.halt(halted.halt)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]
