"""A fork knows what its origin knew at the kept turn: no less, and no more."""

import pytest

from taskloom import App, Message, PlannerResult, ShortTermMemory
from taskloom.testing import call, say, use
from tests.harness.agents import planner_of
from tests.task_service.team import children, lead, spawn, team

LOOK = use("lookup", key="k")


def fork_after(run, look):
    """Two children, of which "late" ends only after the origin has made the call `look`."""
    run.model.script("early", say("FOUND-early"))
    run.model.script("late", say("FOUND-late", gate="late"))
    spawns = call(spawn("early"), spawn("late"))
    script = run.model.script("job", spawns, call(look), call(LOOK, gate="on"), say("done"))
    task = run.client.submit("lead", "job")
    script.reached(2)
    run.model.open("late")
    children(run, task)["late"].result()
    run.model.open("on")
    task.result()
    return script, task.fork(2)


@pytest.mark.parametrize(
    "look", [use("tasks.wait", mode="any"), use("tasks.wait", timeout_s=0.2), use("tasks.list")]
)
def test_a_fork_hears_once_from_a_child_that_its_kept_turns_saw_unfinished(start, look):
    script, fork = fork_after(start(team()), look)
    fork.result()
    assert script.seen().count("FOUND-late") == 1 and "FOUND-early" in script.seen()


def test_a_fork_of_a_fork_hears_from_the_first_origins_children(loom):
    run = loom(team())
    script, fork = fork_after(run, use("tasks.wait", mode="any"))
    fork.result()
    fork.fork(1).result()
    assert [script.seen().count(f"FOUND-{name}") for name in ("early", "late")] == [1, 1]


def three_turns(run, second=None):
    for word in ("one", "three"):
        run.model.script(word, say(f"SAID-{word}"))
    script = run.model.script("two", second or say("SAID-two"))
    turns = [run.client.submit("lead", word, session_id="s") for word in ("one", "two", "three")]
    return script, turns


def test_a_fork_at_its_start_sees_neither_its_old_answer_nor_later_turns(start):
    script, turns = three_turns(start(team()))
    turns[2].result()
    for origin in (turns[1], turns[1].fork(0)):
        origin.result()
        origin.fork(0).result()
        assert "SAID-one" in script.seen()
        assert "SAID-two" not in script.seen() and "three" not in script.seen()


def test_a_fork_is_not_told_a_summary_of_later_turns(loom):
    memory = ShortTermMemory(strategy="rolling_summary", full_turns=0)
    run = loom(App(agents=[lead(short_term_memory=memory)]))
    run.model.default(lambda request: say("SUMMARY " + request["messages"][-1]["content"][-80:]))
    script, turns = three_turns(run)
    turns[2].result()
    turns[1].fork(0).result()
    assert "SAID-one" in script.seen() and "SAID-two" not in script.seen()


def test_a_fork_of_a_turn_that_never_began_remembers_the_turns_before_it(start):
    run = start(team())
    run.model.script("one", say("SAID-one"))
    script = run.model.script("two", say("SAID-two"))
    run.client.submit("lead", "one", session_id="s").result()
    never = run.client.submit("lead", "two", session_id="s", run_at="2999-01-01T00:00:00Z")
    never.fork(0).result()
    assert "SAID-one" in script.seen()


@pytest.mark.parametrize("which", [{}, {"group": "g"}])
def test_a_fork_waits_for_the_kept_children_as_for_its_own(loom, which):
    async def solve(*, model, toolkit, **_):
        for key in "xy":
            job = {"tool": "lookup", "args": {"key": key}, "group": "g"}
            await toolkit.execute_tool("tasks.spawn", job)
        for _ in range(2):
            await model.complete([Message("user", "meanwhile")])
        waited = await toolkit.execute_tool("tasks.wait", which)
        return PlannerResult(output=[task["facts"] for task in waited.data["tasks"]])

    run = loom(App(agents=[lead(planner=planner_of(solve))]))
    run.model.default(say("ok"))
    task = run.client.submit("lead", "job")
    assert task.result().output == task.fork(1).result().output == ["value-of-x", "value-of-y"]
