"""A callable is read as its author means it."""

import dataclasses
import functools
import importlib
import sqlite3
import sys
import textwrap
import typing
import uuid
from typing import Annotated, Generic, NotRequired, Optional, TypeVar, Unpack

import pytest
from pydantic import BaseModel, Field
from typing_extensions import Doc, TypeAliasType

from taskloom import Agent, ConfigError, InvalidRequest, Tool, ToolContext, tool
from taskloom_planner.tools.artifacts import Attachments
from taskloom_planner.tools.result import CallFailed

T = TypeVar("T")
read = tool(side_effects="read")


def called(made, **args):
    return made.signature.bind(args)("the context")


def shown(made):
    return made.spec.input_schema["properties"]


def stock(db: sqlite3.Connection, sku: str, shelf: str = "top") -> str:
    """How many are left."""
    return f"{db} {sku} {shelf}"


def passing_on(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)

    return wrapper


def by_position(function):
    @functools.wraps(function)
    def wrapper(*args):
        return function(*args)

    return wrapper


def injecting(function):
    @functools.wraps(function)
    def wrapper(sku):
        return function("db", sku, "low")

    return wrapper


def with_a_setting(function):
    @functools.wraps(function)
    def wrapper(sku, shelf="low"):
        return function(sku) if shelf == "low" else None

    return wrapper


class Counting:
    """A decorator."""

    def __init__(self, function):
        functools.update_wrapper(self, function)

    def __call__(self, *args, **kwargs):
        return self.__wrapped__(*args, **kwargs)


class Store:
    stock = functools.partialmethod(lambda _, db, sku: stock(db, sku, "low"), "db")
    stock.func.__name__, stock.func.__doc__ = "stock", "How many are left."


BOUND = functools.partial(stock, db="db", shelf="low")


@pytest.mark.parametrize(
    "function",
    [
        BOUND,
        functools.partial(functools.partial(stock, "db"), shelf="low"),
        functools.update_wrapper(functools.partial(stock, "db", shelf="low"), stock),
        functools.partial(passing_on(stock), "db", shelf="low"),
        functools.partial(functools.cache(stock), "db", shelf="low"),
        functools.partial(Counting(stock), "db", shelf="low"),
        injecting(stock),
        by_position(injecting(stock)),
        with_a_setting(injecting(stock)),
        Store().stock,
    ],
)
def test_what_is_bound_is_hidden_from_the_model_and_not_its_to_change(function):
    made = read(function)
    assert (made.name, made.desc, [*shown(made)]) == ("stock", "How many are left.", ["sku"])
    assert called(made, sku="A") == "db A low"
    with pytest.raises(InvalidRequest, match="shelf: there is no such field"):
        made.check_args({"sku": "A", "shelf": "top"})


def test_a_wrapper_that_names_its_parameters_keeps_their_defaults_and_bounds():
    def page(size: int = Field(5, le=10)) -> int:
        return size

    made = read(functools.wraps(page)(lambda size: page(size)))
    assert called(made) == 5
    with pytest.raises(InvalidRequest, match="less than or equal to 10"):
        made.check_args({"size": 11})


def test_a_wrapper_may_declare_another_result():
    wrapper = functools.wraps(stock)(lambda sku: {"sku": sku})
    wrapper.__annotations__ = stock.__annotations__ | {"return": dict}
    made = read(wrapper)
    assert made.signature.dump(called(made, sku="A"), Attachments()) == {"sku": "A"}


def test_a_wrapper_of_a_partial_has_the_functions_description():
    assert read(passing_on(BOUND)).desc == read(Counting(BOUND)).desc == "How many are left."


def test_a_callable_object_may_yield_its_result():
    class Count:
        def __call__(self, to: int):
            yield from range(to)

    made = read(Count())
    assert made.signature.dump(called(made, to=2), Attachments()) == [0, 1]


def test_a_partial_that_binds_an_unknown_name_is_refused():
    with pytest.raises(ConfigError, match="binds `bd`"):
        read(functools.partial(stock, bd="db"))


class Till:
    vat = 25

    def __init__(self, currency):
        self.currency = currency

    @read
    def price(self, net: int) -> str:
        return f"{net} {self.currency}"

    @read
    @classmethod
    def gross(cls, net: int) -> int:
        return net + cls.vat

    @read
    @staticmethod
    def double(net: int) -> int:
        return 2 * net

    @staticmethod
    @read
    def rate(cls: str) -> str:
        return cls

    def plain(self, net: int, /) -> str:
        return self.price(net)


def test_a_method_is_bound_to_the_instance_that_it_is_taken_from():
    euros, kroner = Till("EUR").price, Till("NOK").price
    assert [*shown(euros)] == ["net"]
    assert (called(euros, net=5), called(kroner, net=5), euros(6)) == ("5 EUR", "5 NOK", "6 EUR")
    assert called(read(Till("EUR").plain), net=5) == "5 EUR"
    assert (called(Till.gross, net=5), called(Till("EUR").double, net=5)) == (30, 10)


def test_a_static_methods_parameter_may_be_named_cls():
    assert called(Till.rate, cls="food") == "food"


def test_an_agent_refuses_a_method_without_its_instance():
    with pytest.raises(ConfigError, match="needs its `self`"):
        Agent("a", llm="any", tools=[Till.price])


def test_a_callable_object_is_described_by_its_call_and_may_be_async():
    @dataclasses.dataclass
    class Search:
        index: str

        async def __call__(self, text: str) -> str:
            """Search the index."""

    made = read(Search("books"))
    assert (made.name, made.desc, made.is_async) == ("Search", "Search the index.", True)
    assert read(functools.partial(Search("books"))).is_async


def test_a_decorator_may_ask_for_the_context_itself():
    @read
    @functools.wraps(BOUND)
    def guarded(*args, ctx, **kwargs):
        return ctx, BOUND(*args, **kwargs)

    assert called(guarded, sku="A") == ("the context", "db A low")


Cents = Annotated[int, "In cents"]


@pytest.mark.parametrize(
    "hint",
    [
        Cents,
        Cents | None,
        list[Cents],
        Annotated[int, Doc("In cents")],
        Annotated[int, "In cents", Field(gt=0)],
        Annotated[int, "A note", Field(description="In cents")],
        TypeAliasType("Price", Cents),
    ],
)
def test_annotated_text_describes_a_parameter(hint):
    def pay(amount: hint): ...

    assert "'description': 'In cents'" in str(read(pay).spec.input_schema)


def test_a_fields_alias_is_the_name_that_the_model_sees():
    @read
    def mail(from_: Annotated[str, Field(alias="from")], copies: int = Field(1, alias="cc", gt=0)):
        return from_, copies

    assert [*shown(mail)] == ["from", "cc"] and mail.spec.input_schema["required"] == ["from"]
    assert called(mail, **{"from": "a", "cc": 2}) == ("a", 2)
    assert called(mail, from_="a") == ("a", 1)


def test_an_alias_that_is_another_parameters_name_fills_only_its_own():
    @read
    def move(origin: str = Field(alias="path"), path: str = Field("bin", alias="to")):
        return origin, path

    assert called(move, path="a") == ("a", "bin")


@pytest.mark.parametrize(
    "section",
    [
        "Args:\n    amount: In cents.\n    to (str): Ignored.",
        "Parameters\n----------\namount : int\n    In cents.",
        ":param amount: In cents.",
    ],
)
@pytest.mark.parametrize("summary", ["Pay.\n\n", ""])
def test_a_docstring_describes_the_parameters_that_have_no_description(summary, section):
    def pay(amount: int, to: Annotated[str, "An account"]): ...

    pay.__doc__ = f"\n{summary}{section}"
    described = [schema.get("description") for schema in shown(read(pay)).values()]
    assert described == ["In cents.", "An account"]


@pytest.mark.parametrize(
    ("section", "left"),
    [
        (
            "Args:\n    bank: Ours.\n    cents (int): How\n        much.\n    ctx: Given.\n\n"
            "Returns:\n    cents: Left.",
            "\n\nReturns:\n    cents: Left.",
        ),
        (
            "Args:\n    cents: How much.\n    to: A name.\n    note (str): Why.",
            "\n\nArgs:\n    to: A name.\n    note (str): Why.",
        ),
        (
            "Parameters\n----------\nbank, cents : int\n    Both.\n\nNotes\n-----\ncents count.",
            "\n\nNotes\n-----\ncents count.",
        ),
        (
            ":param str bank: Ours.\n:param cents: How\n    much.\n:type cents: int\n:return: X.",
            "\n\n:return: X.",
        ),
        ("Args:\n    cents: How much.", ""),
    ],
)
def test_the_description_leaves_out_what_is_bound_or_in_the_schema(section, left):
    def pay(bank: str, cents: int, to: Annotated[str, "An account"], note, ctx): ...

    pay.__doc__ = f"Pay.\n\n{section}"
    bound = functools.partial(pay, bank="ours")
    assert read(bound).spec.description == f"Pay.{left}"
    assert tool(side_effects="read", desc=section)(bound).spec.description == section


def test_a_method_serves_two_instances_under_two_names_and_keeps_its_options():
    @dataclasses.dataclass
    class Till:
        currency: str

        @tool(side_effects="pure", auth_scopes=["till"], retries=1)
        def gross(self, net: int) -> str:
            return f"{net} {self.currency}"

    in_eur = tool(name="g_eur", side_effects="pure", retries=2)(Till("EUR").gross)
    agent = Agent("a", llm="m", tools=[Till("NOK").gross, in_eur])
    assert [(t.name, called(t, net=1), t.auth_scopes, t.retries) for t in agent.tools] == [
        ("gross", "1 NOK", {"till"}, 1),
        ("g_eur", "1 EUR", {"till"}, 2),
    ]


class Part(typing.TypedDict):
    sku: str
    parts: NotRequired[list["Part"]]


class Page(typing.TypedDict, Generic[T]):
    items: list[T]


def test_typed_dicts_of_the_standard_library_are_checked_at_any_depth():
    @read
    def build(page: Page[Part] | None) -> list[Part]:
        return page["items"]

    parts = [{"sku": "a", "parts": [{"sku": "b"}]}]
    assert build.signature.dump(called(build, page={"items": parts}), Attachments()) == parts
    with pytest.raises(InvalidRequest, match=r"parts\.0\.sku: Field required"):
        build.check_args({"page": {"items": [{"sku": "a", "parts": [{}]}]}})
    with pytest.raises(CallFailed, match="sku: Field required"):
        build.signature.dump([{}], Attachments())


def test_unpacked_keywords_are_parameters():
    @read
    def order(**part: Unpack[Part]):
        return part

    assert order.spec.input_schema["required"] == ["sku"]
    assert called(order, sku="a") == {"sku": "a"}
    assert called(order, sku="a", parts=[]) == {"sku": "a", "parts": []}


@pytest.mark.parametrize(
    "hint",
    [
        ToolContext,
        ToolContext[sqlite3.Connection],
        Optional[ToolContext[int]],  # noqa: UP045
        Annotated[ToolContext, "The task"],
        TypeAliasType("Context", ToolContext[int]),
        "ToolContext[NotYetDefined] | None",
    ],
)
def test_the_context_is_known_by_its_type_under_any_name(hint):
    def peek(run: hint):
        return run

    assert not shown(made := read(peek)) and called(made) == "the context"


def test_names_that_are_imported_only_for_type_checkers(tmp_path, monkeypatch):
    source = """
        from __future__ import annotations
        from functools import partial
        from typing import TYPE_CHECKING
        from pydantic import BaseModel
        from taskloom import tool

        if TYPE_CHECKING:
            import datetime as dt
            from no_such_package import Client, Pools, Report
            from taskloom import ToolContext as Context

        @tool(side_effects="read")
        def later(day: dt.date, run: Context[Pools]) -> Below:
            return {"year": str(day.year)}

        def report(client: Client, n: int) -> Report:
            return n

        def make():
            class Local(BaseModel):
                n: int

            @tool(side_effects="read")
            def local(args: Local):
                return args.n

            return local

        class Below(BaseModel):
            year: int
    """
    (tmp_path / f"{(name := f'm{uuid.uuid4().hex}')}.py").write_text(textwrap.dedent(source))
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module(name)
    try:
        returned = called(module.later, day="2030-01-02")
        assert module.later.signature.dump(returned, Attachments()) == {"year": 2030}
        assert called(module.make(), n="4") == 4
        bound = read(functools.partial(module.report, "client"))
        assert bound.signature.dump(called(bound, n=1), Attachments()) == 1
        with pytest.raises(ConfigError, match="importing 'Client' failed"):
            read(module.report)
    finally:
        del sys.modules[name]


def test_an_example_may_carry_a_description():
    examples = [{"args": {"sku": "A"}, "description": "One article"}, {"sku": "B"}]
    lines = Tool(BOUND, side_effects="read", examples=examples).spec.description.splitlines()
    assert lines[1:] == [
        'Example arguments (One article): {"sku":"A"}',
        'Example arguments: {"sku":"B"}',
    ]
    with pytest.raises(ConfigError, match=r"sku: Field required.*Correct its `examples`"):
        Tool(BOUND, side_effects="read", examples=[{"args": {}, "description": "None"}])


def test_a_tool_may_itself_take_args_and_a_description():
    class Job(BaseModel):
        args: dict[str, int]
        description: str

    def submit(job: Job): ...

    own = {"args": {"n": 1}, "description": "Mine"}
    made = Tool(submit, side_effects="read", examples=[own, {"args": own, "description": "Why"}])
    text = '{"args":{"n":1},"description":"Mine"}'
    assert made.spec.description == f"Example arguments: {text}\nExample arguments (Why): {text}"
