"""`ctx.step`, with functions and with tools."""

import asyncio
import math
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated

import pytest
from pydantic import BaseModel, Field

from taskloom import (
    AsArtifact,
    Confirmation,
    StepFailed,
    ToolContext,
    ToolPolicy,
    tool,
    workflow,
)
from tests.harness.agents import journal
from tests.harness.workflows import begin, error_of, output_of
from tests.task_service.team import pending_approval


class Line(BaseModel):
    net_price: Decimal = Field(alias="netPrice")


@dataclass
class Point:
    x: int


VALUES = [
    (Line, Line(netPrice=Decimal("1.10"))),
    (list[Point], [Point(1)]),
    (datetime, datetime(2027, 1, 1, tzinfo=UTC)),
    (tuple[int, str], (1, "a")),
    (set[int], {1, 2}),
    (dict[int, bytes], {1: b"\xff\x00"}),
    (bytes, b"\xff\x00"),
    (float, math.inf),
    (int, 10**30),
    (str, "x" * 3_000_000),
    (Point | None, None),
    (object, Point(2)),
    (object, {"a": [1, None, b"\xff"]}),
]


@pytest.mark.parametrize("as_tool", [False, True], ids=["function", "tool"])
def test_a_result_is_whole_and_of_its_type_in_every_replay(loom_on_each_database, as_tool):
    values, seen, runs = [v for v in VALUES if not as_tool or v[0] is not object], [], []

    def giver(kind, value):
        def give() -> kind:
            """Give."""
            runs.append(kind)
            return value

        return tool(side_effects="read")(give) if as_tool else give

    givers = [giver(*each) for each in values]

    async def flow(ctx):
        seen.append([await ctx.step("give", give) for give in givers])
        await ctx.sleep("replay", 60)

    output_of(begin(loom_on_each_database, flow)[1])
    assert seen == [[value for _, value in values]] * 2 and len(runs) == len(values)


def test_a_failure_is_raised_again_in_each_replay_and_not_run_again(loom):
    caught, runs = [], []

    def broken():
        runs.append(1)
        raise KeyError("sk-" + "a1B2" * 12)

    async def flow(ctx):
        try:
            await ctx.step("risky", broken)
        except StepFailed as failure:
            caught.append((failure.name, failure.error_class, failure.message))
        await ctx.sleep("replay", 60)

    _, task = begin(loom, flow)
    output_of(task)
    assert runs == [1] and caught[0] == caught[1] and caught[0][:2] == ("risky", "KeyError")
    [failed] = journal(task, "step.failed")
    assert "in broken" in failed["traceback"] and "a1B2a1B2" not in str(failed)


def test_a_result_with_no_json_form_is_a_failure_and_not_its_repr(loom):
    async def flow(ctx):
        await ctx.step("open", lambda: asyncio.Lock)

    error = error_of(begin(loom, flow)[1])
    assert error.code == "step_failed" and "'open'" in error.message


def test_a_tool_brings_its_context_retries_timeout_and_artifacts(loom):
    keys = []

    @tool(side_effects="write", retries=1)
    def flaky(ctx: ToolContext, point: Point) -> Annotated[bytes, AsArtifact("x.bin")]:
        """Fail once."""
        keys.append(ctx.idempotency_key)
        if len(keys) == 1:
            raise ConnectionError
        return bytes([255, point.x])

    @tool(side_effects="read", timeout_s=0.05)
    async def slow() -> None:
        """Hang."""
        await asyncio.Future()

    async def flow(ctx):
        made = await ctx.step("flaky", flaky, Point(7))
        with pytest.raises(StepFailed) as failure:
            await ctx.step("slow", slow)
        return [*made, failure.value.code]

    _, task = begin(loom, flow)
    assert output_of(task) == [255, 7, "timeout"] and keys[0] == keys[1]
    assert [file.name for file in task.result().artifacts] == ["x.bin"]


@pytest.mark.parametrize(("approve", "outcome"), [(True, [5, 5]), (False, [5])])
def test_an_effect_that_a_crash_cut_off_goes_to_a_person(loom, approve, outcome):
    paid = []

    @tool(side_effects="external")
    async def pay(cents: int) -> None:
        """Pay."""
        paid.append(cents)
        if len(paid) == 1:
            await asyncio.Future()

    async def flow(ctx):
        await ctx.step("pay", pay, cents=5)

    run, task = begin(loom, flow)
    run.until(lambda: paid)
    run.crash()
    asked = pending_approval(run)
    assert (asked.reason, asked.tool, asked.args) == ("uncertain_effect", "pay", {"cents": 5})
    (run.client.approve if approve else run.client.deny)(asked.id)
    assert task.wait().status == ("complete" if approve else "failed") and paid == outcome


@tool(side_effects="external")
def mail(to: str) -> str:
    """Send a mail."""
    return f"sent to {to}"


@pytest.mark.parametrize("named", ["mail", "notify"])
def test_a_confirmation_names_the_tool_or_the_step_and_its_edit_counts(loom, named):
    @workflow(confirmation=Confirmation(always=[named]))
    async def flow(ctx):
        return await ctx.step("notify", mail, "all")

    run, task = begin(loom, flow)
    run.client.approve(pending_approval(run).id, args={"to": "some"})
    assert output_of(task) == "sent to some"


def test_an_approval_does_not_hold_for_arguments_that_a_release_has_changed(loom):
    to = ["some"]

    @workflow(confirmation=Confirmation(always=["mail"]))
    async def flow(ctx):
        return await ctx.step("notify", mail, to[-1])

    run, task = begin(loom, flow)
    first = pending_approval(run)
    to.append("all")
    run.client.approve(first.id)
    assert pending_approval(run).args == {"to": "all"} and not task.get().ended


def test_a_job_can_deny_a_tool_that_the_code_has_chosen(loom):
    async def flow(ctx):
        return await ctx.step("notify", mail, "all")

    run, task = begin(loom, flow)
    assert output_of(task) == "sent to all"
    narrowed = run.client.submit("flow", tool_visibility=ToolPolicy(denied_tools={"mail"}))
    assert error_of(narrowed).code == "step_failed"


async def nested(ctx):
    await ctx.step("outer", ctx.sleep, "inner", 1)


async def called(ctx):
    await ctx.step("early", asyncio.sleep(0))


async def unnamed(ctx):
    await ctx.step(print, "text")


async def stores(ctx):
    await ctx.artifacts.upload("text", name="a.txt")


async def wrong_argument(ctx):
    await ctx.step("notify", mail, whom="all")


async def naive(ctx):
    await ctx.sleep("until", datetime(2030, 1, 1))  # noqa: DTZ001


@pytest.mark.parametrize(
    ("flow", "said"),
    [
        (nested, "inside the step 'outer'"),
        (called, "Do not call it yourself"),
        (unnamed, "no name for a call"),
        (stores, "Make it a step"),
        (wrong_argument, "whom"),
        (naive, "no time zone"),
    ],
)
def test_a_mistake_is_named_with_its_remedy(loom, flow, said):
    assert said in error_of(begin(loom, flow)[1]).message


def test_the_calls_of_a_workflow_have_a_limit(loom, monkeypatch):
    monkeypatch.setattr("taskloom_planner.workflows.calls.MAX_CALLS", 20)

    async def flow(ctx):
        while True:
            await ctx.step("again", int)

    assert error_of(begin(loom, flow)[1]).code == "too_many_calls"
