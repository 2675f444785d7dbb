"""A model's or a planner's tool call. `ToolCalls.run` is the work of its step.

The tool must be available, and its arguments valid. The call then goes through `Stages`, and its
result is fitted to what a model can take. A `tasks.*` call, or a background tool's, goes to the
host once it is approved.
"""

from functools import partial

from taskloom_contract.values import JsonObject, clean_text, clip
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
from taskloom_planner.tool_calls.arguments import CallingModel, decode, fitted, repair
from taskloom_planner.tool_calls.available_tools import AvailableTools
from taskloom_planner.tool_calls.effects import Effect
from taskloom_planner.tool_calls.overflow import fit
from taskloom_planner.tool_calls.stages import Stages
from taskloom_planner.tool_calls.state import CallRequest, CallState
from taskloom_planner.tools.definition import Tool
from taskloom_planner.tools.result import CallFailed
from taskloom_planner.tools.signature import Bound


class ToolCalls:
    def __init__(
        self,
        host: Host,
        agent: AgentSettings,
        tools: AvailableTools,
        guard: Guard,
        model: CallingModel,
        lists: ChildLists,
        stages: Stages,
    ) -> None:
        self._host = host
        self._agent = agent
        self._tools = tools
        self._guard = guard
        self._model = model
        self._lists = lists
        self._stages = stages

    async def run(self, request: CallRequest, order: CallOrder, step: Step) -> ToolFinished | Entry:
        """Whatever goes wrong in the stages becomes the call's error, and the task goes on."""
        tool, redactor = self._tools.find(request.name), self._guard.redactor
        name = tool.name if tool else clip(redactor.text(clean_text(request.name)), 64)
        call = CallState(step, request, redactor, name, self._guard.judges_results)
        outcome = await self._stages.perform(call, tool, partial(self._call, call, tool, order))
        if isinstance(outcome, Entry):
            return outcome
        limits, store = self._agent.tool_limits, self._host.artifacts
        return await fit(outcome, limits, store, keep_whole=request.made_by == "planner")

    async def _call(
        self, call: CallState, tool: Tool | TaskTool | None, order: CallOrder, effect: Effect
    ) -> ToolFinished | Entry:
        if tool is None:
            raise self._tools.unknown(call.name)
        call.args = decode(call.request.arguments)
        job = self._host.job
        if isinstance(tool, TaskTool) or (tool.background and job.may_spawn and not job.tool):
            return await self._delegate(call, tool, effect, order)
        bound = await self._check_and_approve(call, tool, effect)
        return await self._stages.run(call, tool, bound, effect)

    async def _check_and_approve(self, call: CallState, tool: Tool, effect: Effect) -> Bound:
        await repair(call, tool.spec, tool.signature.bind, self._model, tool.signature.keep_digits)
        args = call.args or {}
        if not call.request.confirmed:
            args = await self._approve(
                call.step, tool, args, acts=tool.has_effects or tool.background
            )
        call.args = args = await self._stages.with_edit(effect, tool, args)
        return tool.signature.bind(args)  # Rules and people may have changed the arguments.

    async def _approve(
        self, step: Step, tool: Tool | TaskTool, args: JsonObject, *, acts: bool
    ) -> JsonObject:
        rules = self._agent.confirmation
        if isinstance(tool, Tool) and tool.name in self._tools.declared:
            needs_a_yes = rules.requires(tool.name, tool.desc)
        else:
            needs_a_yes = rules.names(tool.name)
        scopes = tool.auth_scopes if isinstance(tool, Tool) else frozenset()
        return await self._stages.approve(
            step, tool.name, args, acts=acts, needs_a_yes=needs_a_yes, scopes=scopes
        )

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
        self._stages.hops.take(call.step)
        whole = call.request.made_by == "planner"
        known = self._lists.latest.get(call.step.header.identity) if whole else None
        note = self._stages.note_on(call)
        delegated = Delegated(asked, call.name, call.shown_args, whole, known, note)
        return await self._host.delegate(call.step.header, delegated)

    async def _task_call(self, call: CallState, tool: TaskTool) -> TaskCall:
        if tool.model is SpawnArguments and not self._host.job.may_spawn:
            said = "This task is at the greatest depth, so it can start no other. Do the work here."
            raise CallFailed("max_depth", said)
        await repair(call, tool.spec, tool.parse, self._model)
        acts = tool.name not in ("tasks.wait", "tasks.list", "tasks.get")
        call.args = await self._approve(call.step, tool, call.args or {}, acts=acts)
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
        args = await self._approve(step, tool, args, acts=True)
        tool.signature.bind(args)
        return spawn.model_copy(update={"tool": tool.name, "args": args})

    def _sendable(self, spawn: Spawn) -> Spawn:
        """What the host stores for the child: approved, redacted, and with its context."""
        whole = spawn.context_depth == "full" and not spawn.tool
        texts = {"query": spawn.query, "input": spawn.input, "args": spawn.args}
        texts["transcript"] = self._model.transcript() if whole else None
        redacted = {key: self._guard.redactor.value(value) for key, value in texts.items()}
        return spawn.model_copy(update={**redacted, "confirmed": spawn.tool is not None})
