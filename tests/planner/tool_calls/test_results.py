"""What a tool or a step returns, through its annotation and into the journal."""

import asyncio
import datetime as dt
import functools
import itertools
import json
import sqlite3
import threading
from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Annotated, Any, Protocol

import numpy as np
import pandas as pd
import pytest
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, PlainSerializer

from taskloom import AsArtifact, Planner, PlannerResult, Tool, ToolResult, tool
from taskloom.testing import call, say, use
from taskloom_contract.json_form import limits
from taskloom_planner.tool_calls import toolkit
from taskloom_planner.tools.artifacts import Attachments
from tests.harness.agents import journal
from tests.planner.tool_calls.calls import app, codes, finish, paused, results, start

DONE = say("done")
FRAME = pd.DataFrame({"n": [1, 2]})
ROWS = [{"n": 1}, {"n": 2}]
Minutes = Annotated[dt.timedelta, PlainSerializer(lambda it: it.seconds // 60, when_used="json")]


class Count(BaseModel):
    model_config = ConfigDict(from_attributes=True)
    n: int


class Private(Count):
    password: str = "hush"


class Tag(BaseModel, frozen=True):
    n: int


class Trip(BaseModel):
    takes: Minutes = dt.timedelta(hours=1)


class Record:
    n = 3


class Named(Protocol):
    n: int


def row():
    db = sqlite3.connect(":memory:")
    db.row_factory = sqlite3.Row
    found = db.execute("SELECT 1 AS n").fetchone()
    db.close()
    return found


def dumped(hint, value):
    def give() -> hint: ...

    return Tool(give, side_effects="pure").signature.dump(value, Attachments())


@pytest.mark.parametrize(
    ("hint", "value", "expected"),
    [
        (pd.DataFrame, FRAME, ROWS),
        (list, FRAME, ROWS),
        (list[Count], FRAME, ROWS),
        (dict[str, list], {"rows": FRAME}, {"rows": ROWS}),
        (dict[str, int], pd.Series({"a": 1}), {"a": 1}),
        (list[int], pd.Series({"a": 1}), [1]),
        (NDArray[np.int64], np.arange(2), [0, 1]),
        (int, np.int64(2**62 + 1), 2**62 + 1),
        (dt.datetime | None, pd.NaT, None),
        (list[dict], [row()], [{"n": 1}]),
        (list[tuple[int]], [row()], [[1]]),
        (Iterable[int], iter(["1"]), [1]),
        (Iterator[int], iter([1]), [1]),
        (Count, Private(n=1), {"n": 1}),
        (list[Count], iter([Record()]), [{"n": 3}]),
        (ToolResult | dict, {"n": 1}, {"n": 1}),
        (Trip | dict, {"note": "None found"}, {"note": "None found"}),
        (Count | dict[str, str], {"n": 1}, {"n": 1}),
        (set[Tag], {Tag(n=1)}, [{"n": 1}]),
        (Named, Count(n=1), {"n": 1}),
        (Minutes, dt.timedelta(hours=1), 60),
        (dict, {"trip": Trip()}, {"trip": {"takes": 60}}),
        (Iterable[Trip], iter([Trip()]), [{"takes": 60}]),
        (dict[str, Iterable[Trip]], {"all": [Trip()]}, {"all": [{"takes": 60}]}),
        (Any, ToolResult([Trip()]), [{"takes": 60}]),
    ],
)
def test_an_annotation_loses_none_of_the_result(hint, value, expected):
    assert json.dumps(dumped(hint, value)) == json.dumps(expected)


def test_keys_that_the_annotation_would_make_one_are_refused():
    with pytest.raises(limits.NoJsonForm, match="two keys"):
        dumped(dict[int, str], {1: "a", "1": "b"})


def test_an_endless_result_is_refused_whatever_its_annotation(loom, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DRAWN_ITEMS", 100)

    async def stream():
        for n in itertools.count():
            yield n

    @tool(side_effects="pure")
    def numbers() -> dict[str, list[int]]:
        return {"all": itertools.count()}

    @tool(side_effects="pure")
    async def streamed():
        return stream()

    _, script = finish(loom(app(numbers, streamed)), call(use("numbers"), use("streamed")), DONE)
    assert codes(script) == ["invalid_result"] * 2
    assert "`all` gives more than 100 items" in script.seen()


def test_a_lazy_result_is_read_in_the_tools_thread_and_never_on_the_loop(loom):
    def threads():
        yield threading.current_thread().name

    async def stream():
        yield 1

    @tool(side_effects="read")
    def cursor():
        return sqlite3.connect(":memory:").execute("SELECT 1")  # It works only in this thread.

    @tool(side_effects="read")
    async def lazy() -> dict[str, list[str]]:
        return {"in": threads()}

    @tool(side_effects="read")
    def streamed() -> AsyncIterator[int]:
        return stream()

    uses = use("cursor"), use("lazy"), use("streamed")
    _, script = finish(loom(app(cursor, lazy, streamed)), call(*uses), DONE)
    rows, where, items = results(script)
    assert (rows, items) == ([[1]], [1]) and where["in"][0].startswith("tool")


def test_decorators_of_the_other_colour_are_awaited(loom):
    async def double(n: int) -> int:
        return 2 * n

    @functools.wraps(double)
    def from_sync(**args):
        return double(**args)

    @functools.wraps(double)
    async def unawaited(**args):
        return double(**args)

    tools = [
        Tool(f, name=f"t{n}", side_effects="pure") for n, f in enumerate([from_sync, unawaited])
    ]
    _, script = finish(loom(app(*tools)), call(use("t0", n=1), use("t1", n=2)), DONE)
    assert results(script) == [2, 4]


def test_a_refused_result_is_not_retried_and_leaves_the_journal_readable(loom_on_each_database):
    def failing():
        yield {}["id"]

    @tool(side_effects="pure", retries=2)
    def give(n: int):
        return [{"big": 10**5000}, failing(), 10**4000][n]

    run = loom_on_each_database(app(give))
    handle, script = start(run, call(*(use("give", n=n) for n in range(3))), DONE)
    handle.wait()
    assert "`big` has more than 4,299 digits" in script.seen() and results(script)[2] == 10**4000
    finished = {record["args"]["n"]: record for record in journal(handle, "tool.finished")}
    assert finished[1]["retries"] == 0 and 'yield {}["id"]' in finished[1]["traceback"]


def test_artifacts_are_taken_from_a_model_with_json_serializers(loom):
    class Report(Trip):
        scan: Annotated[bytes, AsArtifact("scan.bin")]
        table: Annotated[Any, AsArtifact("table.json")]

    @tool(side_effects="read")
    def report() -> Report:
        return Report(scan=b"\xff\x00", table=FRAME)

    run = loom(app(report))
    _, script = finish(run, call(use("report")), DONE)
    [told] = results(script)
    sizes = [told[name]["artifact"]["size"] for name in ("scan", "table")]
    assert told["takes"] == 60 and sizes == [2, len('[{"n":1},{"n":2}]')]


def test_a_pause_whose_payload_has_no_json_form_is_the_tools_error(loom):
    @tool(side_effects="read")
    async def ask(ctx):
        await ctx.pause("await_input", {"by": Record()})

    _, script = finish(loom(app(ask)), call(use("ask")), DONE)
    assert codes(script) == ["tool_error"] and "`by` is of type `Record`" in script.seen()


def planned(loom, solve, *tools):
    class Own(Planner):
        async def solve(self, *, toolkit, interaction, **_):
            return PlannerResult(answer="done", output=await solve(toolkit, interaction))

    run = loom(app(*tools, planner=Own()))
    return run, run.client.submit("a", "go")


def test_steps_and_planners_give_their_values_in_the_same_way(loom):
    async def solve(_, interaction):
        rows = await interaction.step(
            "rows", lambda: sqlite3.connect(":memory:").execute("SELECT 1")
        )
        return {"rows": rows, "frame": FRAME}

    assert planned(loom, solve)[1].result().output == {"rows": [[1]], "frame": ROWS}


def test_a_step_whose_result_has_no_json_form_fails_the_task(loom):
    async def solve(_, interaction):
        await interaction.step("lock", lambda: [asyncio.Lock()])

    error = planned(loom, solve)[1].wait().error
    assert error.code == "step_failed" and "`[0]` is of type `Lock`" in error.message


class Label:
    def __str__(self):
        return "3"


@pytest.mark.parametrize("value", [np.int64(3), Label()])
def test_a_call_that_the_first_release_recorded_is_found_again(loom, monkeypatch, value):
    ran = []

    @tool(side_effects="read")
    def count(n: int) -> int:
        ran.append(n)
        return n

    async def solve(toolkit, interaction):
        result = await toolkit.execute_tool("count", {"n": value})
        await interaction.ask("Go on?")
        return result.data

    with monkeypatch.context() as first_release:
        first_release.setattr(toolkit, "plain", lambda args: {"n": str(args["n"])})
        run, handle = planned(loom, solve, count)
        token = paused(handle).resume_token
    run.client.resume(token)
    assert handle.result().output == 3 and ran == [3]
