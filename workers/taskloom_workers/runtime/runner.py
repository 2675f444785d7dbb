"""Running admitted tasks on one event loop. Celery brings the messages, and is not known here."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, TypeAlias

import structlog

from taskloom_contract.errors import TaskloomError
from taskloom_contract.resources import Status
from taskloom_planner import spans
from taskloom_planner.journal import parts, records
from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.halts import Failed, ForTime, Halt, Interrupted, LeaseLost
from taskloom_planner.journal.keys import AGENT
from taskloom_planner.journal.step import Step
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.run import Answered
from taskloom_planner.run import run as run_planner
from taskloom_planner.thread_pool import current_task_id
from taskloom_planner.tool_calls.isolation.pool import close_processes
from taskloom_service.batches.poller import BatchPoller
from taskloom_service.bulk import running as bulk
from taskloom_service.db.rows import SessionKey
from taskloom_service.db.schema import CLAIM_PREFIX
from taskloom_service.db.states import status_of
from taskloom_service.db.store import Prefetch
from taskloom_service.erasure import erasing
from taskloom_service.host.limits import Slowdowns
from taskloom_service.host.task_host import TaskHost
from taskloom_service.ids import new_id
from taskloom_service.lifecycle import attempts
from taskloom_service.lifecycle.attempts import Claim
from taskloom_service.outbox.sender import OutboxSender, Sender
from taskloom_service.pubsub import bus
from taskloom_service.reads.workers import Worker, tasks_held_by
from taskloom_service.schedules.ticks import fire_due
from taskloom_service.scheduling.retention import Retention
from taskloom_service.service import Service
from taskloom_service.spending.sums import Summing
from taskloom_service.spending.waiters import CapWaiters
from taskloom_workers.runtime.garbage import Garbage
from taskloom_workers.runtime.heartbeat import Heartbeat
from taskloom_workers.runtime.lifespan import Lifespan, opened_resources
from taskloom_workers.runtime.suspects import Suspects
from taskloom_workers.runtime.sweeper import Chore, Sweeper
from taskloom_workers.runtime.tool_context import ToolContextProvider, build_tool_context

log = structlog.get_logger()

# During a rolling deploy, a task may first reach a worker that does not have its agent yet.
_WAITS_FOR_AN_UNKNOWN_AGENT = 2

NewHost: TypeAlias = Callable[[Service, Claim, Slowdowns, float], TaskHost]


@dataclass(frozen=True)
class Outcome:
    """`duplicate`: the task was not there to claim. `interrupted`: it was taken away."""

    status: Status | Literal["duplicate", "interrupted"]
    failure: Failed | None = None

    @property
    def error(self) -> str | None:
        return f"{self.failure.code}: {self.failure.message}" if self.failure else None


@dataclass
class _Run:
    task_id: str
    began: float = field(default_factory=time.monotonic)
    attempt: int = 0
    host: TaskHost | None = None
    planning: "asyncio.Task[Answered | list[Halt]] | None" = None
    revoked_attempts: set[int] = field(default_factory=set)
    abandoned: bool = False


class Runner:
    def __init__(
        self,
        service: Service,
        *,
        name: str,
        queues: Sequence[str],
        slots: int,
        client: ModelClient | None = None,
        tool_context: ToolContextProvider | None = None,
        lifespan: Lifespan | None = None,
        to_celery: Sender | None = None,
        new_host: NewHost = TaskHost,
    ) -> None:
        self.service = service
        self.worker = Worker(new_id(), name, queues, slots)
        self._client = client or ModelClient()
        self._tool_context = tool_context
        self._lifespan = lifespan
        self._new_host = new_host
        self._resources: object = None
        self.heartbeat = Heartbeat(service.settings, self.worker)
        self._slowdowns = Slowdowns()
        self._outbox = OutboxSender(service.store.db, service.pubsub, service.settings, to_celery)
        self._batches = BatchPoller(service, self._client)
        self._suspects = Suspects(service.store)
        self._claims = itertools.count()
        self._runs: dict[str, _Run] = {}
        self._idle = asyncio.Event()
        self.draining = False
        self.may_claim = asyncio.Event()
        """`taskloom dev` clears it while newer code loads."""
        self.may_claim.set()

    @asynccontextmanager
    async def serving(self) -> AsyncIterator["Runner"]:
        """Join the fleet and sweep. Leaving hands nothing back: `drain` does."""
        async with AsyncExitStack() as stack:
            self._resources = await stack.enter_async_context(opened_resources(self._lifespan))
            stack.push_async_callback(self._close_clients)
            listening = self.service.pubsub.listening
            await stack.enter_async_context(listening(bus.INTERRUPTED, self._interrupt))
            await stack.enter_async_context(listening(bus.SLOWED, self._slowdowns.on_slowed))
            await stack.enter_async_context(listening(bus.REPEAT_TEXT, self._repeat_text))
            await self.heartbeat.start()
            stack.push_async_callback(self.heartbeat.stop)
            await stack.enter_async_context(self._outbox.running())
            await stack.enter_async_context(self._batches.running())
            chores: list[Chore] = [
                self._batches.look,
                self._outbox.look,
                partial(fire_due, self.service),
                Retention(self.service.store.db, self.service.settings, self.service.files),
                self._reconcile,
                Garbage(),
                self.service.permits.sweep,
                self.service.shares.give_back,
                CapWaiters(self.service.store, self.service.caps),
                Summing(self.service.store.db),
                partial(bulk.carry_on, self.service),
                partial(erasing.carry_on, self.service),
                partial(self._slowdowns.refresh, self.service.store.db),
            ]
            await stack.enter_async_context(Sweeper(self.service, self.heartbeat, chores).running())
            yield self

    async def run(self, task_id: str, session: SessionKey) -> Outcome:
        """Claim the task, and take it as far as it can go now."""
        token = f"{CLAIM_PREFIX} {self.worker.id}:{next(self._claims)}"
        run = self._runs[token] = _Run(task_id)
        try:
            await self.may_claim.wait()
            take = partial(
                attempts.claim,
                task_id=task_id,
                worker_id=self.worker.id,
                token=token,
                version=self.service.catalog.version,
            )
            prefetch = Prefetch([task_id], cold=[task_id])
            claim = await self.service.store.write(session, take, prefetch, insist=True)
            if claim == "waiting":
                self._suspects.turned_away(task_id, session)
            if isinstance(claim, str):
                return Outcome(claim)
            with spans.invoke_agent(claim.job, claim.attempt.number, claim.traceparent) as span:
                outcome = await self._attempt(run, claim)
                spans.note_outcome(span, outcome.status)
                if outcome.status == "failed":
                    spans.note_error(span, outcome.failure.code if outcome.failure else "error")
                return outcome
        finally:
            del self._runs[token]
            if not self._runs:
                self._idle.set()

    async def drain(self, patience_s: float) -> None:
        """Hand every task back at its next step boundary. Steps that take longer are cut off."""
        self.draining = True
        self.may_claim.set()
        self.heartbeat.offer(0)
        for run in self._runs.values():
            if run.host:
                run.host.hand_back()
        await asyncio.gather(self._until_idle(patience_s), self._batches.close(min(patience_s, 5)))
        for run in self._runs.values():
            run.abandoned = True
            if run.planning:
                run.planning.cancel()
        await self._until_idle(5)

    async def _attempt(self, run: _Run, claim: Claim) -> Outcome:
        host = run.host = self._new_host(self.service, claim, self._slowdowns, run.began)
        if claim.suspect:
            self._suspects.started()
            host.on_progress = self._suspects.cleared
        run.attempt = claim.attempt.number
        try:
            if run.attempt in run.revoked_attempts:
                raise LeaseLost
            outcome = await self._plan_until_interrupted(run, host, claim)
            try:
                state = await host.leave(outcome)
            except Exception as error:
                outcome = [_internal_error(run, error)]
                state = await host.leave(outcome)
        except LeaseLost:
            await host.keep_streamed_text()
            return Outcome("interrupted")
        finally:
            host.close()
            if host.on_progress:
                host.on_progress()
        halts = outcome if isinstance(outcome, list) else []
        return Outcome(status_of(state), next((h for h in halts if isinstance(h, Failed)), None))

    async def _plan_until_interrupted(
        self, run: _Run, host: TaskHost, claim: Claim
    ) -> Answered | list[Halt]:
        if self.draining:
            return [Interrupted("hand_back")]
        run.planning = asyncio.create_task(
            self._plan(host, claim), name=f"planner of {run.task_id}"
        )
        try:
            return await run.planning
        except asyncio.CancelledError:
            if (me := asyncio.current_task()) and me.cancelling():
                raise
            if run.abandoned:
                return [Interrupted("hand_back")]
            if run.attempt in run.revoked_attempts:
                raise LeaseLost from None
            return [Failed("planner_error", "The planner raised CancelledError.")]
        except Exception as error:
            return [_internal_error(run, error)]

    async def _plan(self, host: TaskHost, claim: Claim) -> Answered | list[Halt]:
        service = self.service
        current_task_id.set(claim.job.task_id)
        try:
            await host.load()
            service.catalog.agent(claim.job.agent)
            host.resources = self._resources
            host.tool_context = await build_tool_context(
                claim, service.vault, self._tool_context, self._resources
            )
        except TaskloomError as error:
            for wait in range(_WAITS_FOR_AN_UNKNOWN_AGENT * (error.code == "unknown_agent")):
                step, part = Step(host, Header(AGENT)), parts.unknown_agent(claim.job.retries, wait)
                if step.recorded(part) is None:
                    await step.record(part, records.AgentUnknown())
                    return [ForTime(service.settings.lease_s, error.code)]
            return [Failed(error.code, error.message)]
        return await run_planner(host, service.catalog, self._client)

    def _interrupt(self, item: tuple[str, int]) -> None:
        task_id, attempt = item
        for run in self._runs.values():
            if run.task_id == task_id:
                run.revoked_attempts.add(attempt)
                if run.planning and run.attempt == attempt:
                    run.planning.cancel()

    def _repeat_text(self, task_id: str) -> None:
        for run in self._runs.values():
            if run.task_id == task_id and run.host:
                run.host.repeat_streamed_text()

    async def _reconcile(self) -> None:
        """Make up for lost wake-ups, and for runs that ended without a word to the database."""
        began = {token: run for token, run in self._runs.items() if run.planning}
        store = self.service.store
        held = await tasks_held_by(store.db, self.worker.id)
        for token in began.keys() - {task.claim for task in held}:
            self._interrupt((began[token].task_id, began[token].attempt))
        for task in held:
            if task.claim not in self._runs:
                recover = partial(attempts.recover, task_id=task.id, attempt=task.attempt)
                await store.write(task.session, recover)

    async def _until_idle(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._runs:
                    self._idle.clear()
                    await self._idle.wait()

    async def _close_clients(self) -> None:
        await close_processes()
        await self._client.aclose()
        for agent in self.service.catalog.with_models:
            await agent.aclose()


def _internal_error(run: _Run, error: Exception) -> Failed:
    log.error("run.crashed", task_id=run.task_id, exc_info=error)
    return Failed(
        "internal_error",
        f"Taskloom met a {type(error).__name__}; the worker's log has the details. Retry the task.",
    )
