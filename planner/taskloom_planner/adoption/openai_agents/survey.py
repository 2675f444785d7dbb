"""What an agent has, with those that it hands off to or uses as tools."""

from typing import Any

import agents
from agents import Agent, AgentOutputSchema, AgentOutputSchemaBase, FunctionTool, Handoff
from agents.models import get_default_model

from taskloom_contract.errors import ConfigError
from taskloom_planner.adoption.adapter import Survey
from taskloom_planner.adoption.openai_agents.model_calls import name_of
from taskloom_planner.adoption.references import add_new, referenced

_RUN_BY_THE_SDK = (
    agents.ApplyPatchTool,
    agents.ComputerTool,
    agents.CustomTool,
    agents.LocalShellTool,
    agents.ShellTool,
)


def survey_of(agent: Agent[Any]) -> Survey:
    survey = Survey(model=name_of(agent.model or get_default_model()))
    reached, answering = [agent], [agent]
    for each in answering:
        add_new(answering, [target for handoff in each.handoffs for target in _targets(handoff)])
    first, *others = map(_output_of, answering)
    survey.output = first if all(other == first for other in others) else Any
    for each in reached:
        add_new(reached, _read(each, survey))
    return survey


def check_tool(tool: object) -> None:
    if isinstance(tool, _RUN_BY_THE_SDK):
        raise ConfigError(
            f"A {type(tool).__name__} cannot be made durable, so each replay would run its calls "
            "again. Put what it does into a `function_tool`."
        )
    if (
        isinstance(tool, agents.HostedMCPTool)
        and tool.tool_config.get("require_approval") != "never"
    ):
        raise ConfigError(
            f"The hosted MCP server {tool.tool_config['server_label']!r} asks for approvals, which "
            "Taskloom cannot pass on. Put the server into the agent's `mcp_servers` instead."
        )


def _read(agent: Agent[Any], survey: Survey) -> list[Agent[Any]]:
    if type(agent).__module__.startswith("agents.sandbox"):
        raise ConfigError(
            f"{agent.name!r} is a sandbox agent, whose workspace a replay cannot restore. Use a "
            "plain `Agent`, with function tools that reach the sandbox."
        )
    survey.has_more_tools |= bool(agent.mcp_servers)
    if agent.hooks:
        survey.add_hook(f"hook {type(agent.hooks).__name__}")
    found = []
    for handoff in agent.handoffs:
        found += _targets(handoff)
        if isinstance(handoff, Handoff) and referenced(handoff.on_invoke_handoff, _is_callback, 2):
            survey.add_hook(f"callback for the handoff to {handoff.agent_name!r}")
    for tool in agent.tools:
        check_tool(tool)
        if isinstance(tool, agents.HostedMCPTool):
            survey.add_hosted_mcp(tool.tool_config["server_label"])
        elif isinstance(tool, FunctionTool):
            survey.tools.add(tool.name)
            function = getattr(tool, "__wrapped__", None)
            if inner := referenced(function or tool, _is_agent, 4 if function else 1):
                (survey.agent_tools if function else survey.wrappers).add(tool.name)
                found += inner
    return found


def _targets(handoff: Agent[Any] | Handoff[Any, Any]) -> list[Agent[Any]]:
    return (
        [handoff]
        if isinstance(handoff, Agent)
        else referenced(handoff.on_invoke_handoff, _is_agent)
    )


def _output_of(agent: Agent[Any]) -> object:
    given = agent.output_type
    if isinstance(given, AgentOutputSchemaBase):
        return given.output_type if isinstance(given, AgentOutputSchema) else Any
    return given or str


def _is_agent(value: object) -> bool:
    return isinstance(value, Agent)


def _is_callback(value: object) -> bool:
    module = getattr(value, "__module__", None) or "agents"
    return hasattr(value, "__code__") and module.partition(".")[0] not in ("agents", "typing")
