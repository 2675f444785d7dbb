"""Arguments are understood where they can mean only one thing."""

import json
from decimal import Decimal
from typing import Annotated

import pytest
from pydantic import BaseModel, BeforeValidator

from taskloom import BackgroundTasks, Confirmation, Tool, Verdict, rule, tool
from taskloom.testing import call, say, use
from taskloom_planner.tool_calls.arguments import decode, fitted
from taskloom_planner.tools.signature import BadArguments
from tests.planner.tool_calls.calls import app, approvals, results, start

DONE = say("done")
DIGITS = "12.345678901234567891"


class Line(BaseModel):
    price: Decimal
    tags: list[str] = None


def taken(hint, text, default=...):
    def take(x: hint = default):
        return x

    made = Tool(take, side_effects="pure")
    return made.signature.bind(fitted(decode(text), made))(None)


@pytest.mark.parametrize(
    ("text", "args"),
    [
        ("", {}),
        (" null ", {}),
        ("[]", {}),
        ('{}{"a": 1}', {"a": 1}),
        ('null {"a": 1} {}', {"a": 1}),
        ('{"a": 1}{"a":1}', {"a": 1}),
        (json.dumps('{"a": 1}'), {"a": 1}),
        ('```json\n{"a": 1}\n```', {"a": 1}),
        ('{"a": "two\nlines"}', {"a": "two\nlines"}),
    ],
)
def test_text_with_one_reading(text, args):
    assert decode(text) == args


@pytest.mark.parametrize(
    "text",
    [
        '{"a": 1}{"a": 2}',
        '{"a": 1, "a": 2}',
        '{}{"a": 1, "a": 2}',
        '{"a": 1',
        '{}{"a"',
        "0",
        "false",
        '{"a": 1e999}',
    ],
)
def test_text_with_no_reading_or_several(text):
    with pytest.raises(BadArguments):
        decode(text)


@pytest.mark.parametrize(
    ("hint", "given", "expected"),
    [
        (list[int], "[1, 2]", [1, 2]),
        (list[int] | None, "null", None),
        (dict[str, list[int]], '{"a": "[1]"}', {"a": [1]}),
        (tuple[str, list[int]], ["[1]", "[1]"], ("[1]", [1])),
        (list[Line], ['{"price": 1, "tags": null}'], [Line(price=1)]),
        (str | list[int], "[1]", "[1]"),
        (Annotated[list[int], BeforeValidator(json.loads)], "[1]", [1]),
    ],
)
def test_json_in_text_is_decoded_only_where_text_does_not_fit(hint, given, expected):
    assert taken(hint, json.dumps({"x": given})) == expected


def test_null_stands_for_a_default_only_if_that_is_none():
    assert taken(int, '{"x": null}', default=None) is None
    assert taken(int | None, '{"x": null}', default=5) is None
    for default in (5, ...):
        with pytest.raises(BadArguments, match="valid integer"):
            taken(int, '{"x": null}', default)


@pytest.mark.parametrize("digits", [DIGITS, "19.90", "0.1", "1E+3", "12345678901234567890123"])
def test_a_decimal_has_the_digits_that_were_written(digits):
    assert str(taken(Decimal | None, f'{{"x": {digits}}}')) == digits
    in_text = json.dumps({"x": f'[{{"price": {digits}}}]'})
    assert str(taken(list[Line], in_text)[0].price) == digits


def test_a_validator_that_needs_a_number_gets_one():
    rounded = Annotated[Decimal, BeforeValidator(lambda price: round(price, 1))]
    assert taken(rounded, '{"x": 19.90}') == Decimal("19.9")


def test_other_numbers_stay_floats():
    for hint in (float, float | str, object):
        got = taken(hint, f'{{"x": {DIGITS}}}')
        assert (type(got), got) == (float, float(DIGITS))


def test_a_schemas_tool_is_read_by_its_schema():
    async def remote(args, ctx): ...

    properties = {"ids": {"$ref": "#/$defs/ids"}, "n": {"type": "integer"}, "any": {}}
    schema = {"properties": properties, "$defs": {"ids": {"type": "array"}}}
    given = {"ids": "[1]", "n": None, "any": "[1]"}
    assert fitted(given, Tool.from_schema(schema, remote)) == {"ids": [1], "any": "[1]"}


def test_guardrails_and_people_see_what_the_tool_will_get(loom):
    seen = []

    @rule("tool_call")
    def watch(subject):
        seen.append(subject.value)
        return Verdict.allow()

    @tool(side_effects="pure")
    def pay(to: list[str], amount: Decimal) -> str:
        return f"{amount} to {to[0]}"

    asked = use("pay", '{"to": "[\\"a\\"]", "amount": 19.90}')
    run = loom(app(pay, guardrails=[watch], confirmation=Confirmation(always=["pay"])))
    handle, script = start(run, call(asked), DONE)
    [approval] = approvals(run)
    run.client.approve(approval.id)
    handle.result()
    assert results(script) == ["19.90 to a"]
    assert seen[0] == approval.args == {"to": ["a"], "amount": 19.9}


def test_digits_outlast_an_approval_and_a_spawn(loom):
    paid = []

    @tool(side_effects="read")
    def pay(amount: Decimal) -> None:
        paid.append(str(amount))

    rules = Confirmation(always=["pay"])
    run = loom(app(pay, confirmation=rules, background_tasks=BackgroundTasks()))
    spawn = use("tasks_spawn", f'{{"tool": "pay", "args": {{"amount": {DIGITS}}}}}')
    handle, _ = start(run, call(spawn), call(use("tasks_wait")), DONE)
    [approval] = approvals(run)
    assert approval.args == {"amount": DIGITS}
    run.client.approve(approval.id)
    handle.result()
    assert paid == [DIGITS]
