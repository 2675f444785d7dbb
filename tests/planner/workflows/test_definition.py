"""`@workflow`, its input and its output."""

import threading
from dataclasses import dataclass
from datetime import date

import pytest
from pydantic import BaseModel

from taskloom import (
    Agent,
    App,
    BackgroundTasks,
    Budget,
    ConfigError,
    Conflict,
    InvalidRequest,
    Verdict,
    WorkflowContext,
    rule,
    tool,
    workflow,
)
from taskloom.testing import call, say, use
from tests.harness.workflows import begin, error_of, output_of, waits_for


class Order(BaseModel):
    due: date
    cents: int = 0


@dataclass
class Receipt:
    weekday: str
    cents: int


@workflow
async def book(order: Order, ctx: WorkflowContext) -> Receipt:
    """Book an order."""
    return Receipt(f"{order.due:%A}", order.cents)


@workflow(name="shout")
async def upper(text: str, ctx: WorkflowContext) -> str:
    return text.upper()


@pytest.fixture
def run(loom):
    lead = Agent("lead", llm="any", background_tasks=BackgroundTasks(agents=["book"]))
    return loom(App(agents=[book, upper, lead]))


def test_the_input_and_the_output_have_their_types(run):
    task = run.client.submit("book", input=Order(due=date(2027, 1, 1), cents=5), output=Receipt)
    assert task.result().output == Receipt("Friday", 5)
    assert task.get().input == {"due": "2027-01-01", "cents": 5}
    [about] = [each for each in run.client.agents().items if each.name == "book"]
    assert about.description == "Book an order." and about.input_schema["required"] == ["due"]


def test_a_query_is_read_as_text_or_else_as_json(run):
    assert run.client.submit("shout", '"a"').result().answer == '"A"'
    assert output_of(run.client.submit("book", '{"due": "2027-01-01"}'))["weekday"] == "Friday"


@pytest.mark.parametrize("given", [None, "text", {"due": "soon"}, [1], {}])
def test_an_input_that_does_not_fit_is_refused(run, given):
    with pytest.raises(InvalidRequest, match="takes Order") as refused:
        run.client.submit("book", input=given)
    assert refused.value.code == "invalid_input" and not run.client.tasks().items


def test_an_agent_takes_no_input_and_needs_a_query(run):
    for fields in ({"input": {"a": 1}}, {}):
        with pytest.raises(InvalidRequest, match="query"):
            run.client.submit("lead", **fields)


def test_an_agent_spawns_a_workflow_and_is_told_what_it_takes(run):
    wrong, right = (use("tasks.spawn", input={"due": day}) for day in ("soon", "2027-01-01"))
    script = run.model.script("q", call(wrong), call(right), call(use("tasks.wait")), say("done"))
    run.client.submit("lead", "q").result()
    assert "takes Order" in script.seen() and "Friday" in script.seen()
    assert "due" in str(script.requests[0]["tools"])


def test_a_workflow_runs_with_no_server():
    result = App(agents=[book]).run(book, input={"due": "2027-01-01"}, output=Receipt)
    assert result.output.cents == 0


def test_a_result_of_another_type_fails_and_can_be_retried_after_a_fix(loom):
    results = ["many"]

    async def flow(ctx) -> int:
        return results[-1]

    _, task = begin(loom, flow)
    assert error_of(task).code == "invalid_output"
    results.append(3)
    task.retry()
    assert output_of(task) == 3


def test_an_error_in_its_own_code_fails_it(loom):
    async def flow(ctx):
        return {}["missing"]

    error = error_of(begin(loom, flow)[1])
    assert error.code == "planner_error" and "KeyError" in error.message


def test_it_can_be_paused_and_cancelled_but_neither_steered_nor_forked(loom):
    async def flow(ctx):
        await ctx.wait_for("first")
        await ctx.wait_for("second")

    run, task = begin(loom, flow)
    waits_for(run, task, "first")
    with pytest.raises(Conflict, match="workflow"):
        task.steer("Hurry.")
    with pytest.raises(InvalidRequest, match="workflow"):
        task.fork(0)
    task.pause()
    run.client.signal("first")
    assert task.get().status == "paused" and run.client.signals(status="unclaimed").items
    task.resume()
    waits_for(run, task, "second")
    assert task.cancel().status == "cancelled"


def test_its_budget_binds_its_tools_and_its_time(loom):
    @tool(side_effects="read")
    def look() -> None:
        """Look."""

    @workflow(budget=Budget(hop_budget=2, deadline_s=600))
    async def flow(steps: int, ctx):
        for _ in range(steps):
            await ctx.step("look", look)
        await ctx.sleep("long", 3600)

    run, task = begin(loom, flow, given=3)
    assert "hop_budget" in error_of(task).message
    assert "deadline_s" in error_of(run.client.submit("flow", input=1)).message


def test_its_rules_judge_its_input_and_its_output(loom):
    @rule("input", "output")
    def no_eggs(subject):
        return Verdict.stop("eggs") if "egg" in str(subject.value) else Verdict.allow()

    @workflow(guardrails=[no_eggs])
    async def flow(text: str, ctx) -> str:
        return text[::-1]

    run, task = begin(loom, flow, given="ham")
    assert output_of(task) == "mah"
    for text in ("egg", "gge"):
        assert error_of(run.client.submit("flow", input=text)).code == "guardrail"


def test_its_queue_and_its_cap_apply(loom):
    gate, running = threading.Event(), []

    @workflow(queue="slow", max_concurrent=1)
    async def flow(ctx):
        await ctx.step("hold", lambda: running.append(ctx.task_id) or gate.wait(30))

    run, first = begin(loom, flow)
    second = run.client.submit("flow")
    run.until(lambda: running)
    assert (second.get().status, second.get().queue) == ("pending", "slow")
    gate.set()
    second.result()
    assert running == [first.id, second.id]


def not_async(order: Order, ctx): ...
async def two_inputs(first: int, second: int, ctx): ...
async def no_json(event: threading.Event, ctx): ...


@pytest.mark.parametrize(
    ("declare", "said"),
    [
        (lambda: workflow(not_async), "must be an `async def`"),
        (lambda: workflow(two_inputs), "one input"),
        (lambda: workflow("name"), "Give its options by name"),
        (lambda: workflow(llm="any")(book.function), "llm"),
        (lambda: App(agents=[workflow(no_json)]), "Cannot read the types"),
        (lambda: App(agents=[book, Agent("book", llm="any")]), "book"),
    ],
)
def test_a_wrong_declaration_is_refused_with_its_remedy(declare, said):
    with pytest.raises(ConfigError, match=said):
        declare()
