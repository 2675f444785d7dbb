"""What all of a workflow's calls share: each is a step of the journal that is found by its name."""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any, NoReturn

import structlog

from taskloom_contract.errors import ConfigError, TaskloomError
from taskloom_contract.values import Json
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal.calls import Wanted
from taskloom_planner.journal.entries import Entry
from taskloom_planner.journal.halts import Failed, Halted
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.keys import StepKind
from taskloom_planner.journal.records import Record
from taskloom_planner.journal.replay import Journal, Work
from taskloom_planner.journal.step import Step
from taskloom_planner.tools.waits import checked_name
from taskloom_planner.workflows.fingerprints import fingerprint
from taskloom_planner.workflows.typed import Misfit, Typed
from taskloom_planner.workflows.unawaited import Unawaited

log = structlog.get_logger()

MAX_CALLS = 50_000

current_step: ContextVar[str | None] = ContextVar("current_step", default=None)


class Calls:
    def __init__(self, host: Host, journal: Journal, redactor: Redactor) -> None:
        self.host = host
        self.journal = journal
        self.redactor = redactor
        self._made = 0
        self.unawaited = Unawaited()
        # Another task's step may have led to this attempt, in this process.
        current_step.set(None)

    async def make(
        self,
        kind: StepKind,
        name: str,
        work: Work,
        *inputs: object,
        function: object = None,
        is_wait: bool = False,
        undo: Callable[[Entry], Awaitable[None]] | None = None,
    ) -> Entry:
        checked_name(name)
        if outer := current_step.get():
            raise ConfigError(
                f"The call {name!r} is made inside the step {outer!r}, which a replay does not "
                "run. Make it in the workflow's own code.",
                code="planner_error",
            )
        await self.expect_awaited()
        self._made += 1
        if self._made > MAX_CALLS:
            said = (
                f"The workflow has made {MAX_CALLS:,} calls, which is the limit. Use `ctx.map`, "
                "or hand a part of the work to another workflow."
            )
            await self.journal.halt(Failed("too_many_calls", said))

        async def perform(step: Step) -> Record | Entry:
            current_step.set(name)
            try:
                return await work(step)
            except TaskloomError as error:  # Were the code to catch it, a replay could differ.
                raise Halted(
                    Failed(error.code, f"The call {name!r} failed. {error.message}")
                ) from None

        wanted = Wanted(kind, given=fingerprint(inputs, function), is_wait=is_wait, undo=undo)
        with self.journal.named(name, redact=self.redactor.text):
            return await self.journal.entry(wanted, perform)

    async def expect_awaited(self, *, of_all: bool = False) -> None:
        if (name := self.unawaited.first(of_all=of_all)) is not None:
            said = f"The call {name!r:.200} was never awaited. Add `await`, then retry the task."
            await self.journal.halt(Failed("planner_error", said))

    def shown(self, name: str) -> str:
        return self.redactor.text(name)

    def redacted(self, value: Json, whose: str) -> Json:
        if (safe := self.redactor.value(value)) != value:
            log.warning("workflow.redacted", task_id=self.host.job.task_id, call=whose)
        return safe

    async def read(self, kind: Typed, stored: Json, what: str) -> Any:
        try:
            return kind.restore(stored)
        except Misfit as misfit:
            await self.misfit(what, kind, str(misfit))

    async def misfit(self, what: str, kind: object, fault: str) -> NoReturn:
        said = (
            f"{what} does not fit its type, {kind}: {fault}. The value is kept. Change the type "
            "so that it fits, then retry the task."
        )
        await self.journal.halt(Failed("type_mismatch", said))
