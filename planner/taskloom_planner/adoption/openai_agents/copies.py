"""Copies of an agent and of those that it hands off to."""

import copy
from dataclasses import replace
from typing import Any

from agents import Agent, FunctionTool, Handoff, Model, RunContextWrapper, Tool

from taskloom_planner.adoption.openai_agents import servers, tool_calls
from taskloom_planner.adoption.openai_agents.model_calls import stepped
from taskloom_planner.adoption.openai_agents.survey import check_tool

_ORIGINAL = "_taskloom_original"


class Copies:
    def __init__(self) -> None:
        self._agents: dict[int, Agent[Any]] = {}
        self._tools: dict[int, tuple[Tool, Tool]] = {}

    def of(self, agent: Agent[Any]) -> Agent[Any]:
        agent = vars(agent).get(_ORIGINAL, agent)
        if id(agent) in self._agents:
            return self._agents[id(agent)]
        made: Agent[Any] = copy.copy(agent)
        self._agents[id(agent)] = made

        async def get_all_tools(run_context: RunContextWrapper[Any]) -> list[Tool]:
            async with servers.connected(made.mcp_servers):
                tools = await type(agent).get_all_tools(made, run_context)
            return [*map(self._tool, tools), *tool_calls.built_in()]

        vars(made).update({_ORIGINAL: agent, "get_all_tools": get_all_tools})
        if isinstance(agent.model, Model):
            made.model = stepped(agent.model)
        made.handoffs = [self._handoff(each) for each in agent.handoffs]
        # Beside the first turn, their own model calls would have no fixed place in the journal.
        made.input_guardrails = [replace(g, run_in_parallel=False) for g in agent.input_guardrails]
        return made

    def _handoff(self, given: Agent[Any] | Handoff[Any, Any]) -> Agent[Any] | Handoff[Any, Any]:
        if isinstance(given, Agent):
            return self.of(given)

        async def hand_off(context: RunContextWrapper[Any], arguments: str) -> Agent[Any]:
            return self.of(await given.on_invoke_handoff(context, arguments))

        made = copy.copy(given)
        made.on_invoke_handoff = hand_off
        return made

    def _tool(self, tool: Tool) -> Tool:
        if id(tool) not in self._tools:
            check_tool(tool)
            made = tool_calls.stepped(tool) if isinstance(tool, FunctionTool) else tool
            self._tools[id(tool)] = tool, made
        return self._tools[id(tool)][1]
