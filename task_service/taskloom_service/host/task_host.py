"""One attempt's connection to the journal. Every write passes the fence."""

import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Generic, TypeVar

from pydantic_core import from_json

from taskloom_contract.traceparent import current_traceparent
from taskloom_contract.values import JsonObject
from taskloom_planner.journal import parts
from taskloom_planner.journal.earlier_run import EarlierRun
from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.halts import ForChildren, Halt, Halted, LeaseLost
from taskloom_planner.journal.host import Allowance, Awaited, Channel, Job, Question, SessionHistory
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import Record
from taskloom_planner.journal.task_calls import Delegated, WaitFor
from taskloom_planner.journal.workflow_calls import WorkflowCalls
from taskloom_planner.run import Answered
from taskloom_service.db import journal
from taskloom_service.db.database import retry_while_unavailable
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.states import State
from taskloom_service.db.store import Prefetch
from taskloom_service.db.unit import Unit
from taskloom_service.host import lingering, typed_secrets
from taskloom_service.host.artifacts import SessionArtifacts
from taskloom_service.host.cache import SharedCache
from taskloom_service.host.call_queue import FleetCallQueue
from taskloom_service.host.limits import FleetLimits, Slowdowns
from taskloom_service.host.memory import SessionMemory
from taskloom_service.host.news import hearing
from taskloom_service.host.spending import Holds, HostedSpending
from taskloom_service.host.streamed_text import StreamedText
from taskloom_service.host.workflow_calls import HostedCalls
from taskloom_service.lifecycle import (
    attempts,
    budgets,
    children,
    parking,
    questions,
    signals,
    waiting,
)
from taskloom_service.lifecycle.attempts import Claim
from taskloom_service.service import Service

T = TypeVar("T")


@dataclass(slots=True)
class _Written(Generic[T]):
    value: T
    seq: int
    allowance: Allowance
    revision: int
    llm_context: JsonObject | None


class TaskHost:
    def __init__(
        self, service: Service, claim: Claim, slowdowns: Slowdowns, claimed_at: float
    ) -> None:
        """`claimed_at` is the monotonic time from before the claim was sent."""
        self._service = service
        self._claim = claim
        self._slowdowns = slowdowns
        self._allowance = claim.allowance
        self._allowance_seq = 0
        self._revision = claim.revision
        self._confirmed_at = claimed_at
        self._notes: list[Record] = []
        self._holds = Holds()
        self._streamed = StreamedText(service.pubsub, claim.attempt)
        self._handing_back = False
        self.on_progress: Callable[[], None] | None = None
        """Called once, after the next whole step."""
        self.job: Job = claim.job
        self.entries: dict[StepKey, Entry] = {}
        self.llm_context = claim.llm_context
        self.tool_context: Mapping[str, object] = {}
        self.resources: object = None
        self.earlier_run: EarlierRun | None = None

    @property
    def allowance(self) -> Allowance:
        if self._handing_back and self._allowance.control is None:
            return replace(self._allowance, control="hand_back")
        return self._allowance

    # These are not cached: a reference cycle would leave the whole attempt to the collector.
    @property
    def artifacts(self) -> SessionArtifacts:
        return SessionArtifacts(self._service, self._claim, self.write)

    @property
    def memory(self) -> SessionHistory:
        return SessionMemory(self._service.store.db, self.job, self.write)

    @property
    def call_queue(self) -> FleetCallQueue:
        return FleetCallQueue(self._service, self.write, self.entries, self._holds)

    @property
    def spending(self) -> HostedSpending:
        return HostedSpending(
            self._service, self._claim, self._holds, lambda: self.allowance, self.write
        )

    @property
    def calls(self) -> WorkflowCalls:
        return HostedCalls(
            self._service.catalog, self._step, self.write, self._waiting, self.entries
        )

    @cached_property
    def cache(self) -> SharedCache:
        return SharedCache(self._service, self.job, self.tool_context)

    @cached_property
    def limits(self) -> FleetLimits:
        return FleetLimits(self._service, self._claim.attempt, self._slowdowns)

    def hand_back(self) -> None:
        """Leave this worker at the next step boundary."""
        self._handing_back = True

    async def load(self) -> None:
        """Read the journal for replay."""
        if self._claim.has_steps:
            read = partial(journal.entries, self._service.store.db, self.job.task_id)
            self.entries = await retry_while_unavailable(read)
            await typed_secrets.restore(
                self._service, self.job.task_id, self.entries, self.entries.values()
            )

    def close(self) -> None:
        """The attempt is over, and will book nothing more."""
        self._holds.close()

    async def confirm(self) -> None:
        # After a freeze, the task may long since be another worker's.
        if time.monotonic() - self._confirmed_at > self._service.settings.lease_s / 2:

            async def confirm(unit: Unit, task: TaskRow) -> None:
                """The fence is all that there is to do."""

            await self.write(confirm)

    async def commit(self, header: Header, record: Record) -> Entry:
        async def commit_step(unit: Unit, task: TaskRow) -> Entry:
            return await attempts.append(unit, task, record, header)

        if self._holds.open and (header.key.is_step or (record.usage and record.usage.model_calls)):
            self._holds.end(header.key.step, record.usage.cost_usd if record.usage else None)
        entry = await self._step(header, commit_step)
        self._streamed.forget(header.key)
        return entry

    def note(self, record: Record) -> None:
        self._notes.append(record)

    def stream(self, step: StepKey, channel: Channel, text: str) -> None:
        self._streamed.add(step, channel, text)

    def repeat_streamed_text(self) -> None:
        self._streamed.repeat()

    async def ask(self, header: Header, question: Question) -> None:
        async def ask(unit: Unit, task: TaskRow) -> Entry | None:
            return await questions.ask(unit, task, header, question)

        if answer := await self.write(ask, lock=True):
            await typed_secrets.restore(self._service, self.job.task_id, self.entries, [answer])

    async def wait(self, header: Header, awaited: Awaited) -> Entry:
        timer = self.entries.get(header.key.part(parts.WAIT_TIMEOUT.name))

        async def wait(unit: Unit, task: TaskRow) -> waiting.Look:
            return await waiting.look(unit, task, header, awaited, timer)

        timer, outcome = await self.write(wait, lock=awaited.reason == "signal")
        if timer:
            self.entries[timer.header.key] = timer
        if not isinstance(outcome, Entry):
            raise Halted(outcome)
        return self._keep(outcome)

    async def give_back(self, taken: Entry) -> None:
        async def give_back(unit: Unit, task: TaskRow) -> None:
            await signals.give_back(unit, task, taken)

        await self.write(give_back, lock=True)
        del self.entries[taken.header.key]

    async def read_inbox(self, header: Header, *, settled: bool, keep_empty: bool) -> Entry:
        async def read_inbox(unit: Unit, task: TaskRow) -> Entry:
            return await attempts.read_inbox(
                unit, task, header, settled=settled, keep_empty=keep_empty
            )

        step = partial(self._step, header, read_inbox, session=settled)
        return await (self._waiting(step) if settled else step())

    async def delegate(self, header: Header, call: Delegated) -> Entry:
        catalog, span = self._service.catalog, current_traceparent()

        async def delegate(unit: Unit, task: TaskRow) -> Entry:
            return await children.delegate(unit, task, catalog, header, call, span)

        step = partial(self._step, header, delegate, session=True)
        return await (self._waiting(step) if isinstance(call.call, WaitFor) else step())

    async def leave(self, outcome: Answered | list[Halt]) -> State:
        """End the attempt, and return the state in which it leaves the task."""

        async def finish(unit: Unit, task: TaskRow) -> State:
            assert isinstance(outcome, Answered)
            await attempts.finish(unit, task, outcome)
            return task.state

        async def park(unit: Unit, task: TaskRow) -> State:
            assert isinstance(outcome, list)
            await parking.park(unit, task, outcome)
            return task.state

        # Only its parent waits for a workflow's child, so the session's other tasks stay unread.
        action = finish if isinstance(outcome, Answered) else park
        return await self.write(action, session=not self._claim.is_called, lock=True)

    async def keep_streamed_text(self) -> None:
        if text := self._streamed.answer:
            keep = partial(attempts.keep_streamed_text, attempt=self._claim.attempt, text=text)
            await self._service.store.write(self._claim.attempt.session, keep, insist=True)

    async def write(
        self,
        action: Callable[[Unit, TaskRow], Awaitable[T]],
        *,
        session: bool = False,
        lock: bool = False,
        others: Sequence[str] = (),
    ) -> T:
        """Do `action` behind the fence, with the pending notes, and learn the task's allowance."""
        attempt, notes, self._notes = self._claim.attempt, self._notes, []
        holds, ended = self._holds, list(self._holds.ended)

        async def fenced(unit: Unit) -> _Written[T]:
            task = await attempts.own(unit, attempt)
            if task.last_seq < self._allowance_seq:
                raise LeaseLost  # A standby that lagged has taken over. Replay what it has.
            for note in notes:
                await budgets.charge(unit, task, note.usage, note.used_model)
                unit.log(task, note)
            if holds.open or (ended and task.reserved):
                await holds.store(unit, task, ended)
            value = await action(unit, task)
            changed = task.revision != self._revision
            context = from_json((await unit.cold(task))["llm_context"]) if changed else None
            allowance = await budgets.allowance(unit, task)
            return _Written(value, task.last_seq, allowance, task.revision, context)

        fenced.__name__ = action.__name__  # For the crash points.
        sent_at = time.monotonic()
        prefetch = Prefetch((attempt.task_id, *self._claim.payers, *others), (), session, lock)
        holds.writes += 1
        try:
            written = await self._service.store.write(
                attempt.session, fenced, prefetch, insist=True
            )
        finally:
            holds.writes -= 1
        holds.released(ended)
        self._confirmed_at = max(self._confirmed_at, sent_at)
        if written.seq >= self._allowance_seq:  # Parallel steps may return out of order.
            self._allowance, self._allowance_seq = written.allowance, written.seq
            if written.llm_context is not None:
                self.llm_context, self._revision = written.llm_context, written.revision
        return written.value

    async def _waiting(
        self, step: Callable[[], Awaitable[Entry]], called: ForChildren | None = None
    ) -> Entry:
        """A step that may halt for children, or else for the child that a workflow has `called`."""
        if self._claim.attempt.number < lingering.FROM_ATTEMPT:
            return await step()

        async def look(halt: ForChildren) -> lingering.Verdict:
            async def judge(unit: Unit, task: TaskRow) -> lingering.Verdict:
                return await lingering.judge(unit, task, halt)

            return "leave" if self._handing_back else await self.write(judge, session=True)

        async with hearing(self._service.pubsub, self.job.task_id) as news:
            return await lingering.linger(step, look, news, len(self.entries), called)

    async def _step(
        self,
        header: Header,
        action: Callable[[Unit, TaskRow], Awaitable[Entry]],
        *,
        session: bool = False,
        lock: bool = False,
        others: Sequence[str] = (),
    ) -> Entry:
        async def once(unit: Unit, task: TaskRow) -> Entry:
            if unit.repeat and (found := await journal.entry(unit, task.id, header.key)):
                return found
            return await action(unit, task)

        once.__name__ = action.__name__
        return self._keep(await self.write(once, session=session, lock=lock, others=others))

    def _keep(self, entry: Entry) -> Entry:
        self.entries[entry.header.key] = entry
        if self.on_progress and entry.header.key.is_step:
            progressed, self.on_progress = self.on_progress, None
            progressed()
        return entry
