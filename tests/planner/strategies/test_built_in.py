import json

import pytest

from taskloom import BackgroundTasks, Budget, tool
from taskloom.testing import call, say, use
from taskloom.testing.conformance import PlannerConformance
from tests.harness.agents import journal, start

ALL = ["reactive", "plan_execute_reflect", "reflect_decide_act"]
ROOMY = Budget(max_iters=30)


def in_order(*replies):
    """For planners that keep several conversations, where counting replies finds no place."""
    left = list(replies)
    return lambda request: left.pop(0)


def says(**fields):
    return say(json.dumps(fields))


def thinks(decision, *known, action=""):
    return says(known=known, missing="the rest", decision=decision, action=action)


def progress(task):
    return [data["text"] for data in journal(task, "progress")]


def test_a_plan_is_shown_worked_off_and_extended_by_its_review(loom):
    run = start(loom, planner="plan_execute_reflect", budget=ROOMY)
    replies = in_order(
        says(steps=["find a", "find b"]),
        call(use("lookup", key="a")),
        say("a is known"),
        say("b is known"),
        says(assessment="c is missing", verdict="continue", steps=["find c"]),
        say("c is known"),
        says(assessment="all there", verdict="done"),
        say("the answer"),
    )
    script = run.model.script("q", replies)
    task = run.client.submit("a", "q")
    assert task.result().answer == "the answer"
    assert progress(task) == [
        "Plan: find a; find b",
        "Step 1 of 2: find a",
        "Step 2 of 2: find b",
        "Review: c is missing",
        "Plan: find c",
        "Step 1 of 1: find c",
        "Review: all there",
    ]
    assert "value-of-a" in json.dumps(script.requests[2])
    assert "a is known" in script.seen() and "value-of-a" not in script.seen()


def test_steering_drops_the_rest_of_a_plan_for_a_review(loom):
    run = start(loom, planner="plan_execute_reflect", budget=ROOMY)
    replies = in_order(
        says(steps=["find a", "find b"]),
        call(use("lookup", key="a"), gate="go"),
        say("a is known"),
        says(assessment="b is unwanted", verdict="done"),
        say("only a"),
    )
    script = run.model.script("q", replies)
    task = run.client.submit("a", "q")
    script.reached(1)
    task.steer("Forget b", kind="redirect")
    run.model.open("go")
    assert task.result().answer == "only a"
    assert "Step 2 of 2: find b" not in progress(task) and "Forget b" in script.seen()


def test_reflection_keeps_its_notes_and_only_the_latest_action(loom):
    run = start(loom, planner="reflect_decide_act", budget=ROOMY)
    replies = in_order(
        thinks("act", action="find a"),
        call(use("lookup", key="a")),
        thinks("act", "a is known", action="find b"),
        call(use("lookup", key="b")),
        thinks("answer", "a and b are known"),
        say("the answer"),
    )
    script = run.model.script("q", replies)
    task = run.client.submit("a", "q")
    assert task.result().answer == "the answer"
    third = json.dumps(script.requests[4])
    assert "a is known" in third and "value-of-b" in third and "value-of-a" not in third
    assert progress(task)[1:] == ["Decided to act. find b", "Decided to answer."]


@pytest.mark.parametrize(
    ("planner", "replies"),
    [
        ("reflect_decide_act", [thinks("give_up")]),
        (
            "plan_execute_reflect",
            [says(steps=["try"]), say("no"), says(assessment="the rest", verdict="impossible")],
        ),
    ],
)
def test_giving_up_ends_the_task_as_no_path(loom, planner, replies):
    run = start(loom, planner=planner)
    run.model.script("q", in_order(*replies))
    task = run.client.submit("a", "q").wait()
    assert (task.finish_reason, task.error.message) == ("no_path", "the rest")


@pytest.mark.parametrize("planner", ALL)
def test_a_tool_can_end_the_task_under_a_planner_that_the_job_names(loom, planner):
    @tool(side_effects="read")
    def lookup(key: str) -> dict:
        """Ends it."""
        return {"_finish": "from the tool"}

    run = start(loom, tools=[lookup])
    run.model.default(PlannerConformance().reply)
    task = run.client.submit("a", "q", planner=planner)
    assert task.result().answer == "from the tool"
    assert bool(progress(task)) == (planner != "reactive")


@pytest.mark.parametrize("planner", ALL)
def test_no_answer_stands_before_the_model_has_seen_its_children(loom, planner):
    to_spawn = [call(use("tasks.spawn", tool="lookup", args={"key": "key-7"}))]

    def lead(request):
        """Spawns once, and from then on wants to end with the best that it has seen."""
        if to_spawn:
            return to_spawn.pop() if request.get("tools") else PlannerConformance().reply(request)
        best = "value-of-key-7" if "value-of-key-7" in json.dumps(request) else "value-of-key-0"
        return PlannerConformance().reply({**request, "messages": [best]})

    run = start(loom, planner=planner, budget=ROOMY, background_tasks=BackgroundTasks())
    run.model.default(lead)
    assert run.client.submit("a", "q").result().answer == "Found value-of-key-7"
