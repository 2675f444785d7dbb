"""One tool call, from top to bottom. `ToolCalls.run` is the work of its step.

1. Resolve: if an earlier run of this call was cut off, ask a person whether to run it again.
2. Check: the tool must be available, and its arguments valid.
3. Approve: guardrails judge the call, and then a person or a callback confirms it.
4. Run: from the cache, or else under the tool's cap, and after its intent is committed.
5. Judge the result with guardrails, and fit it to what a model can take.
6. Return the record, which the journal commits.

A `tasks.*` call, or a background tool's, goes to the host after 3.
"""

from contextlib import AsyncExitStack

import structlog

from taskloom_contract.errors import TaskloomError
from taskloom_contract.resources import Failure
from taskloom_contract.values import JsonObject, clean_text, clip
from taskloom_planner import spans
from taskloom_planner.agent_settings import AgentSettings
from taskloom_planner.children.lists import ChildLists
from taskloom_planner.children.spawning import CallOrder, spawn_of
from taskloom_planner.children.tools import SpawnArguments, TaskTool
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.journal import parts
from taskloom_planner.journal.entries import Entry
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import ToolFinished
from taskloom_planner.journal.step import Step
from taskloom_planner.journal.task_calls import Delegated, Spawn, TaskCall
from taskloom_planner.tool_calls import approval
from taskloom_planner.tool_calls.arguments import decode, fitted, repair
from taskloom_planner.tool_calls.available_tools import AvailableTools
from taskloom_planner.tool_calls.cache import CachedResult
from taskloom_planner.tool_calls.effects import Effect
from taskloom_planner.tool_calls.execution import execute
from taskloom_planner.tool_calls.failures import CutOff, describe
from taskloom_planner.tool_calls.hop_budget import HopBudget
from taskloom_planner.tool_calls.isolation.pool import place_in_pool
from taskloom_planner.tool_calls.overflow import fit
from taskloom_planner.tool_calls.state import CallRequest, CallState
from taskloom_planner.tools.context import Paused
from taskloom_planner.tools.definition import Tool
from taskloom_planner.tools.result import CallFailed
from taskloom_planner.tools.signature import Bound
from taskloom_planner.turns.model import Model

log = structlog.get_logger()


class ToolCalls:
    def __init__(
        self,
        host: Host,
        agent: AgentSettings,
        tools: AvailableTools,
        guard: Guard,
        model: Model,
        lists: ChildLists,
    ) -> None:
        self._host = host
        self._agent = agent
        self._tools = tools
        self._guard = guard
        self._model = model
        self._lists = lists
        self._hops = HopBudget(host)

    async def run(self, request: CallRequest, order: CallOrder, step: Step) -> ToolFinished | Entry:
        """Whatever goes wrong in the stages becomes the call's error, and the task goes on."""
        tool, redactor = self._tools.find(request.name), self._guard.redactor
        name = tool.name if tool else clip(redactor.text(clean_text(request.name)), 64)
        call = CallState(step, request, redactor, name, self._guard.judges_results)
        effect = Effect(call)
        with spans.execute_tool(tool.name if tool else "unknown", step.key) as span:
            try:
                outcome = await self._stages(call, tool, effect, order)
            except Exception as error:
                outcome = call.failed(effect.qualify(_as_failure(error)))
            spans.note_result(span, outcome.record if isinstance(outcome, Entry) else outcome)
        if isinstance(outcome, Entry):
            return outcome
        if (trace := outcome.traceback) and not call.is_replayed:
            task_id = self._host.job.task_id
            log.error("tool.raised", task_id=task_id, step=str(step.key), tool=name, trace=trace)
        limits, store = self._agent.tool_limits, self._host.artifacts
        return await fit(outcome, limits, store, keep_whole=request.made_by == "planner")

    async def _stages(
        self, call: CallState, tool: Tool | TaskTool | None, effect: Effect, order: CallOrder
    ) -> ToolFinished | Entry:
        if held := self._guard.held(call.step, ToolFinished):
            return await self._judge(call, held)
        # This comes before policy and validation, so no release turns a doubt into "it never ran".
        await effect.resolve_earlier_run(
            idempotent=isinstance(tool, Tool) and tool.idempotent,
            expires_in_s=self._agent.confirmation.expires_in_s,
        )
        if tool is None:
            raise self._tools.unknown(call.name)
        call.args = decode(call.request.arguments)
        job = self._host.job
        if isinstance(tool, TaskTool) or (tool.background and job.may_spawn and not job.tool):
            return await self._delegate(call, tool, effect, order)
        bound = await self._check_and_approve(call, tool, effect)
        if earlier := self._host.earlier_run:
            asked = call.step.header, tool.name, call.shown_args or {}, tool.spec.input_schema
            if recorded := earlier.tool_result(*asked, has_effects=tool.has_effects):
                call.is_replayed = True
                return await self._judge(call, recorded)
        cache = CachedResult(self._host, call, tool, tool.cache_ttl_s) if tool.cache_ttl_s else None
        if (record := await cache.get() if cache else None) is None:
            record = await self._execute(call, tool, bound, effect)
        elif cap := tool.max_concurrent:
            await self._host.limits.forgo_permit(f"tool:{tool.name}", cap, call.step.key)
        record = await self._judge(call, record)
        if cache:
            await cache.put(record)
        return record

    async def _check_and_approve(self, call: CallState, tool: Tool, effect: Effect) -> Bound:
        await repair(call, tool.spec, tool.signature.bind, self._model, tool.signature.keep_digits)
        args = call.args or {}
        if not call.request.confirmed:
            acts = tool.has_effects or tool.background
            args = await self._approve(call.step, tool, args, effect=acts)
        if edit := effect.edit:
            args = await self._guarded(edit[0], tool, edit[1], effect=True)
        call.args = args
        return tool.signature.bind(args)  # Rules and people may have changed the arguments.

    async def _approve(
        self, step: Step, tool: Tool | TaskTool, args: JsonObject, *, effect: bool
    ) -> JsonObject:
        """The arguments to go on with."""
        args = await self._guarded(step, tool, args, effect=effect)
        rules, job = self._agent.confirmation, self._host.job
        if (decision := approval.earlier_decision(step)) is None:
            if isinstance(tool, Tool) and tool.name in self._tools.declared:
                required = rules.requires(tool.name, tool.desc)
            else:
                required = rules.names(tool.name)
            if not required:
                return args
            if self._host.earlier_run:  # Its results include the denials.
                await approval.assume_given(step, tool.name)
                return args
            redactor = self._guard.redactor
            decision = await approval.confirm(step, tool.name, args, rules, job, redactor)
        if not decision.approve:
            raise approval.denial(decision)
        if decision.args is None:
            return args
        edited = step.under(parts.CONFIRMATION)
        return await self._guarded(edited, tool, decision.args, effect=effect)

    async def _guarded(
        self, step: Step, tool: Tool | TaskTool, args: JsonObject, *, effect: bool
    ) -> JsonObject:
        checked = await self._guard.check_call(step, tool.name, args, effect=effect)
        if checked.refusal is not None:
            raise CallFailed("guardrail", f"A guardrail refused this call: {checked.refusal}")
        return checked.value

    async def _execute(
        self, call: CallState, tool: Tool, bound: Bound, effect: Effect
    ) -> ToolFinished:
        self._hops.take(call.step)
        try:
            async with AsyncExitStack() as held:
                if tool.max_concurrent:
                    cap = f"tool:{tool.name}", tool.max_concurrent
                    await held.enter_async_context(self._host.limits.permit(*cap, call.step.key))
                if tool.isolated:
                    await held.enter_async_context(place_in_pool(self._host.job.task_id))
                if tool.max_concurrent or tool.isolated:
                    await call.step.proceed()
                # Last, so that nothing can halt between the intent and the tool's own code.
                if tool.has_effects:
                    await held.enter_async_context(effect.intended(idempotent=tool.idempotent))
                output = await execute(self._host, call, tool, bound)
        except CutOff as crash:
            expires_in_s = self._agent.confirmation.expires_in_s
            await Effect(call).resolve_earlier_run(
                idempotent=False, expires_in_s=expires_in_s, cause=crash.message
            )
            raise
        except CallFailed as failure:
            return call.failed(effect.qualify(failure))
        except Paused as paused:
            await call.step.ask(paused.part, paused.question)
            raise
        return call.succeeded(output.result, output.images)

    async def _judge(self, call: CallState, record: ToolFinished) -> ToolFinished:
        checked = await self._guard.check_work(call.step, record)
        if checked.refusal is None:
            return checked.value
        said = f"The tool ran, but a guardrail withheld its result: {checked.refusal}"
        return checked.value.with_error(Failure(code="guardrail", message=call.redactor.text(said)))

    async def _delegate(
        self, call: CallState, tool: Tool | TaskTool, effect: Effect, order: CallOrder
    ) -> Entry:
        asked: TaskCall
        async with order.turn():
            if isinstance(tool, Tool):
                await self._check_and_approve(call, tool, effect)
                # The key serves an agent whose default is `replace`: a newer call supersedes.
                job = SpawnArguments(tool=tool.name, args=call.args, merge_key=tool.name)
                asked = self._sendable(spawn_of(job, self._agent))
            else:
                asked = await self._task_call(call, tool)
        self._hops.take(call.step)
        whole = call.request.made_by == "planner"
        known = self._lists.latest.get(call.step.header.identity) if whole else None
        delegated = Delegated(asked, call.name, call.shown_args, whole, known)
        return await self._host.delegate(call.step.header, delegated)

    async def _task_call(self, call: CallState, tool: TaskTool) -> TaskCall:
        if tool.model is SpawnArguments and not self._host.job.may_spawn:
            said = "This task is at the greatest depth, so it can start no other. Do the work here."
            raise CallFailed("max_depth", said)
        await repair(call, tool.spec, tool.parse, self._model)
        acts = tool.name not in ("tasks.wait", "tasks.list", "tasks.get")
        call.args = await self._approve(call.step, tool, call.args or {}, effect=acts)
        parsed = tool.parse(call.args)
        if not isinstance(parsed, SpawnArguments):
            return parsed
        spawn = spawn_of(parsed, self._agent)
        return self._sendable(await self._approve_job(call, spawn) if spawn.tool else spawn)

    async def _approve_job(self, call: CallState, spawn: Spawn) -> Spawn:
        """A tool job is checked as a direct call would be, so spawning is no way round that."""
        tool = self._tools.find(spawn.tool or "")
        if not isinstance(tool, Tool):
            raise self._tools.unknown(spawn.tool or "")
        written = (call.args or {}).get("args")  # `spawn.args` has only floats.
        args = fitted(written if isinstance(written, dict) else {}, tool)
        step = call.step.under(parts.SPAWNED_JOB)
        args = await self._approve(step, tool, args, effect=True)
        tool.signature.bind(args)
        return spawn.model_copy(update={"tool": tool.name, "args": args})

    def _sendable(self, spawn: Spawn) -> Spawn:
        """What the host stores for the child: approved, redacted, and with its context."""
        whole = spawn.context_depth == "full" and not spawn.tool
        texts = {"query": spawn.query, "args": spawn.args}
        texts["transcript"] = self._model.transcript() if whole else None
        redacted = {key: self._guard.redactor.value(value) for key, value in texts.items()}
        return spawn.model_copy(update={**redacted, "confirmed": spawn.tool is not None})


def _as_failure(error: Exception) -> CallFailed:
    if isinstance(error, CallFailed):
        return error
    if isinstance(error, TaskloomError):
        return CallFailed(error.code, error.message, error_class=type(error).__name__)
    return CallFailed("tool_error", describe(error), raised=error)
