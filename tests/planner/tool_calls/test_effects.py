import asyncio

import pytest

from taskloom import Budget, Tool, ToolContext, ToolSource, Verdict, rule, tool
from taskloom.testing import call, say, until, use
from tests.planner.tool_calls.calls import app, approvals, codes, paused, results, start

DONE = say("done")


class Till(ToolSource):
    """A tool whose first runs hang, and which a test can redeclare as a deploy would."""

    def __init__(self, hangs=1, **options):
        self.charges, self.keys, self.hangs = [], [], hangs
        self.declare(**options)

    def declare(self, side_effects="stateful", **options):
        self.offered = [Tool(self.charge, side_effects=side_effects, **options)]

    async def charge(self, cents: int, ctx: ToolContext) -> str:
        self.keys.append(ctx.idempotency_key)
        self.charges.append(cents)
        if len(self.charges) <= self.hangs:
            await asyncio.Event().wait()
        return "charged"

    async def tools(self):
        return self.offered

    async def aclose(self): ...


def begin(loom, till):
    run = loom(app(till))
    handle, script = start(run, call(use("charge", cents=5)), DONE)
    until(lambda: till.charges, "the effect has begun")
    return run, handle, script


def test_a_denied_uncertain_effect_is_not_repeated(loom):
    run, handle, script = begin(loom, till := Till())
    run.crash()
    [asked] = approvals(run)
    assert (asked.reason, asked.tool, asked.args) == ("uncertain_effect", "charge", {"cents": 5})
    run.client.deny(asked.id, feedback="it went through")
    assert handle.result().answer == "done" and till.charges == [5]
    assert codes(script) == ["uncertain_effect"] and "it went through" in script.seen()


def test_a_second_crash_asks_again_and_keeps_the_edit(loom):
    run, handle, script = begin(loom, till := Till(hangs=2))
    run.crash()
    run.client.approve(approvals(run)[0].id, args={"cents": 4})
    until(lambda: len(till.charges) == 2, "the effect has begun again")
    run.crash()
    [again] = approvals(run)
    assert again.args == {"cents": 4}
    run.client.approve(again.id)
    handle.wait()
    [told] = results(script)
    assert till.charges == [5, 4, 4] and told["result"] == "charged" and ":4}" in told["note"]


@pytest.mark.parametrize("options", [{"idempotent": True}, {"side_effects": "read"}])
def test_a_harmless_call_runs_again_unasked_with_the_same_key(loom, options):
    run, handle, _ = begin(loom, till := Till(**options))
    run.crash()
    assert handle.result(30).answer == "done"
    assert len(till.keys) == 2 and len(set(till.keys)) == 1


@pytest.mark.parametrize(
    "deploy", [{"side_effects": "write"}, {"side_effects": "read"}, {"idempotent": True}]
)
def test_no_deploy_makes_a_cut_off_effect_certain(loom, deploy):
    run, handle, script = begin(loom, till := Till())
    till.declare(**deploy)
    run.crash()
    run.client.deny(approvals(run)[0].id)
    handle.wait()
    assert codes(script) == ["uncertain_effect"] and till.charges == [5]


def test_a_cut_off_effect_whose_tool_is_gone_is_not_reported_as_never_run(loom):
    run, handle, script = begin(loom, till := Till(idempotent=True))
    till.offered = []
    run.crash()
    run.client.approve(approvals(run)[0].id)
    handle.wait()
    assert codes(script) == ["unknown_tool"] and "may have taken effect" in script.seen()


def answer(run, handle, question, payload):
    def asked():
        pause = handle.get().pause
        return pause if pause and pause.payload == question else None

    run.client.resume(until(asked, f"{question} is asked").resume_token, payload)


def test_a_sync_effect_may_pause_twice_and_is_not_uncertain(loom):
    @tool(side_effects="stateful")
    def enrol(ctx: ToolContext) -> list[int]:
        try:
            return [ctx.run(ctx.pause("await_input", name)) for name in ("first", "second")]
        except Exception:
            return []

    run = loom(app(enrol))
    handle, script = start(run, call(use("enrol")), DONE)
    answer(run, handle, "first", 1)
    answer(run, handle, "second", 2)
    assert handle.wait().usage.tool_calls == 1
    assert results(script) == [[1, 2]] and not run.client.approvals().items


def test_one_calls_answer_does_not_rerun_another_paused_effect(loom):
    runs = []

    @tool(side_effects="stateful")
    async def wait(name: str, ctx: ToolContext):
        runs.append(name)
        async with asyncio.TaskGroup() as group:
            reply = group.create_task(ctx.pause("await_input", name))
        return reply.result()

    run = loom(app(wait))
    handle, script = start(run, call(use("wait", name="x"), use("wait", name="y")), DONE)
    first = paused(handle).payload
    for name in (first, "y" if first == "x" else "x"):
        answer(run, handle, name, name.upper())
    handle.wait()
    assert results(script) == ["X", "Y"] and sorted(runs) == ["x", "x", "y", "y"]


def test_a_crash_after_a_pause_is_uncertain(loom):
    begun = []

    @tool(side_effects="stateful")
    async def pay(ctx: ToolContext):
        begun.append(await ctx.pause("oauth", "grant"))
        await asyncio.Event().wait()

    run = loom(app(pay))
    handle, _ = start(run, call(use("pay")), DONE)
    answer(run, handle, "grant", "ok")
    until(lambda: begun, "the effect has begun")
    run.crash()
    assert approvals(run)[0].reason == "uncertain_effect"


def test_a_retried_tool_job_calls_its_tool_again_with_the_same_key(loom):
    keys = []

    @tool(side_effects="stateful", idempotent=True)
    def save(ctx: ToolContext) -> dict:
        keys.append(ctx.idempotency_key)
        return {"rows": 1 // (len(keys) - 1)}

    handle = loom(app(save)).client.submit("a", tool="save")
    assert "ZeroDivisionError" in handle.wait().error.message
    handle.retry()
    result = handle.result()
    assert (result.answer, result.output) == ('{"rows":1}', {"rows": 1}) and keys[0] == keys[1]


@tool(side_effects="stateful")
async def sign(ctx: ToolContext) -> str:
    return await ctx.pause("await_input", "name")


@pytest.mark.parametrize("point", ["ask.before_commit", "ask.after_commit"])
def test_a_crash_around_a_pauses_question_leaves_no_doubt(loom, point):
    run = loom(app(sign))
    run.crash_at(point)
    handle, script = start(run, call(use("sign")), DONE)
    answer(run, handle, "name", "signed")
    handle.wait(30)
    assert (run.crashes, results(script)) == (1, ["signed"])


def test_a_retry_puts_a_paused_effects_question_again(loom):
    run = loom(app(sign))
    two = call(use("sign"), use("sign"))
    handle, script = start(run, two, DONE, budget=Budget(hop_budget=1))
    assert handle.wait().finish_reason == "budget_exhausted"
    handle.retry(budget=Budget(hop_budget=2))

    def answered():
        if (task := handle.get()).pause:
            run.client.resume(task.pause.resume_token, "signed")
        return task.ended

    until(answered, "both are answered")
    assert results(script) == ["signed"] * 2


def test_each_retry_of_a_tool_job_calls_its_tool_once(loom):
    runs = []

    @tool(side_effects="stateful")
    def pay():
        runs.append("paid")
        raise ConnectionError("no receipt")

    handle = loom(app(pay)).client.submit("a", tool="pay")
    for times in (1, 2, 3):
        assert handle.wait().status == "failed" and len(runs) == times
        handle.retry()


def test_a_retried_tool_job_does_not_repeat_a_call_that_went_well(loom):
    runs, verdicts = [], iter([Verdict.stop("The judge is away."), None])

    @tool(side_effects="stateful")
    def pay() -> str:
        runs.append("paid")
        return "receipt"

    judge = rule("tool_result", name="judge", slow=True)(lambda _: next(verdicts))
    handle = loom(app(pay, guardrails=[judge])).client.submit("a", tool="pay")
    assert handle.wait().error.code == "guardrail"
    handle.retry()
    assert handle.result().answer == "receipt" and runs == ["paid"]
