"""An agent that a tool runs has steps of its own."""

import pytest

from taskloom import Confirmation
from taskloom.testing import call, raw, say, use
from tests.planner.adoption.shop import Shop, answer_of, paused_for, results_in

SAFE = {"ask": "read", "lookup": "read"}


@pytest.fixture(params=["caller", "sync_caller"])
def team(request, theirs):
    shop = Shop()
    return shop, theirs.agent(
        getattr(theirs, request.param)(theirs.agent(*shop.tools, name="expert"))
    )


def test_a_crash_repeats_no_step_of_the_experts(team, model, start):
    shop, agent = team
    run = start(agent, side_effects=SAFE)
    script = model.script(
        "q", call(use("ask", question="x"), use("ask", question="y")), say("done")
    )
    inner = [model.script(k, call(use("lookup", key=k)), say(k.upper(), gate="go")) for k in "xy"]
    task = run.client.submit("a", "q")
    for each in inner:
        each.reached(1)
    run.crash()
    model.open("go")

    assert answer_of(task) == "done" and results_in(script) == ["X", "Y"]
    assert [each.steps for each in inner] == [[0, 1, 1]] * 2 and len(shop.runs) == 2
    assert task.get().usage.turns == 6


def test_the_experts_tool_waits_for_its_approval(team, model, start):
    shop, agent = team
    run = start(agent, side_effects=SAFE, confirmation=Confirmation(always=["refund"]))
    model.script("q", call(use("ask", question="x")), say("done"))
    inner = model.script("x", call(use("refund", cents=5)), say("paid"))
    task = run.client.submit("a", "q")
    run.client.approve(paused_for(run, task).id)
    assert answer_of(task) == "done" and shop.runs == ["refund 5"] and inner.steps == [0, 1]


def test_an_outage_of_the_experts_model_is_waited_out(team, model, start):
    run, down = start(team[1], side_effects=SAFE), [True]
    script = model.script("q", call(use("ask", question="x")), say("done"))
    model.script("x", lambda _: raw("{}", 503) if down else say("back"))
    task = run.client.submit("a", "q")
    run.reaches(task, "waiting")
    down.clear()
    assert answer_of(task) == "done" and results_in(script) == ["back"]
