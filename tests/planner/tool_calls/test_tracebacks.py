"""A traceback is for the developer, and shows only their code."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from pydantic import BaseModel, field_validator
from structlog.testing import capture_logs

from taskloom import ToolContext, rule, tool
from taskloom.testing import call, say, use
from taskloom_planner.guardrails.redaction import MAX_TRACEBACK_CHARS
from tests.harness.agents import journal, planner_of, start


def price_of(row):
    return row["price"]


def blocking():
    return price_of({})


async def awaiting():
    return price_of({})


async def grouped():
    async with asyncio.TaskGroup() as group:
        group.create_task(awaiting())


def chained():
    try:
        price_of({})
    except KeyError as error:
        raise ValueError("no price") from error


class Order(BaseModel):
    id: int = 1

    @field_validator("id")
    @classmethod
    def is_known(cls, given):
        return price_of({})


def validated(order: Order):
    return order.id


def failed_call(loom, function, args=None, fields=None, **job):
    run = start(loom, tools=[tool(side_effects="read", name="t")(function)], **(fields or {}))
    script = run.model.default(call(use("t", **(args or {}))), say("done"))
    with capture_logs() as logs:
        (task := run.client.submit("a", "job", **job)).result()
    [record] = journal(task, "tool.finished")
    logged = [log["trace"] for log in logs if log["event"] == "tool.raised"]
    return record.get("traceback"), logged, json.dumps(script.requests)


@pytest.mark.parametrize("function", [blocking, awaiting, grouped, chained, validated])
def test_it_is_in_the_journal_and_the_log_and_never_in_the_prompt(loom, function):
    trace, logged, sent = failed_call(loom, function, {"id": 1} if function is validated else {})
    assert 'return row["price"]' in trace and logged == [trace] and "price_of" not in sent
    assert not any(name in trace for name in ("taskloom_planner", "concurrent", "threading.py"))


def test_it_is_redacted_and_bounded(loom):
    def leak(ctx: ToolContext):
        raise ValueError(f"{ctx.tool_context['token']} " * 5000)

    trace, logged, _ = failed_call(loom, leak, tool_context={"token": "hunter2-hunter2"})
    assert "hunter2" not in trace + logged[0] and "in leak" in trace
    assert len(trace) <= MAX_TRACEBACK_CHARS


def test_a_secret_of_several_lines_is_redacted_in_a_group_too(loom):
    async def leak(ctx: ToolContext):
        raise ExceptionGroup("all", [ValueError(ctx.tool_context["login"])])

    trace, _, _ = failed_call(loom, leak, tool_context={"login": "user=ada-prod\npass=hunter2"})
    assert "hunter2" not in trace and "ValueError: [REDACTED]" in trace


def test_it_has_no_message_that_a_guardrail_has_not_seen(loom):
    def pay():
        try:
            int(" ".join(["4111"] * 4))
        except ValueError as error:
            raise RuntimeError from error

    rules = [rule("tool_result", name="cards")(lambda subject: None)]
    trace, logged, _ = failed_call(loom, pay, fields={"guardrails": rules})
    assert "4111 4111" not in f"{trace} {logged}" and "\nValueError\n" in trace


def test_a_planners_is_in_its_journal(loom):
    async def solve(**_):
        price_of({})

    task = start(loom, planner=planner_of(solve)).client.submit("a", "job")
    assert task.wait().error.code == "planner_error"
    assert "in price_of" in journal(task, "planner.raised")[0]["traceback"]


def closed_cursor():
    with closing(sqlite3.connect(":memory:")) as db:
        return db.execute("SELECT 1")


@pytest.mark.parametrize(
    ("function", "said"), [(lambda: object(), "type `object`"), (closed_cursor, "closed database")]
)
def test_a_result_that_is_refused_shows_none_of_our_frames(loom, function, said):
    trace, logged, _ = failed_call(loom, function)
    assert said in trace and "File " not in trace and logged == [trace]
