"""A task's output as the class that the caller names."""

import inspect
import pickle
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Annotated, NotRequired, get_overloads

import pydantic
import pytest
from pydantic import (
    AliasChoices,
    BaseModel,
    ConfigDict,
    Field,
    RootModel,
    computed_field,
    field_validator,
)
from pydantic.alias_generators import to_camel
from typing_extensions import TypeAliasType, TypedDict

from taskloom import Agent, App, AsyncClient, Client, InvalidRequest, UnexpectedOutput, tool
from taskloom.testing import say
from taskloom_contract.resources import Result

WRITTEN = '{"total": "12.50", "due": "2030-01-31"}'


class Invoice(BaseModel):
    model_config = ConfigDict(strict=True)

    total: Decimal
    due: date


INVOICE = Invoice(total=Decimal("12.50"), due=date(2030, 1, 31))


@tool(side_effects="read")
def unpaid() -> list[Invoice]:
    """The open invoices."""
    return [INVOICE]


@pytest.fixture
def run(loom):
    agents = [Agent("clerk", llm="any", output=Invoice), Agent("plain", llm="any", tools=[unpaid])]
    run = loom(App(agents=agents))
    run.model.default(say(WRITTEN))
    return run


def test_the_output_has_the_class_that_is_named_and_else_is_json(run):
    task = run.client.submit("clerk", "q", output=Invoice)
    typed, untyped = task.result(), run.client.task(task.id).result()

    assert typed.output == INVOICE
    assert run.client.task(task.id, output=Invoice).result() == typed
    assert task.fork(0).result().output == INVOICE
    assert type(untyped) is Result and untyped.output == {"total": "12.50", "due": "2030-01-31"}
    assert task.get().result == untyped
    assert typed.model_dump_json(warnings="error") == untyped.model_dump_json()
    assert pickle.loads(pickle.dumps(typed)) == typed


async def test_the_async_client_reads_the_same_output(run):
    async with AsyncClient(run.url) as client:
        task = await client.submit("clerk", "q", output=Invoice)
        handles = [task, client.task(task.id, output=Invoice)]
        await task.wait()
        handles.append(await task.fork(0))
        assert [(await handle.result()).output for handle in handles] == [INVOICE] * 3


def test_a_handle_keeps_its_class_through_a_retry(run):
    run.model.script("q", say(WRITTEN, fail=[401]))
    task = run.client.submit("clerk", "q", output=Invoice)
    run.reaches(task, "failed")
    task.retry()
    assert task.result().output == INVOICE


def test_any_type_that_pydantic_validates_will_do(run):
    @dataclass
    class Due:
        due: date

    task = run.client.submit("plain", tool="unpaid", output=list[Invoice])
    assert task.result().output == [INVOICE]
    assert run.client.task(task.id, output=list[Due]).result().output == [Due(INVOICE.due)]


class Receipt(BaseModel):
    paid: bool


class Faulty(BaseModel):
    total: str

    @field_validator("total")
    @classmethod
    def _look_up(cls, total):
        return {}[total]


@pytest.mark.parametrize(
    ("agent", "output", "code", "said"),
    [
        ("clerk", Receipt, "wrong_output", "does not fit Receipt: paid: Field required"),
        ("clerk", Faulty, "wrong_output", "a validator raised KeyError"),
        ("plain", Invoice, "no_output", "no output to read as Invoice.*'plain' has an `output`"),
    ],
)
def test_an_output_that_cannot_be_read_is_refused_and_kept(run, agent, output, code, said):
    task = run.client.submit(agent, "q", output=output)
    with pytest.raises(UnexpectedOutput, match=said) as refused:
        task.result()

    error = pickle.loads(pickle.dumps(refused.value))
    assert error.code == code and task.id in error.message
    assert error.task.result == run.client.task(task.id).result()
    assert "12.50" in error.task.result.answer


class Unfinished(BaseModel):
    lines: "list[Undefined]"  # noqa: F821


@pytest.mark.parametrize("output", ["Invoice", INVOICE, Client, Unfinished, {"type": "object"}])
def test_what_is_no_readable_class_starts_no_task(run, output):
    with pytest.raises(InvalidRequest, match="cannot be read as"):
        run.client.submit("clerk", "q", output=output)
    assert run.client.tasks().items == []


class Line(BaseModel):
    model_config = ConfigDict(extra="forbid")

    cents: int = Field(default=0, serialization_alias="amount")
    unit: str = Field(default="", validation_alias=AliasChoices("per", "each"))

    @computed_field
    @property
    def dollars(self) -> float:
        return self.cents / 100


class Discount(BaseModel):
    amount: int


Lines = TypeAliasType("Lines", list[Line])


class Order(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)

    first_line: Line | None = None
    lines: list[Annotated[Line | Discount, Field(description="One of them.")]] = []
    by_name: dict[str, Line] = {}
    pair: tuple[int, Line] | None = None
    named: Lines = []


@dataclass
class Parcel:
    line: Line
    grams: Annotated[int, Field(serialization_alias="weight")] = 0


@pydantic.dataclasses.dataclass
class Crate:
    grams: int = Field(default=0, serialization_alias="weight")


class Label(TypedDict, total=False):
    line: Line
    grams: NotRequired[Annotated[int, Field(serialization_alias="weight")]]


class Shipment(BaseModel):
    parcel: Parcel
    crate: Crate
    label: Label


LINE = '{"cents": 250, "per": "kg"}'
PACKED = f'{{"line": {LINE}, "grams": 7}}'


@pytest.mark.parametrize(
    ("output", "written"),
    [
        (Line, LINE),
        (RootModel[list[Line]], f"[{LINE}]"),
        (Order, f'{{"firstLine": {LINE}, "byName": {{"amount": {LINE}}}, "pair": [1, {LINE}]}}'),
        (Order, f'{{"lines": [{{"amount": 5}}, {LINE}], "named": [{LINE}]}}'),
        (Shipment, f'{{"parcel": {PACKED}, "crate": {{"grams": 7}}, "label": {PACKED}}}'),
        (RootModel[list[Line] | list[Discount]], '[{"amount": 5}]'),
        (RootModel[Line | dict[str, float]], '{"amount": 5, "tip": 1}'),
    ],
)
def test_the_agents_class_reads_back_what_it_has_written(loom, output, written):
    run = loom(App(agents=[Agent("clerk", llm="any", output=output)]))
    run.model.default(say(written))
    read = run.client.submit("clerk", "q", output=output).result().output
    assert read == output.model_validate_json(written)


@pytest.mark.parametrize("name", ["submit", "task"])
def test_each_style_states_the_parameters_that_the_method_has(name):
    with Client() as client:
        method = inspect.unwrap(getattr(client, name).__func__)
    real, *stated = (
        list(inspect.signature(each).parameters.values())[1:]
        for each in (method, *get_overloads(method))
    )
    assert stated == [real, real]
