"""The agents and tenants of one app, checked against one another."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TYPE_CHECKING, NamedTuple, TypedDict, Unpack

from pydantic import Field

from taskloom_contract.errors import ConfigError, InvalidRequest
from taskloom_contract.restrictions import ToolPolicy, ToolPolicyFields
from taskloom_contract.spending import Usd
from taskloom_contract.values import Frozen
from taskloom_planner.adoption.definition import Adopted
from taskloom_planner.agent import Agent
from taskloom_planner.children.tools import Roster, Spawnable
from taskloom_planner.providers.llm import LLM
from taskloom_planner.strategies.registry import find_planner, planner_name
from taskloom_planner.tool_calls.policy import refusal
from taskloom_planner.tools.definition import Tool
from taskloom_planner.workflows.definition import Workflow


class TenantFields(TypedDict, total=False):
    tool_policy: ToolPolicy | ToolPolicyFields | None
    """Narrows every agent's tools."""
    max_concurrent: int | None
    """How many of its tasks may run at once."""
    max_backlog: int | None
    """How many tasks may be pending before the API answers 429."""
    daily_usd: float | None
    """What its model calls may cost in a day, in UTC."""
    monthly_usd: float | None
    """And in a calendar month."""


class Tenant(Frozen):
    """Limits for one tenant, over all workers."""

    tool_policy: ToolPolicy | None = None
    max_concurrent: int | None = Field(default=None, ge=1)
    max_backlog: int | None = Field(default=None, ge=1)
    daily_usd: Usd | None = None
    monthly_usd: Usd | None = None

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[TenantFields]) -> None: ...


class ModelUse(NamedTuple):
    llm: LLM
    agents: list[str]


class Catalog:
    def __init__(
        self,
        agents: Iterable[Agent | Workflow],
        tenants: Mapping[str, Tenant] | None = None,
        version: str | None = None,
    ) -> None:
        if version is not None and not (
            isinstance(version, str) and version.isprintable() and 0 < len(version) <= 200
        ):
            raise ConfigError(
                "`version` of an App is a line of 1 to 200 characters, such as a commit's hash."
            )
        self.version = version
        self.agents: dict[str, Agent | Workflow] = {}
        self.tenants = {"*": Tenant(), **(tenants or {})}
        for agent in agents:
            if not isinstance(agent, Agent | Workflow):
                raise ConfigError(
                    f"`agents` holds {agent!r}. Give it only `Agent` objects, functions under "
                    "`@workflow`, and what `adopt` makes of another framework's agent."
                )
            if self.agents.setdefault(agent.name, agent) is not agent:
                raise ConfigError(f"Two agents are named {agent.name!r}. Rename one.")
        if not self.agents:
            raise ConfigError("The app has no agent. Pass at least one in `agents`.")
        self.with_models = [each for each in self.agents.values() if isinstance(each, Agent)]
        """The agents that are not workflows."""
        for agent in self.agents.values():
            if isinstance(agent, Workflow):
                agent.check_types()
            else:
                self._check(agent)

    def agent(self, name: str) -> Agent | Workflow:
        if name not in self.agents:
            known = ", ".join(self.agents)
            raise InvalidRequest(
                f"There is no agent {name!r}. Use one of: {known}.", code="unknown_agent"
            )
        return self.agents[name]

    def roster(self, spawner: Agent) -> Roster:
        return tuple(
            Spawnable(
                name, each.description, each.schema_text if isinstance(each, Workflow) else None
            )
            for name in spawner.spawnable
            if (each := self.agent(name))
        )

    def tenant(self, tenant_id: str) -> Tenant:
        """A tenant's limits. `*` holds those of every tenant that is not named."""
        return self.tenants.get(tenant_id) or self.tenants["*"]

    @property
    def queues(self) -> list[str]:
        tools = (t for agent in self.with_models for t in agent.tools if isinstance(t, Tool))
        own = {agent.queue for agent in self.agents.values()}
        return sorted(own | {tool.queue for tool in tools if tool.queue})

    @property
    def models(self) -> list[ModelUse]:
        """Every model that may be called, fallbacks and summarisers included."""
        uses: list[ModelUse] = []
        for agent in self.with_models:
            for first in filter(None, (agent.llm, agent.short_term_memory.summarizer)):
                for llm in first.with_fallbacks():
                    if (use := next((use for use in uses if use.llm == llm), None)) is None:
                        uses.append(use := ModelUse(llm, []))
                    if agent.name not in use.agents:
                        use.agents.append(agent.name)
        return uses

    @property
    def doubts(self) -> list[str]:
        """What is allowed, but is more often a slip than meant, or is not durable."""
        found = []
        for agent in self.with_models:
            policy = agent.tool_policy
            for tool in agent.tools:
                if isinstance(tool, Tool) and policy.admits(tool.name, tool.tags):
                    why = agent.tool_use != "never" and refusal(tool, agent, (), None)
                    found += [why] if why else []
            found += self._misnamed(agent, "tool_policy.denied_tools", policy.denied_tools)
            if isinstance(agent, Adopted):
                found += [f"Agent {agent.name!r}: {gap}" for gap in agent.gaps]
        return found

    def _misnamed(self, agent: Agent, field: str, names: Iterable[str]) -> list[str]:
        """Agents may share their rules, so a name need only be that of some agent's tool."""
        if agent.has_more_tools:
            return []
        known = [name for each in self.agents.values() for name in each.tool_names]
        known += [tool.name for tool in agent.vector_memory.tools()] if agent.vector_memory else []
        return [
            f"Agent {agent.name!r}: `{field}` has {name!r}, which is no tool's name. "
            + "".join(f"Did you mean {near!r}? " for near in get_close_matches(name, known, 1))
            + "Correct it, or take it out."
            for name in sorted(names)
            if name.isidentifier() and name not in known  # Not globs, nor built-in tools.
        ]

    def _check(self, agent: Agent) -> None:
        # The tool that was meant would run unasked.
        for fault in self._misnamed(agent, "confirmation.always", agent.confirmation.always):
            raise ConfigError(fault)
        for tool in agent.tools:
            if isinstance(tool, Tool) and tool.isolated:
                from taskloom_planner.tool_calls.isolation.pickling import pickled

                pickled(tool, tool.__wrapped__)
        for name in agent.spawnable:
            if name not in self.agents:
                raise ConfigError(
                    f"Agent {agent.name!r} may spawn {name!r}, which is not in the app. Add it to "
                    "`App(agents=...)`, or take it out of `BackgroundTasks(agents=...)`."
                )
        try:
            find_planner(agent.planner)
        except InvalidRequest as error:
            raise ConfigError(f"Agent {agent.name!r}: {error.message}") from None


def planner_of(agent: Agent | Workflow) -> str:
    """For listings."""
    if isinstance(agent, Adopted):
        return agent.adapter.framework
    return "workflow" if isinstance(agent, Workflow) else planner_name(agent.planner)
