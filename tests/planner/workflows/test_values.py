"""A value is the same after its way through the journal, or the task says why it cannot be."""

from dataclasses import dataclass
from typing import Annotated

import pytest
from pydantic import AfterValidator, BaseModel, Field, SecretStr, field_validator, model_validator

from taskloom import Agent, App, InvalidRequest, tool, workflow
from taskloom.testing import say
from taskloom_planner.workflows.typed import typed
from tests.harness.workflows import begin, error_of, output_of


class Price(BaseModel):
    cents: int
    parts: list[Annotated[int, AfterValidator(lambda x: x + 1)]] = []

    @field_validator("cents")
    @classmethod
    def from_euros(cls, euros):
        return euros * 100


@dataclass
class Doubled:
    number: int

    def __post_init__(self):
        self.number *= 2


def price() -> Price:
    return Price(cents=5, parts=[1])


def test_a_validator_changes_a_value_once(loom):
    reader = Agent("reader", llm="any", output=Price)

    def several() -> dict[str, list[Price]]:
        return {"a": [price()]}

    async def flow(ctx):
        found = [
            await ctx.step("plain", price),
            await ctx.step("bare", lambda: price()),
            await ctx.step("tool", tool(side_effects="read", desc="A price.")(price)),
            (await ctx.step("nested", several))["a"][0],
            await ctx.run("run", reader, "q"),
            *await ctx.map("map", reader, ["q"]),
        ]
        doubled = await ctx.step("dataclass", Doubled, 1)
        return [[each.cents, *each.parts] for each in found], doubled.number

    run, task = begin(loom, flow, reader, worker=False)
    run.model.default(say('{"cents": 5, "parts": [1]}'))
    run.start_worker()
    assert output_of(task) == [[[500, 2]] * 6, 2]


def test_a_validator_that_a_release_has_added_may_convert_an_old_value():
    class Renamed(BaseModel):
        total: int

        @model_validator(mode="before")
        @classmethod
        def from_old(cls, given):
            return {"total": given["sum"]} if "sum" in given else given

    assert typed(Renamed).restore({"sum": 5}).total == 5


def test_an_input_that_would_be_changed_twice_is_refused(loom):
    @workflow
    async def child(given: Price) -> int:
        return given.cents

    @workflow
    async def parent(ctx):
        return await ctx.run("child", child, price())

    client = loom(App(agents=[child, parent])).client
    assert output_of(client.submit("child", input={"cents": 5})) == 500
    with pytest.raises(InvalidRequest, match="raw values"):
        client.submit("child", input=price())
    assert "raw values" in error_of(client.submit("parent")).message


class Login(BaseModel):
    password: SecretStr


class Partial(BaseModel):
    hidden: int = Field(default=0, exclude=True)


@pytest.mark.parametrize(("kind", "lost"), [(Login, "SecretStr"), (list[Partial], "'hidden'")])
def test_a_type_that_json_would_lose_a_part_of_is_refused_before_the_step_runs(loom, kind, lost):
    runs = []

    def fetch() -> kind:
        runs.append(1)

    async def flow(ctx):
        await ctx.step("fetch", fetch)

    assert lost in error_of(begin(loom, flow)[1]).message and not runs
