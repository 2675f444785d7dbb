"""A traceback is for the developer, and shows only their code."""

import asyncio
import json

import pytest
from pydantic import BaseModel, field_validator
from structlog.testing import capture_logs

from taskloom import ToolContext, Verdict, rule, tool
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


@pytest.mark.parametrize("verdict", [Verdict.redact("ada@example.org"), Verdict.retry("No.")])
def test_it_does_not_keep_what_a_guardrail_has_taken_out_of_the_error(loom, verdict):
    def mail():
        raise ValueError("@".join(["ada", "example.org"]))

    rules = [rule("tool_result", name="private")(lambda subject: verdict)]
    trace, logged, _ = failed_call(loom, mail, fields={"guardrails": rules})
    assert "ada@" not in f"{trace} {logged}"


def test_a_planners_is_in_its_journal(loom):
    async def solve(**_):
        price_of({})

    task = start(loom, planner=planner_of(solve)).client.submit("a", "job")
    assert task.wait().error.code == "planner_error"
    assert "in price_of" in journal(task, "planner.raised")[0]["traceback"]
