"""`adopt`."""

import inspect
import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from typing import Any, NamedTuple, Unpack, get_args

from pydantic import BaseModel

from taskloom_contract.errors import ConfigError
from taskloom_contract.restrictions import SideEffects
from taskloom_planner.adoption.adapter import Adapter, Survey
from taskloom_planner.adoption.declarations import AdoptedToolOptions, Declarations
from taskloom_planner.adoption.definition import Adopted
from taskloom_planner.agent import Agent
from taskloom_planner.agent_settings import LoopSettingsFields
from taskloom_planner.providers.llm import LLM, Prices, PricesFields
from taskloom_planner.tools.task_context import TaskContext


class _Framework(NamedTuple):
    extra: str
    distribution: str
    lowest: tuple[int, ...]
    below: tuple[int, ...]


FRAMEWORKS = {
    "pydantic_ai": _Framework("pydantic-ai", "pydantic-ai-slim", (2, 82), (3,)),
    "agents": _Framework("openai-agents", "openai-agents", (0, 28), (0, 31)),
    "langgraph": _Framework("langchain", "langchain", (1, 7), (1, 8)),
}
"""By the package that an agent's class comes from."""

_NATIVE_LIMITS = {"max_consecutive_calls", "max_arg_failures"}


def adopt(
    agent: object,
    *,
    name: str | None = None,
    side_effects: Mapping[str, SideEffects] | None = None,
    tool_options: Mapping[str, AdoptedToolOptions] | None = None,
    deps: Callable[[TaskContext[Any]], object] | None = None,
    prices: Prices | PricesFields | None = None,
    stream: bool = True,
    outage_s: float = 600,
    **fields: Unpack[LoopSettingsFields],
) -> Agent[Any]:
    """Run an agent of Pydantic AI, the OpenAI Agents SDK or LangChain as one of Taskloom's.

    `name` is by default the agent's own. `side_effects` and `tool_options` are by a tool's name or
    a glob; a tool that is not declared is `external`. `deps(ctx)`, sync or async, makes its
    dependencies or context each time that a task starts or resumes. The others are as in `LLM`
    and `Agent`.
    """
    if unknown := sorted(fields.keys() - LoopSettingsFields.__annotations__.keys()):
        raise ConfigError(
            f"`adopt` takes no {unknown[0]!r}. Limits go into `budget`. The agent's model, "
            "instructions, tools and output are set in its own framework."
        )
    _check_forms(side_effects, tool_options, deps)
    adapter = _adapter_for(agent)
    survey, name = adapter.survey, name or getattr(agent, "name", None)
    if not name or name == "LangGraph" or not re.fullmatch(r"[\w.-]{1,64}", name, re.ASCII):
        raise ConfigError(
            f"The agent's name is {name!r}. Give it one of 1 to 64 letters, digits and `_.-`: "
            '`adopt(..., name="support")`.'
        )
    if survey.deps and deps is None:
        kind = survey.deps.__name__
        raise ConfigError(
            f"Agent {name!r} needs its {kind}. Give `adopt` a function that makes it: "
            f"`deps=lambda ctx: {kind}(...)`."
        )
    is_model = isinstance(survey.output, type) and issubclass(survey.output, BaseModel)
    settings: dict[str, Any] = {
        **fields,
        "name": name,
        "llm": LLM(survey.model, prices=prices, stream=stream, outage_s=outage_s),
        "adapter": adapter,
        "declared": _declared(name, survey, side_effects or {}, tool_options or {}),
        "deps": deps,
        "output": survey.output if is_model else None,
    }
    adopted: Adopted[Any] = Adopted(**settings)
    _check(adopted)
    return adopted


def _check_forms(side_effects: object, tool_options: object, deps: Any) -> None:
    for field, given in (("side_effects", side_effects), ("tool_options", tool_options)):
        if not isinstance(given, Mapping | None):
            raise ConfigError(f'`{field}` is by tool. For all of them, write `{{"*": {given!r}}}`.')
    for name, effects in side_effects.items() if isinstance(side_effects, Mapping) else ():
        if effects not in get_args(SideEffects):
            known = ", ".join(get_args(SideEffects))
            raise ConfigError(f"`side_effects` of {name!r} is {effects!r}. Use one of: {known}.")
    try:
        if deps is not None:
            inspect.signature(deps).bind("ctx")
    except TypeError:
        raise ConfigError("`deps` must be a function of the task: `lambda ctx: ...`.") from None


def _adapter_for(agent: object) -> Adapter:
    packages = [kind.__module__.partition(".")[0] for kind in type(agent).__mro__]
    if (package := next((each for each in packages if each in FRAMEWORKS), None)) is None:
        raise ConfigError(
            f"Cannot adopt {agent!r:.80}. Give an `Agent` of Pydantic AI or of the OpenAI Agents "
            "SDK, or what LangChain's `create_agent` returns."
        )
    extra, distribution, lowest, below = FRAMEWORKS[package]
    try:
        installed = version(distribution)
    except PackageNotFoundError:
        installed = "none"
    if not lowest <= tuple(int(n) for n in installed.split(".")[:2] if n.isdecimal()) < below:
        raise ConfigError(
            f"`adopt` needs {distribution} from {'.'.join(map(str, lowest))} and below "
            f"{'.'.join(map(str, below))}, and finds {installed}. Install `taskloom[{extra}]`."
        )
    module = import_module(f"{__package__}.{extra.replace('-', '_')}.adapter")
    adapter: Adapter = module.adapter_for(agent)
    return adapter


def _declared(
    agent: str,
    survey: Survey,
    side_effects: Mapping[str, SideEffects],
    options: Mapping[str, AdoptedToolOptions],
) -> Declarations:
    declared = Declarations(side_effects, options, survey.wrappers)
    for field, given in (("side_effects", side_effects), ("tool_options", options)):
        for name in given:
            if not (survey.has_more_tools or name in survey.tools or {*"*?["} & {*name}):
                near = "".join(
                    f"Did you mean {n!r}? " for n in get_close_matches(name, survey.tools, 1)
                )
                raise ConfigError(
                    f"Agent {agent!r}: `{field}` has {name!r}, which is no tool's name. {near}"
                    "Correct it, or take it out."
                )
            if unknown := options.get(name, {}).keys() - AdoptedToolOptions.__annotations__.keys():
                known = ", ".join(AdoptedToolOptions.__annotations__)
                raise ConfigError(f"{name!r} has no option {min(unknown)!r}. Use one of: {known}.")
            declared.tool(name)
    return declared


def _check(agent: Adopted[Any]) -> None:
    if limits := sorted(agent.tool_limits.model_fields_set & _NATIVE_LIMITS):
        raise ConfigError(
            f"An adopted agent has no `tool_limits.{limits[0]}`, since its framework runs the "
            "loop. Use the framework's own limit, or `Budget(max_iters=...)`."
        )
    memory = agent.short_term_memory
    if memory.strategy == "rolling_summary" and memory.summarizer is None:
        raise ConfigError(
            "An adopted agent's `rolling_summary` needs a model. Give its `ShortTermMemory` a "
            "`summarizer`."
        )
