"""The `tasks.*` tools as a model sees them. The host performs them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, Field, model_validator

from taskloom_contract.requests import Priority
from taskloom_contract.restrictions import MergeStrategy
from taskloom_contract.values import Frozen, Json, JsonObject, Key, Text, clip
from taskloom_planner.agent_settings import AgentSettings
from taskloom_planner.journal.task_calls import (
    ApplyPatch,
    CancelTask,
    ContextDepth,
    GetTask,
    ListTasks,
    Prioritize,
    WaitFor,
)
from taskloom_planner.messages import ToolSpec
from taskloom_planner.tools.signature import input_schema, parse

SPAWN = "tasks.spawn"


class Spawnable(NamedTuple):
    name: str
    description: str = ""
    input_schema: str | None = None
    """Of a workflow."""


Roster = tuple[Spawnable, ...]

# The limits still hold. A model seldom meets them, so they need not be in every request.
_UNSAID = frozenset(
    {"default", "pattern", "minLength", "maxLength", "maxItems", "minimum", "maximum"}
    | {"exclusiveMinimum", "additionalProperties"}
)


class SpawnArguments(Frozen):
    """Start a background task and get its task_id. Its outcome comes to you when it ends."""

    query: Text | None = Field(default=None, description="What an agent is to do, in full")
    agent: Key | None = None
    input: Json = Field(default=None, description="For a workflow, instead of a query")
    files: list[Key] = Field(default=[], max_length=1000, description="Ids of files to hand over")
    tool: Key | None = Field(
        default=None, description="Run this tool with `args`, instead of a query"
    )
    args: JsonObject | None = None
    merge_strategy: MergeStrategy | None = None
    merge_key: Key | None = Field(default=None, description="What `replace` replaces")
    priority: Priority | None = None
    group: Key | None = Field(default=None, description="A label to wait for")
    context_depth: ContextDepth = "summary"
    retain_turn: bool = Field(default=True, description="false lets you end before it does")
    notify_on_complete: bool = True
    propagate_on_cancel: Literal["cascade", "isolate"] = "cascade"
    idempotency_key: Key | None = None

    @model_validator(mode="after")
    def _is_one_kind_of_job(self) -> Self:
        if sum(work is not None for work in (self.query, self.input, self.tool)) > 1:
            raise ValueError("give either `query`, or `tool` with its `args`")
        if self.args and self.tool is None:
            raise ValueError("`args` belong to a `tool`; name it, or leave them out")
        return self


Arguments = SpawnArguments | WaitFor | ListTasks | GetTask | CancelTask | Prioritize | ApplyPatch


@dataclass(frozen=True)
class TaskTool:
    name: str
    spec: ToolSpec
    model: type[Arguments]
    listed: bool = True
    """If not, a call still gets an error that says why it is refused."""

    def parse(self, args: JsonObject) -> Arguments:
        # Many models send every field, with null for those that they mean to leave out.
        parsed: Arguments = parse(self.model, {k: v for k, v in args.items() if v is not None})
        return parsed


def task_tools(agent: AgentSettings, roster: Roster, *, may_spawn: bool) -> Sequence[TaskTool]:
    if agent.background_tasks is None:
        return ()
    return (_spawn_tool(roster, may_spawn), *_other_tools())


@lru_cache(maxsize=1024)
def _spawn_tool(roster: Roster, listed: bool) -> TaskTool:
    spec = _spec(SPAWN, SpawnArguments)
    properties = spec.input_schema["properties"]
    assert isinstance(properties, dict)
    properties["args"] = {"type": "object"}
    properties["input"] = {"description": SpawnArguments.model_fields["input"].description}
    if not any(each.input_schema for each in roster):
        del properties["input"]
    if roster:
        properties["agent"] = {"type": "string", "enum": [each.name for each in roster]}
    else:
        del properties["agent"], properties["query"]
    agents = filter(None, map(_introduction, roster))
    description = "\n".join((spec.description, *agents))
    return TaskTool(SPAWN, ToolSpec(SPAWN, description, spec.input_schema), SpawnArguments, listed)


def _introduction(agent: Spawnable) -> str:
    about = clip(agent.description, 500)
    if agent.input_schema:
        return f"Workflow {agent.name}: {about} Its input: {agent.input_schema}"
    return f"Agent {agent.name}: {about}" if about else ""


@cache
def _other_tools() -> tuple[TaskTool, ...]:
    models: dict[str, type[Arguments]] = {
        "tasks.wait": WaitFor,
        "tasks.list": ListTasks,
        "tasks.get": GetTask,
        "tasks.cancel": CancelTask,
        "tasks.prioritize": Prioritize,
        "tasks.apply_patch": ApplyPatch,
    }
    return tuple(TaskTool(name, _spec(name, model), model) for name, model in models.items())


def _spec(name: str, model: type[BaseModel]) -> ToolSpec:
    full = input_schema(model)
    properties = full["properties"]
    assert isinstance(properties, dict)
    schema: JsonObject = {
        "type": "object",
        "properties": {field: _compact(value) for field, value in properties.items()},
    }
    if "required" in full:
        schema["required"] = full["required"]
    return ToolSpec(name, str(full["description"]), schema)


def _compact(schema: Json) -> Json:
    if not isinstance(schema, dict):
        return schema
    match schema:
        case {"anyOf": [dict(optional), {"type": "null"}], **rest}:
            return _compact(optional | rest)
    return {key: _compact(value) for key, value in schema.items() if key not in _UNSAID}
