from datetime import date
from functools import partial
from typing import Annotated

import pytest
from pydantic import BaseModel, ConfigDict, Field

from taskloom_contract.errors import ConfigError, InvalidRequest
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.definition import Tool, tool
from taskloom_planner.tools.signature import BadArguments


class Trip(BaseModel):
    model_config = ConfigDict(strict=True)
    day: date


class Node(BaseModel):
    children: list["Node"] = []


def weather(city: Annotated[str, Field(description="In English")], ctx: ToolContext, days: int = 1):
    """The weather."""
    return f"{city} {days}"


async def remote(args, ctx):
    return args


def test_a_tool_is_still_its_function():
    assert tool(side_effects="read")(weather)("Oslo", None) == "Oslo 1"


def test_the_model_is_told_of_parameters_but_not_of_ctx():
    spec = tool(side_effects="read")(weather).spec
    assert (spec.name, spec.description) == ("weather", "The weather.")
    assert spec.input_schema["required"] == ["city"]
    assert spec.input_schema["properties"] == {
        "city": {"type": "string", "description": "In English"},
        "days": {"type": "integer", "default": 1},
    }


def test_safety_notes_and_examples_reach_the_description():
    declare = tool(
        side_effects="read", desc="Sky", safety_notes="Slow", examples=[{"city": "Rome"}]
    )
    said = declare(weather).spec.description
    assert said == 'Sky\nSafety: Slow\nExample arguments: {"city":"Rome"}'


def test_a_parameter_may_have_any_name_and_a_field_as_default():
    @tool(side_effects="pure")
    def odd(schema: str, _hidden: int, model_config: int = Field(3, ge=1)):
        return schema, _hidden, model_config

    assert odd.signature.bind({"schema": "s", "_hidden": 2})(None) == ("s", 2, 3)
    with pytest.raises(InvalidRequest, match="model_config"):
        odd.check_args({"schema": "s", "_hidden": 2, "model_config": 0})


def test_a_strict_model_takes_a_date_as_json_writes_it():
    @tool(side_effects="pure")
    def book(args: Trip):
        return args.day

    assert book.signature.bind({"day": "2030-01-02"})(None) == date(2030, 1, 2)


def test_a_recursive_model_is_an_object_at_the_top():
    @tool(side_effects="pure")
    def walk(args: Node): ...

    assert walk.spec.input_schema["type"] == "object"


def test_partials_and_callable_objects_are_tools():
    class Counter:
        def __call__(self, by: int):
            return by + 1

    assert Tool(Counter(), name="count", side_effects="pure").signature.bind({"by": 1})(None) == 2
    fixed = Tool(partial(weather, days=3), name="soon", side_effects="read")
    assert fixed.signature.bind({"city": "Oslo"})(None) == "Oslo 3"


@pytest.mark.parametrize(
    ("args", "fault"),
    [(None, "city: Field required"), ({"city": 1}, "valid string"), ({"city": "a", "x": 1}, "x:")],
)
def test_check_args_names_the_fault(args, fault):
    with pytest.raises(InvalidRequest, match=fault):
        tool(side_effects="read")(weather).check_args(args)


def starred(*names: str): ...
def unresolved(x: "Nowhere"): ...  # noqa: F821
def opaque(x: partial): ...
def generator():
    yield 1


@pytest.mark.parametrize(
    ("function", "options", "remedy"),
    [
        (weather, {"side_effects": None}, "one of: pure"),
        (weather, {"side_effects": "mild"}, "side_effects"),
        (weather, {"timeout": 3}, "timeout"),
        (weather, {"retries": -1}, "retries"),
        (weather, {"tags": "money"}, "tags"),
        (weather, {"name": "two words"}, "name"),
        (weather, {"name": "tasks_spawn"}, "built-in"),
        (weather, {"examples": [{"town": "Rome"}]}, "Correct its `examples`"),
        (weather, {"side_effects": "write", "cache_ttl_s": 5}, "Take out `cache_ttl_s`"),
        (starred, {}, "named parameters"),
        (unresolved, {}, "top level"),
        (opaque, {}, "tool_context"),
        (generator, {}, "emit_chunk"),
        (Trip, {}, "goes on a function"),
    ],
)
def test_a_bad_declaration_says_its_remedy(function, options, remedy):
    with pytest.raises(ConfigError, match=remedy):
        tool(**{"side_effects": "read", **options})(function)


def test_a_bare_decorator_asks_for_side_effects():
    with pytest.raises(ConfigError, match="side_effects"):
        tool(weather)


def test_a_schema_tool_is_external_and_validates_by_its_schema():
    schema = {"properties": {"n": {"type": "integer"}}, "required": ["n", "m"]}
    made = Tool.from_schema(schema, remote)
    assert made.side_effects == "external"
    with pytest.raises(BadArguments) as absent:
        made.signature.bind({"m": 1})
    with pytest.raises(BadArguments, match="n: 'x' is not of type") as wrong:
        made.signature.bind({"n": "x"})
    assert (list(absent.value.missing), list(wrong.value.missing)) == (["n"], [])


def test_an_invalid_schema_is_refused():
    with pytest.raises(ConfigError, match="invalid JSON schema"):
        Tool.from_schema({"properties": 3}, remote)


def test_a_schema_cannot_refer_outside_itself(tmp_path):
    (tmp_path / "any.json").write_text("{}")
    made = Tool.from_schema(
        {"properties": {"n": {"$ref": (tmp_path / "any.json").as_uri()}}}, remote
    )
    with pytest.raises(InvalidRequest):
        made.check_args({"n": 1})
