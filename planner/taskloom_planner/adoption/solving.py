"""One attempt at an adopted agent's task, from its query to its answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NoReturn

from taskloom_contract.errors import TaskloomError
from taskloom_contract.json_form.limits import NoJsonForm
from taskloom_contract.restrictions import ToolPolicy
from taskloom_contract.values import Json, clean_text, clip, plain
from taskloom_planner.adoption import side_calls
from taskloom_planner.adoption.definition import Adopted
from taskloom_planner.adoption.deps import Deps, fields_of
from taskloom_planner.adoption.model_steps import ModelSteps
from taskloom_planner.adoption.nested_paths import NestedPaths
from taskloom_planner.adoption.runs import Attempt, Run
from taskloom_planner.adoption.tool_steps import ToolSteps
from taskloom_planner.files.loading import FileLoader
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.inbox import Inbox
from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.halts import Failed, Halted
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.keys import SESSION
from taskloom_planner.journal.replay import Journal
from taskloom_planner.journal.step import Step
from taskloom_planner.messages import Message
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.threads import in_thread
from taskloom_planner.tool_calls.available_tools import AvailableTools
from taskloom_planner.tool_calls.failures import describe
from taskloom_planner.tool_calls.stages import Stages
from taskloom_planner.tool_calls.toolkit import Toolkit
from taskloom_planner.tools.artifacts import ToolArtifacts
from taskloom_planner.tools.task_context import TaskContext
from taskloom_planner.turns.final_answer import check_answer
from taskloom_planner.turns.model_call import MAX_TRIES
from taskloom_planner.turns.preamble import Preamble
from taskloom_planner.turns.side_calls import SideCalls
from taskloom_planner.turns.typed_output import as_text


@dataclass(frozen=True)
class Solving:
    host: Host
    journal: Journal
    guard: Guard
    agent: Adopted
    client: ModelClient
    built_in: AvailableTools
    tenant_policy: ToolPolicy | None

    async def solve(self, query: str, inbox: Inbox) -> tuple[str, Json]:
        """The answer and the typed output, as the output guardrails leave them."""
        attempt = await self._attempt(inbox)
        self.journal.expects_calls = lambda: any(attempt.unasked.values())
        try:
            return await self._converse(attempt, query)
        finally:
            attempt.guests.close()

    async def _converse(self, attempt: Attempt, query: str) -> tuple[str, Json]:
        adapter, run, history, refusals = self.agent.adapter, Run(attempt), None, 0
        news = [*await self._preamble(attempt.models), Message("user", query)]
        while True:
            try:
                async with run.entered():
                    ended = await adapter.converse(run, history, news)
            except adapter.bad_replies as error:
                await self._fail(run, "no_valid_answer", describe(error))
            except adapter.tripwires as error:
                said = f"One of the agent's own guardrails has stopped it: {describe(error)}"
                await self.journal.halt(Failed("guardrail", self.guard.redactor.text(said)))
            history = ended.history
            if news := await attempt.inbox.drain():
                continue
            checked = await check_answer(self.journal, self.guard, *_answer_of(ended.output))
            if checked.feedback is None:
                if not checked.text.strip():
                    await self._fail(run, "empty_answer", "it is empty")
                return checked.text, checked.output
            refusals += 1
            if refusals >= MAX_TRIES * (self.host.job.retries + 1):
                said = (
                    f"The agent gave no acceptable answer in {MAX_TRIES} tries. {checked.feedback}"
                )
                await self.journal.halt(Failed("no_valid_answer", said, "no_path"))
            news = [Message("user", checked.feedback)]

    async def _fail(self, run: Run, code: str, fault: str) -> NoReturn:
        fault = clip(self.guard.redactor.text(clean_text(fault)), 1000).rstrip(".")
        remedy = (
            "A retry asks the model again."
            if await run.refuse_reply(fault)
            else "Fork the task from an earlier turn."
        )
        said = f"The agent has given no valid answer: {fault}. {remedy}"
        await self.journal.halt(Failed(code, said, "no_path"))

    async def _attempt(self, inbox: Inbox) -> Attempt:
        host, journal, guard, agent = self.host, self.journal, self.guard, self.agent
        is_resumed = bool(host.earlier_run) or any(key.number is not None for key in host.entries)
        shared = (
            [host.resources, *fields_of(host.resources).values(), *agent.shared]
            if agent.deps
            else []
        )
        deps = Deps(await self._deps(), host.entries, shared)
        models = ModelSteps(host, agent.llm, self.client, guard)
        stages = Stages(host, agent.confirmation, guard)
        return Attempt(
            host,
            journal,
            guard,
            inbox,
            models,
            side_calls.SideCalls(host, journal, models),
            ToolSteps(host, agent, agent.declared, self.tenant_policy, guard, stages, deps),
            self.built_in,
            Toolkit(host, journal, agent, self.built_in, guard, models, stages),
            deps.value,
            agent.tool_limits.max_calls_per_reply,
            NestedPaths(host.entries),
            may_trace=not (is_resumed or self.client.is_scripted),
        )

    async def _deps(self) -> object:
        if self.agent.deps is None:
            return None
        ctx = TaskContext[object](
            self.host, ToolArtifacts(self.host.artifacts, self.guard.redactor)
        )
        try:
            return await in_thread(partial(self.agent.deps, ctx), "deps")
        except Exception:
            # `replay --check` has no secrets to build them from, and cannot follow the task.
            await Step(self.host, Header(SESSION)).proceed()
            raise

    async def _preamble(self, models: ModelSteps) -> Sequence[Message]:
        """The session's earlier turns, the briefing and the files."""
        host, agent, redactor = self.host, self.agent, self.guard.redactor
        side = SideCalls(models.retrier, redactor)
        preamble = Preamble(host, agent.short_term_memory, agent.llm, side, redactor)
        try:
            await preamble.prepare(Step(host, Header(SESSION)))
            messages = [message for group in preamble.groups for message in group.messages]
            return await FileLoader(host, self.guard).loaded(messages)
        except Halted as halted:
            await self.journal.halt(halted.halt)


def _answer_of(output: object) -> tuple[str, Json]:
    if isinstance(output, str):
        return clean_text(output), None
    try:
        value = plain(output)
    except NoJsonForm as error:
        raise TaskloomError(f"The agent's output is {error}.", code="invalid_output") from None
    return "" if value is None else as_text(value), value
