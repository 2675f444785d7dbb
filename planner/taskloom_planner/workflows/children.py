"""`ctx.start` and `ctx.run`: one child, and what is given to it and comes back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from pydantic_core import to_json

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.json_form.validators import check_handed_over
from taskloom_contract.resources import Artifact, Task
from taskloom_contract.task_errors import TaskFailed
from taskloom_contract.values import Json, JsonObject, exact
from taskloom_planner.agent import Agent
from taskloom_planner.journal.entries import Entry
from taskloom_planner.journal.records import ChildEnded, ChildStarted
from taskloom_planner.journal.step import Step
from taskloom_planner.journal.workflow_calls import ChildWork
from taskloom_planner.workflows.calls import Calls
from taskloom_planner.workflows.definition import Workflow
from taskloom_planner.workflows.typed import Typed, typed

Out = TypeVar("Out", covariant=True)
Files: TypeAlias = Artifact | str | Iterable[Artifact | str]

MAX_QUERY_CHARS = 500_000
MAX_INPUT_CHARS = 5_000_000

_ABOUT_THE_FILE = "Do your task with the attached file."


@dataclass(frozen=True)
class Callee:
    """The agent or workflow that a call names. The app may have lost it since the call ended."""

    name: str
    declared: Agent | Workflow | None
    calls: Calls

    @classmethod
    def of(cls, given: object, app: Mapping[str, Agent | Workflow], calls: Calls) -> "Callee":
        if isinstance(given, Agent | Workflow):
            return cls(given.name, given, calls)
        if not isinstance(given, str):
            raise InvalidRequest(
                f"{given!r:.80} is neither an agent nor a workflow. Run a function with `ctx.step`."
            )
        return cls(given, app.get(given), calls)

    @property
    def output(self) -> Typed | None:
        """`None` where the caller gets the answer."""
        if isinstance(self.declared, Workflow):
            return self.declared.signature.output
        if self.declared is None:
            return typed(Any)
        return typed(kind) if (kind := self.declared.output_type) else None

    def work(self, given: object, files: Files) -> ChildWork:
        listed = [files] if isinstance(files, Artifact | str) else [*files]
        is_agent = not isinstance(self.declared, Workflow)
        if is_agent and isinstance(given, Artifact):
            given, listed = _ABOUT_THE_FILE, [given, *listed]
        ids = tuple(file.id if isinstance(file, Artifact) else file for file in listed)
        if not all(isinstance(each, str) and each.isprintable() for each in ids):
            raise InvalidRequest("`files` takes artifacts, or their ids.")
        try:
            if not is_agent:
                check_handed_over(given)
            value = exact(given)
        except ValueError as error:
            raise InvalidRequest(f"What {self.name!r} is given is {error}.") from None
        if is_agent and not isinstance(value, str):
            value = to_json(value).decode()
        return ChildWork(self.calls.redacted(value, self.name), ids)

    def check(self, work: ChildWork) -> None:
        """Only before a child is started, so that a later release cannot fail a finished call."""
        if output := self.output:
            output.check_stored_whole(f"The output of {self.name!r}")
        if isinstance(self.declared, Workflow):
            size, limit = len(to_json(work.given)), MAX_INPUT_CHARS
        else:
            size, limit = len(str(work.given)), MAX_QUERY_CHARS
        if not size:
            raise InvalidRequest(
                f"{self.name!r} is given an empty text. Leave that call or item out."
            )
        if size > limit:
            raise InvalidRequest(
                f"What {self.name!r} is given has {size:,} characters, and the limit is {limit:,}. "
                "Hand it over as a file."
            )

    def failure(self, task: JsonObject, work: ChildWork) -> TaskFailed:
        """The journal has the task without what the workflow itself has given it."""
        given = {"input" if isinstance(self.declared, Workflow) else "query": work.given}
        rest: dict[str, Json] = {"query": None, "llm_context": self.calls.host.llm_context}
        return TaskFailed(Task.model_validate({**task, **rest, **given}))


class ChildHandle(Generic[Out]):
    """A child that `ctx.start` has started."""

    def __init__(self, callee: Callee, work: ChildWork, started: Entry) -> None:
        assert isinstance(started.record, ChildStarted)
        self.id = started.record.child_id
        self._callee = callee
        self._calls = callee.calls
        self._work = work
        self._key = started.header.key
        self._started = started.record

    def __repr__(self) -> str:
        return f"ChildHandle({self.id!r})"

    async def result(self) -> Out:
        """Its typed output, or else its answer. Raises `TaskFailed`."""
        calls, output = self._calls, self._callee.output

        async def look(step: Step) -> Entry:
            how = {"typed": bool(output), "alone": not calls.journal.has_branches}
            return await calls.host.calls.result(step.header, self._key, self._started, **how)

        entry = await calls.make("result", self.id, look, is_wait=True)
        ended = await calls.journal.expect(entry, ChildEnded)
        if ended.task is not None:
            raise self._callee.failure(ended.task, self._work)
        what = f"The result of the child {ended.name!r}"
        result: Out = await calls.read(output or typed(str), ended.result, what)
        return result

    async def cancel(self) -> None:
        """End it and its descendants at once, unless it has ended."""
        host = self._calls.host
        await self._calls.make(
            "cancel", self.id, lambda s: host.calls.cancel(s.header, self._started)
        )


async def start(
    callee: Callee, name: str, given: object, files: Files, *, detached: bool
) -> ChildHandle[Any]:
    calls, work = callee.calls, callee.work(given, files)

    async def create(step: Step) -> Entry:
        callee.check(work)
        if isinstance(callee.declared, Workflow):
            callee.declared.input_of(None, work.given)
        shown = calls.shown(name)
        return await calls.host.calls.start(
            step.header, shown, callee.name, work, detached=detached
        )

    entry = await calls.make("child", name, create, callee.name, *work)
    await calls.journal.expect(entry, ChildStarted)
    return ChildHandle(callee, work, entry)
