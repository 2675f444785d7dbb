"""How a planner calls tools. Each call is one step, under policy, approvals and budgets."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Self

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.values import JsonObject, plain
from taskloom_planner.agent import Agent
from taskloom_planner.catalog import Catalog
from taskloom_planner.children.outcomes import fit_outcomes
from taskloom_planner.children.spawning import CallOrder
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.journal.halts import Halted
from taskloom_planner.journal.host import Entry, Host, Record
from taskloom_planner.journal.replay import Journal, Step, Work
from taskloom_planner.messages import ToolCall, ToolSpec
from taskloom_planner.strategies.interface import PlannerResult
from taskloom_planner.tool_calls.arguments import ArgumentFailures
from taskloom_planner.tool_calls.available_tools import AvailableTools, list_sources
from taskloom_planner.tool_calls.state import CallRequest, result_of
from taskloom_planner.tool_calls.tool_call import Dispatch
from taskloom_planner.tools.result import ToolResult

if TYPE_CHECKING:
    from taskloom_planner.turns.model import Model

_SURPLUS = "surplus"


class Toolkit:
    """A call that fails does not raise: its `ToolResult` has an `error`."""

    def __init__(
        self, host: Host, journal: Journal, agent: Agent, offer: AvailableTools, dispatch: Dispatch
    ) -> None:
        self._job = host.job
        self._journal = journal
        self._limits = agent.tool_limits
        self._tools = offer
        self._dispatch = dispatch
        self._failures = ArgumentFailures(self._limits.max_arg_failures)
        self._replays_through = max((entry.seq for entry in host.entries.values()), default=-1)

    @classmethod
    async def open(
        cls,
        host: Host,
        journal: Journal,
        catalog: Catalog,
        agent: Agent,
        guard: Guard,
        model: "Model",
    ) -> Self:
        try:
            listed = await list_sources(host, agent)
        except Halted as halted:
            await journal.halt(halted.halt)
        offer = AvailableTools(host, catalog, agent, listed)
        return cls(host, journal, agent, offer, Dispatch(host, agent, offer, guard, model))

    def list_tools(self) -> Sequence[ToolSpec]:
        """The tools that this task may use. `artifacts.read` joins them when a result is cut."""
        return self._tools.specs

    async def execute_tool(
        self, name: str, arguments: Mapping[str, object] | None = None
    ) -> ToolResult:
        """Call one tool."""
        try:
            text = json.dumps(plain({} if arguments is None else arguments))
        except ValueError as error:
            raise InvalidRequest(f"The arguments for {name!r} are {error}.") from None
        [result] = await self._execute([CallRequest(name, text)])
        return result

    async def execute_calls(self, calls: Sequence[ToolCall]) -> list[ToolResult]:
        """Run the calls of a model's reply side by side. Each gets a result, in their order."""
        allowed = calls[: self._allowance(len(calls))]
        requests = [CallRequest(call.name, call.arguments, from_model=True) for call in allowed]
        return await self._execute(requests, surplus=len(calls) - len(allowed))

    async def run_job(self) -> PlannerResult:
        """The whole of a task that is one tool call and no model."""
        job = self._job
        request = CallRequest(job.tool or "", json.dumps(job.args or {}), confirmed=job.confirmed)
        [entry] = await self._steps([request])
        result = result_of(entry.data)
        if result.error:
            return PlannerResult(finish_reason="error", error=result.error.message)
        is_text = isinstance(result.data, str) and result.data.strip()
        answer = result.finish or (result.data if is_text else result.to_text())
        return PlannerResult(answer=answer, output=result.data)

    def _allowance(self, calls: int) -> int:
        """How many of a reply's calls run: as many as before, if an earlier run has met it."""
        limit = self._limits.max_calls_per_reply
        begun = self._journal.upcoming("tool", calls)
        if _SURPLUS in begun:
            return begun.index(_SURPLUS)
        return calls if any(begun[limit:]) else limit

    async def _execute(self, requests: Sequence[CallRequest], surplus: int = 0) -> list[ToolResult]:
        entries = await self._steps(requests, surplus)
        finished = [entry.data for entry in entries]
        failed = self._failures.count(finished)
        # A replay must get past old failures: after a retry, in a fork, or under a lower limit.
        if failed and any(entry.seq > self._replays_through for entry in entries):
            await self._journal.halt(failed)
        if any("spilled" in data for data in finished):
            self._tools.list_reader()
        results = [result_of(fit_outcomes(data, self._limits.clamp_chars)) for data in finished]
        return results + results[-1:] * (surplus - 1)

    async def _steps(self, requests: Sequence[CallRequest], surplus: int = 0) -> list[Entry]:
        order = CallOrder()
        works: list[tuple[Work, str]] = [
            (partial(self._dispatch.perform, request, order), request.identity)
            for request in requests
        ]
        if surplus:  # However many there are, they cost one step.
            works.append((partial(self._refuse, surplus), _SURPLUS))
        return await self._journal.steps("tool", works)

    async def _refuse(self, surplus: int, _: Step) -> Record:
        limit = self._limits.max_calls_per_reply
        message = f"Not run: a reply may have at most {limit} tool calls."
        error: JsonObject = {"code": "too_many_calls", "message": message}
        data: JsonObject = {"tool": None, "count": surplus, "error": error}
        return Record("tool.refused", data | {"error_class": "too_many_calls"})
