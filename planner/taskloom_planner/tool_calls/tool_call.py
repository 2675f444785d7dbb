"""The stages of a tool call, in their order."""

from contextlib import AsyncExitStack
from typing import TYPE_CHECKING

import structlog

from taskloom_contract.errors import TaskloomError
from taskloom_contract.values import JsonObject, clean_text, clip
from taskloom_planner import spans
from taskloom_planner.agent import Agent
from taskloom_planner.children.spawning import CallOrder, spawn_of
from taskloom_planner.children.tools import SpawnArguments, TaskTool
from taskloom_planner.guardrails.guard import Guard, Producer
from taskloom_planner.journal.host import Entry, Host, Record
from taskloom_planner.journal.replay import Step
from taskloom_planner.journal.task_calls import Spawn, TaskCall
from taskloom_planner.tool_calls.approval import Clearance
from taskloom_planner.tool_calls.arguments import decode, repair
from taskloom_planner.tool_calls.available_tools import AvailableTools
from taskloom_planner.tool_calls.cache import CachedResult
from taskloom_planner.tool_calls.effects import Effect
from taskloom_planner.tool_calls.execution import describe, execute
from taskloom_planner.tool_calls.hop_budget import HopBudget
from taskloom_planner.tool_calls.overflow import fit
from taskloom_planner.tool_calls.state import CallRequest, CallState
from taskloom_planner.tools.context import Paused
from taskloom_planner.tools.definition import Tool
from taskloom_planner.tools.result import CallFailed
from taskloom_planner.tools.signature import Bound

if TYPE_CHECKING:
    from taskloom_planner.turns.model import Model

log = structlog.get_logger()


class Dispatch:
    def __init__(
        self, host: Host, agent: Agent, offer: AvailableTools, guard: Guard, model: "Model"
    ) -> None:
        self._host = host
        self._agent = agent
        self._tools = offer
        self._guard = guard
        self._model = model
        self._clearance = Clearance(host, guard, agent.confirmation)
        self._hops = HopBudget(host)

    async def perform(self, request: CallRequest, order: CallOrder, step: Step) -> Record | Entry:
        """A step's work. Whatever goes wrong in it becomes an error for the model."""
        tool = self._tools.find(request.name)
        redactor = self._guard.redactor
        name = tool.name if tool else clip(redactor.text(clean_text(request.name)), 64)
        call = CallState(step, request, redactor, name)
        effect = Effect(call)
        with spans.execute_tool(tool.name if tool else "unknown", step.key) as span:
            try:
                outcome = await self._route(call, tool, effect, order)
            except Exception as error:
                outcome = call.failed(effect.qualify(self._as_failure(error, call)))
            spans.note_result(span, outcome.data)
        if isinstance(outcome, Entry):
            return outcome
        return await fit(outcome, self._agent.tool_limits, self._host.artifacts)

    async def _route(
        self, call: CallState, tool: Tool | TaskTool | None, effect: Effect, order: CallOrder
    ) -> Record | Entry:
        if self._guard.holds(call.step):
            return await self._judged(call, _already_run)
        await effect.settle(
            idempotent=isinstance(tool, Tool) and tool.idempotent,
            expires_in_s=self._agent.confirmation.expires_in_s,
        )
        if tool is None:
            raise self._tools.unknown(call.name)
        call.args = decode(call.request.arguments)
        job = self._host.job
        if isinstance(tool, Tool) and not (tool.background and job.may_spawn and not job.tool):
            return await self._run(call, tool, await self._admit(call, tool, effect), effect)
        async with order.turn():
            asked = await self._task_call(call, tool, effect)
        self._hops.take(call.step)
        return await self._host.delegate(call.step.stamp, asked, call.shown())

    async def _admit(self, call: CallState, tool: Tool, effect: Effect) -> Bound:
        """Validate, and clear with guardrails and confirmation, which may change `call.args`."""
        await repair(call, tool.spec, tool.signature.bind, self._model)
        args = call.args or {}
        if not call.request.confirmed:
            args = await self._clear(call.step, tool, args, effect=tool.background)
        if edit := effect.edit:
            args = await self._clearance.clear_edit(
                call.step, edit[0], tool.name, edit[1], effect=True
            )
        call.args = args
        return tool.signature.bind(args)

    async def _clear(
        self, step: Step, tool: Tool | TaskTool, args: JsonObject, *, effect: bool
    ) -> JsonObject:
        rules = self._agent.confirmation
        if isinstance(tool, Tool) and tool.name in self._tools.declared:
            confirm = rules.requires(tool.name, tool.desc)
        else:
            confirm = rules.names(tool.name)
        effect = effect or (isinstance(tool, Tool) and tool.has_effects)
        return await self._clearance.clear(step, tool.name, args, effect=effect, confirm=confirm)

    async def _run(self, call: CallState, tool: Tool, bound: Bound, effect: Effect) -> Record:
        ttl_s = tool.cache_ttl_s
        cache = CachedResult(self._host, call, tool, ttl_s) if ttl_s else None

        async def produce() -> Record:
            if cache and (hit := await cache.get()):
                return hit
            self._hops.take(call.step)
            try:
                async with AsyncExitStack() as held:
                    if tool.max_concurrent:
                        permit = self._host.limits.permit(f"tool:{tool.name}", tool.max_concurrent)
                        await held.enter_async_context(permit)
                        await call.step.proceed()
                    # Last, so that nothing can halt between the intent and the tool's own code.
                    if tool.has_effects:
                        await held.enter_async_context(effect.intended(idempotent=tool.idempotent))
                    output = await execute(self._host, call, tool, bound)
            except CallFailed as failure:
                return call.failed(effect.qualify(failure))
            except Paused as paused:
                await call.step.ask(paused.part, paused.question)
                raise
            return call.succeeded(output.result, output.images)

        record = await self._judged(call, produce)
        if cache:
            await cache.put(record)
        return record

    async def _judged(self, call: CallState, produce: Producer) -> Record:
        checked = await self._guard.check_result(call.step, call.name, produce)
        if checked.feedback is None:
            return checked.record
        said = f"The tool ran, but a guardrail withheld its result: {checked.feedback}"
        refused = call.failed(CallFailed("guardrail", said)).data
        kept = {k: v for k, v in checked.record.data.items() if k not in ("result", "images")}
        error = {key: refused[key] for key in ("error", "error_class")}
        return Record(checked.record.type, kept | error, checked.record.usage)

    async def _task_call(self, call: CallState, tool: Tool | TaskTool, effect: Effect) -> TaskCall:
        if isinstance(tool, Tool):
            await self._admit(call, tool, effect)
            # The key serves an agent whose default is `replace`: a newer call supersedes.
            asked = SpawnArguments(tool=tool.name, args=call.args, merge_key=tool.name)
            return self._sendable(spawn_of(asked, self._agent))
        if tool.model is SpawnArguments and not self._host.job.may_spawn:
            said = "This task is at the greatest depth, so it can start no other. Do the work here."
            raise CallFailed("max_depth", said)
        await repair(call, tool.spec, tool.parse, self._model)
        acts = tool.name not in ("tasks.wait", "tasks.list", "tasks.get")
        call.args = await self._clear(call.step, tool, call.args or {}, effect=acts)
        parsed = tool.parse(call.args)
        if not isinstance(parsed, SpawnArguments):
            return parsed
        spawn = spawn_of(parsed, self._agent)
        return self._sendable(await self._cleared_job(call, spawn) if spawn.tool else spawn)

    async def _cleared_job(self, call: CallState, spawn: Spawn) -> Spawn:
        """A tool job meets all that a direct call would, so spawning is no way round it."""
        tool = self._tools.find(spawn.tool or "")
        if not isinstance(tool, Tool):
            raise self._tools.unknown(spawn.tool or "")
        tool.signature.bind(spawn.args or {})
        step = self._clearance.within(call.step, "job")
        args = await self._clear(step, tool, spawn.args or {}, effect=True)
        tool.signature.bind(args)
        return spawn.model_copy(update={"tool": tool.name, "args": args})

    def _sendable(self, spawn: Spawn) -> Spawn:
        """What the host stores for the child: cleared, redacted, and with its context."""
        whole = spawn.context_depth == "full" and not spawn.tool
        texts = {"query": spawn.query, "args": spawn.args}
        texts["transcript"] = self._model.transcript() if whole else None
        redacted = {key: self._guard.redactor.value(value) for key, value in texts.items()}
        return spawn.model_copy(update={**redacted, "confirmed": spawn.tool is not None})

    def _as_failure(self, error: Exception, call: CallState) -> CallFailed:
        if isinstance(error, CallFailed):
            return error
        if isinstance(error, TaskloomError):
            return CallFailed(error.code, error.message, error_class=type(error).__name__)
        trace = call.redactor.trace(error)
        log.error("tool.crashed", task_id=self._host.job.task_id, tool=call.name, trace=trace)
        return CallFailed("tool_error", describe(error), error_class=type(error).__name__)


async def _already_run() -> Record:
    raise AssertionError("the guard holds this call's record, and so does not ask for another")
