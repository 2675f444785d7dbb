"""Random signatures and results: a tool gets what the model sent, and the model what it returned.

Each shape is built together with its value and its JSON, so the expectation owes nothing to the
code under test.
"""

import collections
import dataclasses
import datetime as dt
import enum
import functools
import json
import random
import typing
from decimal import Decimal
from typing import Annotated, Any, NamedTuple

import jsonschema
import numpy as np
import pandas as pd
import pytest
from pydantic import create_model

from taskloom import InvalidRequest, Tool, ToolContext
from taskloom_contract.json_form.limits import NoJsonForm
from taskloom_planner.tool_calls.arguments import decode, fitted
from taskloom_planner.tools.artifacts import Attachments

SEEDS = range(60)
Colour = enum.Enum("Colour", {"RED": "red"})


class Shape(NamedTuple):
    hint: Any
    value: Any
    json: Any


def shape(rng, depth=3):
    n = rng.randrange(-(2**70), 2**70)
    if depth == 0 or rng.random() < 0.2:
        return rng.choice([
            Shape(int, n, n),
            Shape(float, n / 7, n / 7),
            Shape(bool, n > 0, n > 0),
            Shape(str, f"[{n}]", f"[{n}]"),
            Shape(Decimal, Decimal(f"{n}.10"), f"{n}.10"),
            Shape(dt.date, dt.date(2030, 1, 2), "2030-01-02"),
            Shape(Colour, Colour.RED, "red"),
        ])  # fmt: skip
    hint, value, form = shape(rng, depth - 1)
    name, record = f"Record{abs(n)}", {"it": form}
    if depth == 1:
        model = create_model(name, it=hint)
        made = rng.choice([model, dataclasses.make_dataclass(name, [("it", hint)])])
        return Shape(made, made(it=value), record)
    return rng.choice([
        Shape(list[hint], [value, value], [form, form]),
        Shape(tuple[hint, int], (value, 1), [form, 1]),
        Shape(dict[Colour, hint], {Colour.RED: value}, {"red": form}),
        Shape(hint | None, value, form),
        Shape(Annotated[hint, "A note"], value, form),
        Shape(typing.TypedDict(name, {"it": hint}), {"it": value}, record),
    ])  # fmt: skip


def wrapped(rng, function, how):
    """The function with its first parameter bound in one of Python's ways."""
    for _ in range(rng.randrange(3)):
        inner = function
        function = functools.wraps(inner)(lambda *a, _inner=inner, **k: _inner(*a, **k))
    return {
        "position": lambda: functools.partial(function, "mine"),
        "keyword": lambda: functools.partial(function, bound="mine"),
        "method": lambda: function.__get__("mine"),
        "object": lambda: type("Mine", (str,), {"__call__": function})("mine"),
    }[how]()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tool_gets_what_was_sent_and_its_result_goes_back_whole(seed):
    rng = random.Random(seed)
    first, second = shape(rng), shape(rng)

    def echo(bound: object, a: first.hint, run: ToolContext[int], *, b: second.hint, c: int = None):  # noqa: RUF013
        assert (bound, a, run, b, c) == ("mine", first.value, "context", second.value, None)
        return a

    echo.__annotations__["return"] = rng.choice([first.hint, Any])
    how = rng.choice(["position", "keyword", "method", "object"])
    made = Tool(wrapped(rng, echo, how), side_effects="pure")
    args = {"a": first.json, "b": second.json}
    assert [*made.spec.input_schema["properties"]] == ["a", "b", "c"]
    jsonschema.validate(args, made.spec.input_schema)
    with pytest.raises(InvalidRequest, match="bound: there is no such field"):
        made.check_args(args | {"bound": "the model's"})

    if isinstance(second.json, dict | list) and rng.random() < 0.5:
        args |= {"b": json.dumps(second.json), "c": None}
    text = rng.choice(["", "{}"]) + json.dumps(args)
    returned = made.signature.bind(fitted(decode(text), made))("context")
    assert json.dumps(made.signature.dump(returned, Attachments())) == json.dumps(first.json)


def in_an_array(value):
    array = np.empty(1, object)
    array[0] = value
    return array


Box = dataclasses.make_dataclass("Box", ["it"])
Model = create_model("Model", it=Any)
IN_LISTS = [
    lambda value: (item for item in [value]),
    lambda value: {0: value}.values(),
    lambda value: collections.deque([value]),
    in_an_array,
]
IN_OBJECTS = [Box, lambda value: Model(it=value), lambda value: collections.UserDict(it=value)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_value_in_any_containers_arrives_or_is_refused_with_its_path(seed):
    rng = random.Random(seed)
    n, opaque = rng.randrange(2**62), object()
    leaves = [(np.int64(n), n), (np.bool_(True), True), (pd.NaT, None), (pd.NA, None)]
    value, expected = rng.choice([*leaves, shape(rng)[1:], (opaque, None), (opaque, None)])
    is_refused, path = value is opaque, ""
    for _ in range(rng.randrange(1, 6)):
        if (wrap := rng.choice([*IN_LISTS, *IN_OBJECTS])) in IN_LISTS:
            value, expected, path = wrap(value), [expected], f"[0]{path}"
        else:
            value, expected, path = wrap(value), {"it": expected}, f".it{path}"

    hint = Any if dataclasses.is_dataclass(value) or isinstance(value, Model) else type(expected)

    def give() -> hint: ...

    signature = Tool(give, side_effects="pure").signature
    if not is_refused:
        assert json.dumps(signature.dump(value, Attachments())) == json.dumps(expected)
        return
    with pytest.raises(NoJsonForm) as refused:
        signature.dump(value, Attachments())
    assert f"`{path.removeprefix('.')}` is of type `object`" in str(refused.value)
