"""Each model call and tool call of an adopted agent is a step."""

import asyncio

import pytest
from pydantic import BaseModel

from taskloom import App, Budget, Confirmation, ToolPolicy, adopt, workflow
from taskloom.testing import call, raw, say, use
from tests.harness.workflows import error_of, output_of
from tests.planner.adoption.shop import READS, Shop, answer_of, paused_for, results_in


class Verdict(BaseModel):
    cents: int


def test_a_crash_repeats_only_the_turn_in_flight_and_swaps_no_result(theirs, model, start):
    shop, keys = Shop(), "abcdef"
    run = start(theirs.agent(*shop.tools), side_effects=READS)
    script = model.script("q", call(*(use("lookup", key=k) for k in keys)), say("done", gate="go"))
    task = run.client.submit("a", "q")
    script.reached(1)
    run.crash()
    model.open("go")

    assert answer_of(task) == "done" and script.steps == [0, 1, 1] and len(shop.runs) == 6
    assert results_in(script) == [f"value-of-{key}" for key in keys]
    usage = task.get().usage
    assert usage.turns == 2 and usage.cost_usd > 0


def test_parallel_tools_stay_parallel(theirs, model, start):
    barrier = asyncio.Barrier(3)

    async def meet(number: int) -> int:
        """Wait for the others."""
        await barrier.wait()
        return number

    model.script("q", call(*(use("meet", number=n) for n in range(3))), say("met"))
    assert answer_of(start(theirs.agent(meet)).client.submit("a", "q")) == "met"


def test_an_effect_that_a_crash_has_cut_off_waits_for_a_person(theirs, model, start):
    shop = Shop()
    shop.hangs = True
    run = start(theirs.agent(*shop.tools))
    script = model.script("q", call(use("refund", cents=5)), say("done"))
    task = run.client.submit("a", "q")
    run.until(lambda: shop.runs)
    run.crash()

    approval = paused_for(run, task)
    run.client.deny(approval.id, feedback="It went through.")
    assert approval.reason == "uncertain_effect" and answer_of(task) == "done"
    assert shop.runs == ["refund 5"] and "went through" in script.seen()


@pytest.mark.parametrize("by", ["taskloom", "framework"])
@pytest.mark.parametrize("decision", ["approve", "edit", "misfit", "deny"])
def test_an_approval_holds_no_worker_and_may_edit_the_call(theirs, model, start, by, decision):
    shop, ours = Shop(), by == "taskloom"
    agent = theirs.agent(*shop.tools, approve=[] if ours else ["refund"])
    run = start(agent, side_effects=READS, confirmation=Confirmation(always=["refund"] * ours))
    script = model.script("q", call(use("refund", cents=5), use("lookup", key="a")), say("done"))
    task = run.client.submit("a", "q")

    approval = paused_for(run, task)
    assert (approval.tool, approval.args, shop.runs) == ("refund", {"cents": 5}, ["lookup a"])
    if decision == "deny":
        run.client.deny(approval.id)
    else:
        args = {"edit": {"cents": 3}, "misfit": {"cents": "many"}}.get(decision)
        run.client.approve(approval.id, args=args)

    paid = {"approve": ["refund 5"], "edit": ["refund 3"]}.get(decision, [])
    assert answer_of(task) == "done" and shop.runs == ["lookup a", *paid] and script.steps == [0, 1]


def test_a_policy_hides_a_tool_and_refuses_its_call(theirs, model, start):
    shop = Shop()
    run = start(theirs.agent(*shop.tools))
    script = model.script("q", call(use("refund", cents=5)), say("done"))
    task = run.client.submit("a", "q", tool_visibility=ToolPolicy(denied_tools={"refund"}))

    assert answer_of(task) == "done" and not shop.runs
    assert [tool["function"]["name"] for tool in script.requests[0]["tools"]] == ["lookup"]


def test_a_tool_that_raises_is_a_failed_step_and_the_agent_goes_on(theirs, model, start):
    tries = []

    def flaky() -> str:
        """Fail."""
        tries.append(1)
        raise ValueError("no such order")

    options = {"flaky": {"retries": 1}}
    run = start(theirs.agent(flaky), side_effects={"*": "read"}, tool_options=options)
    script = model.script("q", call(use("flaky")), say("sorry", gate="go"))
    task = run.client.submit("a", "q")
    script.reached(1)
    run.crash()
    model.open("go")

    assert answer_of(task) == "sorry" and len(tries) == 2
    [finished] = [e for e in task.events() if e.type == "tool.finished"]
    assert "no such order" in finished.data["error"]["message"] and "kept" not in finished.data


def test_a_timeout_ends_a_call(theirs, model, start):
    shop = Shop()
    shop.hangs = True
    options = {"refund": {"timeout_s": 0.05}}
    run = start(theirs.agent(shop.refund), side_effects={"*": "read"}, tool_options=options)
    script = model.script("q", call(use("refund", cents=1)), say("late"))
    assert answer_of(run.client.submit("a", "q")) == "late" and "timeout" in script.seen()


@pytest.mark.parametrize(
    "budget", [Budget(token_budget=10), Budget(cost_usd=1e-9), Budget(max_iters=1)]
)
def test_a_budget_stops_it_and_a_retry_goes_on(theirs, model, start, budget):
    shop = Shop()
    run = start(theirs.agent(*shop.tools), side_effects=READS)
    script = model.script("q", call(use("lookup", key="a")), say("done"))
    task = run.client.submit("a", "q", budget=budget)

    assert task.wait(timeout=30).status == "failed" and script.steps == [0]
    task.retry(budget=Budget(token_budget=100_000, cost_usd=1, max_iters=5))
    assert answer_of(task) == "done" and script.steps == [0, 1] and len(shop.runs) == 1


def test_an_outage_is_waited_out_without_a_worker(theirs, model, start):
    down = [True]
    model.script("q", lambda _: raw("{}", 503) if down else say("back"))
    run = start(theirs.agent())
    task = run.client.submit("a", "q")
    run.reaches(task, "waiting")
    down.clear()
    assert answer_of(task) == "back"


def test_a_refused_request_fails_the_task_with_the_reason(theirs, model, start):
    model.script("q", raw('{"error": {"message": "Bad key."}}', 401))
    assert "Bad key" in error_of(start(theirs.agent()).client.submit("a", "q")).message


@pytest.mark.parametrize("stream", [True, False])
def test_text_streams_to_the_events(theirs, model, start, stream):
    script = model.script("q", say("one two three", gate="go"))
    task = start(theirs.agent(), stream=stream).client.submit("a", "q")
    texts = []
    for event in task.events():
        model.open("go")
        texts += [event.data["text"]] if event.type == "chunk" else []
    assert "".join(texts) == "one two three" * stream and script.steps == [0]


def test_its_typed_output_reaches_a_workflow(theirs, model, loom):
    judge = adopt(theirs.agent(output=Verdict), name="judge")

    @workflow
    async def flow(ctx):
        return (await ctx.run("judge", judge, "q")).cents

    model.script("q", say('{"cents": 5}'))
    assert output_of(loom(App(agents=[flow, judge])).client.submit("flow")) == 5


def test_the_kit_stands_in_for_its_model(theirs, start, monkeypatch):
    monkeypatch.undo()
    shop = Shop()
    run = start(theirs.agent(*shop.tools, output=Verdict), side_effects=READS)
    script = run.model.script("q", call(use("lookup", key="a")), say('{"cents": 5}'))
    assert output_of(run.client.submit("a", "q")) == {"cents": 5} and "value-of-a" in script.seen()


def test_the_agent_still_runs_without_taskloom(theirs, model, start):
    shop = Shop()
    agent = theirs.agent(*shop.tools)
    run = start(agent, confirmation=Confirmation(always=["lookup"]))
    model.script("q", call(use("lookup", key="a")), say("done"))
    paused_for(run, run.client.submit("a", "q"))
    assert run.call(theirs.caller(agent)("q")) == "done" and shop.runs == ["lookup a"]


def test_a_retry_asks_again_for_an_answer_that_the_framework_has_refused(theirs, model, start):
    said = ["not JSON"]
    model.script("q", lambda _: say(said[-1]))
    task = start(theirs.agent(output=Verdict)).client.submit("a", "q")
    assert error_of(task).code == "no_valid_answer"
    said.append('{"cents": 5}')
    task.retry()
    assert output_of(task) == {"cents": 5}


def test_a_tool_does_not_act_on_a_redacted_secret(theirs, model, start):
    written = []

    def write(text: str) -> None:
        """Write."""
        written.append(text)

    script = model.script(
        "q", call(use("write", text="postgres://me:hunter22@db/app")), say("done")
    )
    answer_of(start(theirs.agent(write)).client.submit("a", "q"))
    assert not written and "redact_secrets" in script.seen()


def test_calls_over_the_limit_of_a_reply_are_not_run(theirs, model, start):
    shop = Shop()
    run = start(theirs.agent(shop.lookup), tool_limits={"max_calls_per_reply": 1})
    model.script("q", call(use("lookup", key="a"), use("lookup", key="b")), say("done"))
    assert answer_of(run.client.submit("a", "q")) == "done" and shop.runs == ["lookup a"]
