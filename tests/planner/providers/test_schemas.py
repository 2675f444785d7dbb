from copy import deepcopy
from datetime import date
from typing import Annotated, Any, Literal

import pytest
from jsonschema import Draft202012Validator
from pydantic import BaseModel, ConfigDict, Field, RootModel, create_model

from taskloom_planner.providers.schemas import anthropic_format, openai_format, tool_schema

TEXT, NUMBER = {"type": "string"}, {"type": "integer"}


class Node(BaseModel):
    name: str
    children: list["Node"] = []


class Cat(BaseModel):
    kind: Literal["cat"]
    lives: int = Field(ge=1, le=9)


class Dog(BaseModel):
    kind: Literal["dog"]
    tricks: list[str] = Field(min_length=2)


class Home(BaseModel):
    pet: Annotated[Cat | Dog, Field(discriminator="kind")]
    place: tuple[float, str]
    since: date | None = None


class Open(BaseModel):
    model_config = ConfigDict(extra="allow")
    name: str


def holding(*types, default=...):
    fields = {f"f{number}": (each, default) for number, each in enumerate(types)}
    return create_model("Holder", **fields).model_json_schema()


def taking(schema):
    return {"type": "object", "properties": {"f0": schema}}


def objects_in(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from objects_in(each)


def accepts(schema, value):
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema).is_valid(value)


def test_an_ordinary_schema_is_sent_as_it_is():
    schema = holding(Cat, list[int], str | None)
    schema["properties"]["items"] = {"type": "object", "default": {"type": "array"}}
    assert tool_schema(schema) is schema and openai_format(schema) is schema


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        ({}, {"any": 1}, []),
        (holding(tuple[int, str]), {"f0": [1, "a"]}, {"f0": ["a", 1]}),
        (holding(tuple[()]), {"f0": []}, {"f0": [1]}),
        (taking({"type": ["array", "null"]}), {"f0": [1, "a"]}, {"f0": 1}),
        (taking({"type": "array", "prefixItems": [TEXT]}), {"f0": ["a", 1]}, {"f0": [1]}),
        (
            taking({"type": "array", "items": [TEXT, NUMBER], "additionalItems": False}),
            {"f0": ["a", 1]},
            {"f0": ["a", 1, 1]},
        ),
        (taking({"minimum": 0, "exclusiveMinimum": True}), {"f0": 1}, {"f0": 0}),
        (
            Node.model_json_schema(),
            {"name": "a", "children": [{"name": "b"}]},
            {"name": "a", "children": [{}]},
        ),
        (
            RootModel[Cat | Dog].model_json_schema(),
            {"kind": "cat", "lives": 1, "tricks": "ignored"},
            {"kind": "cow"},
        ),
        (
            {"allOf": [taking(TEXT), {"properties": {"n": NUMBER}, "required": ["n"]}]},
            {"f0": "a", "n": 1},
            {"f0": "a"},
        ),
        (
            {"oneOf": [taking(TEXT), taking({"$ref": "#/oneOf/0"})], "not": {"required": ["x"]}},
            {"f0": {"f0": "a"}},
            "text",
        ),
        ({"$ref": "#/$defs/a", "$defs": {"a": {"anyOf": [{"$ref": "#/$defs/a"}]}}}, {}, 1),
    ],
)
def test_a_tools_schema_is_one_object_whose_arrays_have_items(schema, good, bad):
    given = deepcopy(schema)
    sent = tool_schema(schema)
    assert schema == given
    assert sent["type"] == "object" and "properties" in sent
    assert not {"$ref", "anyOf", "oneOf", "allOf", "not", "enum"} & set(sent)
    arrays = [each for each in objects_in(sent) if "array" in each.get("type", "")]
    assert all(isinstance(each["items"], dict) for each in arrays)
    assert accepts(sent, good) and not accepts(sent, bad)


def test_the_model_is_told_of_a_choice_that_the_root_cannot_have():
    schema = taking(TEXT) | {"anyOf": [{"required": ["f0"]}, {"required": ["id"]}]}
    assert '[{"required":["f0"]},{"required":["id"]}]' in tool_schema(schema)["description"]


def test_openai_is_given_a_format_only_for_an_object():
    assert openai_format(Node.model_json_schema())["required"] == ["name"]
    assert openai_format(RootModel[list[int]].model_json_schema()) is None
    assert openai_format(RootModel[Cat | Dog].model_json_schema()) is None


def test_anthropic_is_given_its_subset_with_the_other_rules_in_descriptions():
    schema = Home.model_json_schema()
    sent = anthropic_format(schema)
    assert schema == Home.model_json_schema()
    refused = {"oneOf", "discriminator", "minimum", "maximum", "maxItems", "prefixItems", "$ref"}
    for each in objects_in(sent):
        assert not refused & set(each) and each.get("minItems", 0) <= 1
        assert each.get("type") != "object" or each["additionalProperties"] is False
    cat = sent["properties"]["pet"]["anyOf"][0]
    assert '"maximum":9' in cat["properties"]["lives"]["description"]
    home = {"pet": {"kind": "dog", "tricks": ["sit", "stay"]}, "place": [1.5, "north"]}
    assert accepts(sent, home) and not accepts(sent, home | {"pet": {"kind": "cow"}})


@pytest.mark.parametrize(
    "schema",
    [
        Node.model_json_schema(),
        holding(Node),
        holding(dict[str, int]),
        holding(Any),
        holding(list),
        holding(Open),
        taking({"type": "object"}),
        taking({"enum": [[1], [2]]}),
        taking({"$ref": "other.json"}),
        RootModel[list[int]].model_json_schema(),
    ],
)
def test_anthropic_is_given_no_format_that_would_rule_out_a_valid_answer(schema):
    assert anthropic_format(schema) is None


def test_anthropic_is_given_no_format_past_its_limits():
    assert anthropic_format(holding(*[int] * 24, default=0))
    assert anthropic_format(holding(*[int] * 25, default=0)) is None
    assert anthropic_format(holding(*[int | None] * 16))
    assert anthropic_format(holding(*[int | None] * 17)) is None
