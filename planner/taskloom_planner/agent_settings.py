"""An agent's model, its tools, and the rules that it works under."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, Self, TypedDict, Unpack

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from taskloom_contract.errors import ConfigError
from taskloom_contract.many import Many
from taskloom_contract.restrictions import (
    Budget,
    BudgetFields,
    MergeStrategy,
    ToolPolicy,
    ToolPolicyFields,
)
from taskloom_contract.values import Frozen, Name
from taskloom_planner.context.limits import ContextLimits, ContextLimitsFields
from taskloom_planner.guardrails.rules import Guardrails, GuardrailsFields, Rule
from taskloom_planner.memory.short_term import ShortTermMemory, ShortTermMemoryFields
from taskloom_planner.memory.vector.settings import VectorMemory, VectorMemoryFields
from taskloom_planner.providers.llm import LLM
from taskloom_planner.tools.confirmation import Confirmation, ConfirmationFields
from taskloom_planner.tools.definition import Tool, ToolSource
from taskloom_planner.tools.limits import ToolLimits, ToolLimitsFields

ToolUseMode = Literal["always", "required_only", "adaptive", "never"]
ChatDetail = Literal["reasoning", "tool_arguments", "tool_results", "errors"]


class BackgroundTasksFields(TypedDict, total=False):
    agents: Many[str] | None
    """Who may be spawned. By default, the agent itself."""
    max_depth: int
    """How many levels of descendants there may be."""
    max_concurrent: int
    """How many of a task's children may run at once."""
    max_total: int
    """How many descendants there may be in all."""
    max_follow_ups: int
    """How many turns in a row detached children may start."""
    merge_strategy: MergeStrategy
    """How a detached child's result joins the session."""


class BackgroundTasks(Frozen):
    """Gives an agent the `tasks.*` tools. `max_depth` and `max_total` bind all its descendants."""

    agents: tuple[Name, ...] | None = None
    max_depth: int = Field(default=2, ge=1, le=20)
    max_concurrent: int = Field(default=5, ge=1, le=2000)
    max_total: int = Field(default=50, ge=1, le=2000)
    max_follow_ups: int = Field(default=3, ge=0, le=100)
    merge_strategy: MergeStrategy = "append"

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[BackgroundTasksFields]) -> None: ...


class TaskSettingsFields(TypedDict, total=False):
    description: str
    """Tells other agents and MCP clients what this one is for."""
    queue: str
    """Only workers that serve this queue run its tasks."""
    max_concurrent: int | None
    """How many of its tasks may run at once, over all workers."""
    budget: Budget | BudgetFields
    """The default for its tasks."""
    confirmation: Confirmation | ConfirmationFields
    """Which tool calls need approval. By default, none."""
    guardrails: Guardrails | GuardrailsFields | Sequence[Rule]
    """Rules that judge what enters and leaves a task."""
    chat_shows: Many[ChatDetail]
    """What an end user's chat shows besides answers, progress and tools' names."""


class TaskSettings(Frozen):
    """What an agent and a workflow both have."""

    model_config = ConfigDict(arbitrary_types_allowed=True)

    name: Name
    description: str = ""
    queue: Name = "default"
    max_concurrent: int | None = Field(default=None, ge=1)
    budget: Budget = Budget()
    confirmation: Confirmation = Confirmation()
    guardrails: Guardrails = Guardrails()
    chat_shows: frozenset[ChatDetail] = frozenset()

    def tool(self, name: str) -> Tool | None:
        """A declared tool. Those of a `ToolSource` or a workflow are known only on a worker."""
        return None

    @property
    def tool_names(self) -> list[str]:
        return []


class LoopSettingsFields(TaskSettingsFields, total=False):
    """What an agent has, whether Taskloom or another framework runs its loop."""

    background_tasks: BackgroundTasks | BackgroundTasksFields | None
    """Lets it start children, with the `tasks.*` tools."""
    tool_policy: ToolPolicy | ToolPolicyFields
    """Which tools it may use. `write` and `external` ones must be named, unless it is adopted."""
    tool_limits: ToolLimits | ToolLimitsFields
    """Limits on tool calls and their results."""
    short_term_memory: ShortTermMemory | ShortTermMemoryFields
    """What a turn sees of its session's earlier turns."""
    vector_memory: VectorMemory | VectorMemoryFields | None
    """What it remembers from one session to another."""


class AgentSettingsFields(LoopSettingsFields, total=False):
    instructions: str
    """The system prompt."""
    tools: Sequence[Tool | ToolSource]
    """Functions under `@tool`, MCP servers and other tool sources."""
    tool_use: ToolUseMode
    """Whether the model must, may or may not call tools."""
    context: ContextLimits | ContextLimitsFields
    """How much of a conversation a request may carry."""


class AgentSettings(TaskSettings):
    """All of an `Agent` but its planner, which is built on what uses these settings."""

    llm: LLM
    instructions: str = ""
    tools: Sequence[Tool | ToolSource] = ()
    output: type[BaseModel] | None = None
    background_tasks: BackgroundTasks | None = None
    tool_policy: ToolPolicy = ToolPolicy()
    tool_use: ToolUseMode = "adaptive"
    tool_limits: ToolLimits = ToolLimits()
    short_term_memory: ShortTermMemory = ShortTermMemory()
    context: ContextLimits = ContextLimits()
    vector_memory: VectorMemory | None = None

    @field_validator("tools", mode="before")
    @classmethod
    def _are_tools(cls, tools: object) -> object:
        for given in tools if isinstance(tools, Sequence) else ():
            if not isinstance(given, Tool | ToolSource):
                name = getattr(given, "__name__", given)
                raise ValueError(f"{name!r} is no tool; decorate it with @tool(side_effects=...)")
            if isinstance(given, Tool) and given.needs_instance:
                raise ConfigError(f"{given.name!r} needs its `self`. Take it from an instance.")
        return tools

    @model_validator(mode="after")
    def _has_distinct_tools(self) -> Self:
        names = Counter(self.tool_names)
        if twice := [name for name, count in names.items() if count > 1]:
            raise ValueError(f"two tools are named {twice[0]!r}; rename one")
        return self

    def tool(self, name: str) -> Tool | None:
        return next((t for t in self.tools if isinstance(t, Tool) and t.name == name), None)

    @property
    def tool_names(self) -> list[str]:
        return [tool.name for tool in self.tools if isinstance(tool, Tool)]

    @property
    def has_more_tools(self) -> bool:
        """Whether some are known only on a worker."""
        return any(isinstance(source, ToolSource) for source in self.tools)

    @property
    def output_type(self) -> object:
        """`None` if its answer is text."""
        return self.output

    async def aclose(self) -> None:
        """Called when the worker stops."""
        for source in self.tools:
            if isinstance(source, ToolSource):
                await source.aclose()

    @property
    def spawnable(self) -> tuple[str, ...]:
        """The agents that this one may start."""
        if self.background_tasks is None:
            return ()
        listed = self.background_tasks.agents
        return (self.name,) if listed is None else listed
