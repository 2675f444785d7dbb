"""How a planner calls tools. Each call is one step, under policy, approvals and budgets."""

import json
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.resources import Failure
from taskloom_contract.values import Json, plain
from taskloom_planner.agent_settings import AgentSettings
from taskloom_planner.children.lists import ChildLists
from taskloom_planner.children.outcomes import shortened
from taskloom_planner.children.spawning import CallOrder
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.journal.calls import Wanted
from taskloom_planner.journal.entries import Entry
from taskloom_planner.journal.halts import Halted
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import ToolFinished, ToolRefused
from taskloom_planner.journal.replay import Journal, Work
from taskloom_planner.journal.step import Step
from taskloom_planner.messages import ToolCall, ToolSpec
from taskloom_planner.tool_calls.arguments import ArgumentFailures, CallingModel
from taskloom_planner.tool_calls.available_tools import AvailableTools
from taskloom_planner.tool_calls.first_release import recorded_request
from taskloom_planner.tool_calls.output import images_of
from taskloom_planner.tool_calls.stages import Stages
from taskloom_planner.tool_calls.state import CallRequest
from taskloom_planner.tool_calls.tool_call import ToolCalls
from taskloom_planner.tools.result import LongToolResult, ToolResult

_SURPLUS = "surplus"


class Toolkit:
    """A call that fails does not raise: its `ToolResult` has an `error`."""

    def __init__(
        self,
        host: Host,
        journal: Journal,
        agent: AgentSettings,
        tools: AvailableTools,
        guard: Guard,
        model: CallingModel,
        stages: Stages,
    ) -> None:
        self._host = host
        self._job = host.job
        self._journal = journal
        self._limits = agent.tool_limits
        self._tools = tools
        self._lists = ChildLists(host.entries)
        self._calls = ToolCalls(host, agent, tools, guard, model, self._lists, stages)
        self._failures = ArgumentFailures(self._limits.max_arg_failures)
        self._replays_through = max((entry.seq for entry in host.entries.values()), default=-1)
        self._recorded = {entry.header.identity for entry in host.entries.values()} - {""}

    def list_tools(self) -> Sequence[ToolSpec]:
        """The tools that this task may use. `artifacts.read` joins them when a result is cut."""
        return self._tools.specs

    async def execute_tool(
        self, name: str, arguments: Mapping[str, object] | None = None
    ) -> ToolResult:
        """Call one tool."""
        [result] = await self._execute(
            [self._request(name, {} if arguments is None else arguments)]
        )
        return result

    async def execute_calls(self, calls: Sequence[ToolCall]) -> list[ToolResult]:
        """Run the calls of a model's reply side by side. Each gets a result, in their order."""
        allowed = calls[: self._how_many_run(len(calls))]
        requests = [CallRequest(call.name, call.arguments, "model") for call in allowed]
        return await self._execute(requests, surplus=len(calls) - len(allowed))

    async def run_job(self) -> ToolResult:
        """The only step of a task that is one tool call and no model."""
        job = self._job
        request = CallRequest(job.tool or "", json.dumps(job.args or {}), "job", job.confirmed)
        [entry] = await self._steps([request])
        return await self._result(await self._journal.expect(entry, ToolFinished))

    def _request(self, name: str, arguments: object) -> CallRequest:
        try:
            request = CallRequest(name, json.dumps(plain(arguments)), "planner")
        except ValueError as error:
            if self._recorded and (earlier := recorded_request(name, arguments, self._recorded)):
                return earlier
            raise InvalidRequest(f"The arguments for {name!r} are {error}.") from None
        if not self._recorded or request.identity in self._recorded:
            return request
        return recorded_request(name, arguments, self._recorded) or request

    def _how_many_run(self, calls: int) -> int:
        """Of a reply's calls: as many as before, if an earlier attempt has met that reply."""
        limit = self._limits.max_calls_per_reply
        begun = self._journal.upcoming("tool", calls)
        if _SURPLUS in begun:
            return begun.index(_SURPLUS)
        return calls if any(begun[limit:]) else limit

    async def _execute(self, requests: Sequence[CallRequest], surplus: int = 0) -> list[ToolResult]:
        entries = await self._steps(requests, surplus)
        finished = [await self._journal.expect(e, ToolFinished) for e in entries[: len(requests)]]
        failed = self._failures.count(finished)
        # A replay must get past old failures: after a retry, in a fork, or under a lower limit.
        if failed and any(entry.seq > self._replays_through for entry in entries):
            await self._journal.halt(failed)
        if any(call.spilled for call in finished):
            self._tools.list_reader()
        for at, call in enumerate(finished):
            if call.tool == "tasks.wait" and requests[at].made_by == "planner" and not call.error:
                finished[at] = call.changed(result=await self._all_children(entries[at]))
        results = [await self._result(call) for call in finished]
        if surplus:
            refused = await self._journal.expect(entries[-1], ToolRefused)
            results += [ToolResult(error=refused.error)] * surplus
        return results

    async def _all_children(self, wait: Entry) -> Json:
        try:
            return self._lists.whole(wait)
        except Halted as halted:
            await self._journal.halt(halted.halt)

    async def _steps(self, requests: Sequence[CallRequest], surplus: int = 0) -> list[Entry]:
        order = CallOrder()
        asked: list[tuple[Wanted, Work]] = [
            (Wanted("tool", request.identity), partial(self._calls.run, request, order))
            for request in requests
        ]
        if surplus:  # However many there are, they cost one step.
            asked.append((Wanted("tool", _SURPLUS), partial(self._refuse, surplus)))
        return await self._journal.steps(asked)

    async def _refuse(self, surplus: int, _: Step) -> ToolRefused:
        limit = self._limits.max_calls_per_reply
        message = f"Not run: a reply may have at most {limit} tool calls."
        error = Failure(code="too_many_calls", message=message)
        return ToolRefused(tool=None, count=surplus, error=error, error_class=error.code)

    async def _result(self, call: ToolFinished) -> ToolResult:
        result = await self._without_note(call)
        return replace(result, note=call.note) if call.note else result

    async def _without_note(self, call: ToolFinished) -> ToolResult:
        """Always from the record, so that a replay gives the same."""
        if call.error:
            return ToolResult(error=call.error)
        with self._journal.in_order() if call.image_ids else nullcontext():
            images, files = await images_of(call, self._host), call.files
        if call.has("whole_result"):
            return LongToolResult(call.whole_result, images, shortened=call.result, files=files)
        if (short := shortened(call, self._limits.clamp_chars)) is not None:
            return LongToolResult(call.result, images, shortened=short, files=files)
        return ToolResult(call.result, images, files=files)
