"""Sending each of an app's models what its agents will send. No tool is run."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

from taskloom_contract.restrictions import ToolPolicy
from taskloom_contract.values import clip
from taskloom_planner.adoption.definition import Adopted
from taskloom_planner.adoption.model_steps import is_priced
from taskloom_planner.adoption.provider_errors import provider_error
from taskloom_planner.agent import Agent
from taskloom_planner.catalog import Catalog
from taskloom_planner.messages import Message
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.providers.diagnosis import TEST_QUERY, TIMEOUT_S, Diagnosis, diagnose
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.exchange import ModelRequest
from taskloom_planner.providers.llm import LLM
from taskloom_planner.strategies.registry import find_planner
from taskloom_planner.tool_calls.available_tools import AvailableTools
from taskloom_planner.tool_calls.failures import describe
from taskloom_planner.tools.definition import Tool, ToolSource
from taskloom_planner.turns import typed_output
from taskloom_planner.turns.reply_requirements import ToolUse

MAX_AT_ONCE = 8

_QUERY = Message("user", TEST_QUERY)
_UNPRICED = (
    "Its price is unknown, so its cost is not counted, and a task with a `cost_usd` budget fails. "
    "Give it `{}(prices=Prices(...))`."
)


@dataclass
class ModelCheck:
    """Agents that send a model the very same request share one check."""

    llm: LLM
    request: ModelRequest
    agents: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    diagnosis: Diagnosis = field(default_factory=Diagnosis)


@dataclass(frozen=True)
class _Unrestricted:
    visibility: tuple[ToolPolicy, ...] = ()
    scopes: frozenset[str] | None = None
    may_spawn: bool = True


async def check_models(catalog: Catalog) -> list[ModelCheck]:
    checks: list[ModelCheck] = []
    client, slots = ModelClient(), asyncio.Semaphore(MAX_AT_ONCE)

    async def send(check: ModelCheck) -> None:
        async with slots:
            check.diagnosis = await diagnose(client, check.llm, check.request)
        if not check.diagnosis.priced:
            check.warnings.append(_UNPRICED.format("LLM"))

    async with AsyncExitStack() as opened:
        opened.push_async_callback(client.aclose)
        own = await asyncio.gather(*map(_own_check, catalog.with_models))
        for agent, own_check in zip(catalog.with_models, own, strict=True):
            if own_check:
                continue
            listed, warnings = await _list_sources(agent, opened)
            for llm, request in _requests(catalog, agent, listed):
                same = (each for each in checks if (each.llm, each.request) == (llm, request))
                if (check := next(same, None)) is None:
                    checks.append(check := ModelCheck(llm, request))
                if agent.name not in check.agents:
                    check.agents.append(agent.name)
                    check.warnings += warnings
        await asyncio.gather(*map(send, checks))
    return [*checks, *filter(None, own)]


async def _own_check(agent: Agent) -> ModelCheck | None:
    """Of a planner or a framework that calls its model itself."""
    checker = agent.adapter if isinstance(agent, Adopted) else find_planner(agent.planner)
    check = ModelCheck(agent.llm, ModelRequest([_QUERY]), [agent.name])
    try:
        async with asyncio.timeout(TIMEOUT_S):
            if (model := await checker.check_model()) is None:
                return None
        check.llm = agent.llm.model_copy(update={"model": clip(str(model), 300)})
        if isinstance(agent, Adopted) and not is_priced(check.llm):
            check.warnings.append(_UNPRICED.format("adopt"))
    except Exception as error:
        said = f"Its check raised {describe(error).rstrip('.')}. See the settings of its model."
        fault = provider_error(error, agent.llm.model) or ProviderError(
            "missing_configuration", said
        )
        fault.message = clip(agent.guardrails.redactor({}).text(fault.message), 1200)
        check.diagnosis = Diagnosis(fault)
    return check


async def _list_sources(agent: Agent, opened: AsyncExitStack) -> tuple[list[Tool], list[str]]:
    """The tools of the agent's sources, and a warning for each source that cannot list them."""
    tools: dict[str, Tool] = {}
    warnings = []
    for source in agent.tools if agent.tool_use != "never" else ():
        if isinstance(source, ToolSource):
            opened.push_async_callback(source.aclose)
            try:
                async with asyncio.timeout(TIMEOUT_S):
                    for tool in await source.tools():
                        tools.setdefault(tool.name, tool)
            except Exception as error:
                cause = clip(str(error) or type(error).__name__, 300).rstrip(".")
                warnings.append(
                    f"The tools of {agent.name}'s {type(source).__name__} were not sent, since it "
                    f"could not list them: {cause}. Make sure that workers can reach it."
                )
    return [tool for name, tool in tools.items() if not agent.tool(name)], warnings


def _requests(
    catalog: Catalog, agent: Agent, from_sources: Sequence[Tool]
) -> Iterator[tuple[LLM, ModelRequest]]:
    tools = AvailableTools(
        _Unrestricted(),
        agent,
        from_sources=from_sources,
        tenant_policy=None,
        spawnable=catalog.roster(agent),
    )
    use = ToolUse(agent)
    required = use.requirements(tools.specs, agent.output, is_final=True)
    system = "\n\n".join(filter(None, (agent.instructions, use.instruction)))
    first_turn = ModelRequest(
        [Message("system", system), _QUERY] if system else [_QUERY],
        required.tools,
        required.tool_choice if required.tools else "auto",
        typed_output.schema_of(agent.output) if agent.output else None,
        provider_tools=required.tool_choice != "none",
    )
    for llm in agent.llm.with_fallbacks():
        yield llm, first_turn
    if summarizer := agent.short_term_memory.summarizer:
        for llm in summarizer.with_fallbacks():
            yield llm, ModelRequest([_QUERY], provider_tools=False)
