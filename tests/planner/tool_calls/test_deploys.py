"""What has happened or been decided stands, whatever a later release of the app is set to."""

import pytest

from taskloom import (
    Confirmation,
    Planner,
    PlannerResult,
    ToolContext,
    ToolLimits,
    Verdict,
    rule,
    tool,
)
from taskloom.testing import call, say, use
from tests.planner.tool_calls.calls import app, approvals, codes, deploy, paused, start

DONE = say("done")


@tool(side_effects="read")
async def ask(ctx: ToolContext) -> str:
    return await ctx.pause("await_input")


@pytest.fixture
def sent():
    return []


@pytest.fixture
def send(sent):
    @tool(side_effects="stateful")
    def send(text: str) -> None:
        sent.append(text)

    return send


def pausing(stage, **options):
    return [rule(stage, name="careful", **options)(lambda _: Verdict.pause("Look first."))]


@pytest.mark.parametrize(("before", "after"), [(2, 9), (9, 2), (3, 2), (2, 3)])
def test_a_reply_keeps_the_limit_on_calls_that_it_met(loom, send, sent, before, after):
    run = loom(app(send, ask, tool_limits=ToolLimits(max_calls_per_reply=before)))
    four = call(*(use("send", text=text) for text in "abcd"))
    handle, script = start(run, four, call(use("ask")), DONE)
    token = paused(handle).resume_token
    deploy(run, send, ask, tool_limits=ToolLimits(max_calls_per_reply=after))
    run.client.resume(token, "go on")
    assert handle.result().answer == "done" and len(sent) == min(before, 4)
    assert codes(script).count("too_many_calls") == 4 - len(sent)


def test_argument_failures_that_were_overcome_do_not_end_the_task_later(loom, send):
    run = loom(app(send, ask))
    handle, _ = start(run, call(use("send", text=[]), times=2), call(use("ask")), DONE)
    token = paused(handle).resume_token
    deploy(run, send, ask, tool_limits=ToolLimits(max_arg_failures=2))
    run.client.resume(token, "go on")
    assert handle.result().answer == "done"


def test_a_fork_goes_on_from_the_argument_failures_that_ended_its_origin(loom, send):
    handle, _ = start(loom(app(send)), call(use("send", text=[]), times=3), DONE)
    assert handle.wait().finish_reason == "no_path"
    assert handle.fork(keep_iters=3).result().answer == "done"


@pytest.mark.parametrize(
    "rules", [pausing("input"), pausing("tool_call"), pausing("input", slow=True)]
)
def test_a_denial_outlives_the_guardrail_that_asked_for_it(loom, send, sent, rules):
    run = loom(app(send, guardrails=rules))
    handle, _ = start(run, call(use("send", text="a")), DONE)
    paused(handle)
    deploy(run, send)
    run.client.deny(approvals(run)[0].id)
    assert handle.wait().ended and sent == []


def test_the_denial_of_a_planners_own_answer_outlives_its_guardrail(loom):
    class Curt(Planner):
        async def solve(self, **_):
            return PlannerResult(answer="no")

    run = loom(app(planner=Curt(), guardrails=pausing("output")))
    handle = run.client.submit("a", "go")
    paused(handle)
    deploy(run, planner=Curt())
    run.client.deny(approvals(run)[0].id)
    assert handle.wait().error.code == "guardrail"


@pytest.mark.parametrize("later", [[], [rule("tool_call", name="mask")(lambda _: None)]])
def test_an_approved_call_runs_with_the_masked_arguments_that_were_shown(loom, send, sent, later):
    masking = rule("tool_call", name="mask")(lambda _: Verdict.redact("salary"))
    confirmation = Confirmation(always=["send"])
    run = loom(app(send, guardrails=[masking], confirmation=confirmation))
    handle, _ = start(run, call(use("send", text="the salary")), DONE)
    paused(handle)
    deploy(run, send, guardrails=later, confirmation=confirmation)
    [asked] = approvals(run)
    run.client.approve(asked.id)
    handle.wait()
    assert sent == [asked.args["text"]] == ["the [REDACTED]"]
