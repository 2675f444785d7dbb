"""What an agent has, and which agents its code reaches."""

from typing import Any, get_args, get_origin

from pydantic_ai import (
    AbstractToolset,
    DeferredToolRequests,
    FunctionToolset,
    MCPServerTool,
    NativeOutput,
    PromptedOutput,
    ToolOutput,
    direct,
)
from pydantic_ai.agent import AbstractAgent
from pydantic_ai.capabilities import Hooks

from taskloom_contract.errors import ConfigError
from taskloom_planner.adoption.adapter import Survey
from taskloom_planner.adoption.references import add_new, referenced

_DIRECT = [getattr(direct, name) for name in direct.__all__]


def survey_of(agent: AbstractAgent[Any, Any]) -> Survey:
    model, deps = agent.model, agent.deps_type
    is_needed = isinstance(deps, type) and deps not in (type(None), object, Any)
    survey = Survey(
        model=model.partition(":")[2] or model if isinstance(model, str) else _name_of(model),
        output=_output_of(agent.output_type),
        deps=deps if is_needed else None,
    )
    reached = [agent]
    for each in reached:
        found = [other for toolset in each.toolsets for other in _read(toolset, survey)]
        for function in _output_functions(each.output_type):
            survey.tools.add(getattr(function, "__name__", "output"))
            found += referenced(function, _is_agent)
        for capability in each.root_capability.capabilities:
            found += referenced(capability, _is_agent)
            for native in capability.get_native_tools():
                if isinstance(native, MCPServerTool):
                    survey.add_hosted_mcp(native.id)
            kind = type(capability)
            if kind is Hooks or not kind.__module__.startswith(("pydantic_ai", "taskloom")):
                survey.add_hook(f"capability {kind.__name__}")
        add_new(reached, found)
    return survey


def _read(toolset: AbstractToolset[Any], survey: Survey) -> list[Any]:
    leaves: list[AbstractToolset[Any]] = []
    toolset.apply(leaves.append)
    # What wraps a toolset may rename its tools.
    survey.has_more_tools |= leaves != [toolset] or not isinstance(toolset, FunctionToolset)
    found = []
    for leaf in leaves:
        for name, tool in leaf.tools.items() if isinstance(leaf, FunctionToolset) else ():
            if tool.durable is False and not tool.function.__module__.startswith("pydantic_ai"):
                raise ConfigError(
                    f"The tool {name!r} has `durable=False`, so each replay would run it again, "
                    "past every rule. Take that out."
                )
            survey.tools.add(name)
            if agents := referenced(tool.function, _is_agent):
                survey.agent_tools.add(name)
                found += agents
            if referenced(tool.function, lambda value: any(value is each for each in _DIRECT)):
                survey.add_gap(
                    f"The tool {name!r} calls a model through `pydantic_ai.direct`, which no "
                    "budget counts. Use an `Agent` there."
                )
    return found


def _is_agent(value: object) -> bool:
    return isinstance(value, AbstractAgent)


def _name_of(model: object) -> str:
    return str(getattr(model, "model_name", "unknown"))


def _choices(output: Any) -> list[Any]:
    if isinstance(output, ToolOutput):
        return _choices(output.output)
    if isinstance(output, NativeOutput | PromptedOutput):
        return _choices(output.outputs)
    if isinstance(output, list | tuple):
        return [choice for each in output for choice in _choices(each)]
    if DeferredToolRequests in get_args(output):
        return _choices(get_args(output))
    return [] if output is DeferredToolRequests else [output]


def _output_of(output: object) -> object:
    first, *others = _choices(output)
    return first if not others and (isinstance(first, type) or get_origin(first)) else Any


def _output_functions(output: object) -> list[Any]:
    return [each for each in _choices(output) if not (isinstance(each, type) or get_origin(each))]
