"""A workflow as a recording, and in the check of a release."""

import pytest

from taskloom import Agent, App, tool, workflow
from taskloom.replay.in_flight import faults_of
from taskloom.testing import say
from tests.harness.workflows import waits_for
from tests.task_service.team import pending_approval
from tests.taskloom.replay.shop import export


def release(runs, *, kind=int, suffix="", extra=False):
    @tool(side_effects="external")
    def pay(cents: int) -> str:
        """Pay."""
        runs.append("pay")
        return "paid"

    def price() -> kind:
        runs.append("price")
        return 5

    @workflow
    async def flow(ctx):
        cents = await ctx.step("price", price)
        if extra:
            await ctx.step("new", runs.append, "new")
        texts = await ctx.map("read", "reader", ctx.files)
        await ctx.approval("ask", "Pay?")
        paid = await ctx.step("pay", pay, cents)
        note = await ctx.wait_for("go")
        await ctx.sleep("rest", 86_400)
        return f"{texts[0]} {paid} {note} {await ctx.run('last', 'reader', 'q')}{suffix}"

    return App(agents=[flow, Agent("reader", llm="any")])


@pytest.fixture
def waiting(loom):
    run = loom(release([]))
    run.model.default(say("read"))
    task = run.client.submit("flow", files=[run.client.upload(b"text", name="a.txt")])
    run.client.approve(pending_approval(run).id)
    waits_for(run, task, "go")
    return run, task


def test_it_replays_with_no_step_no_person_and_no_wait(loom, waiting, tmp_path):
    (run, task), runs = waiting, []
    run.client.signal("go", "noted")
    task.result()
    path = export(task, tmp_path)
    same = loom(release(runs), worker=False).replay(path)
    other = loom(release(runs, suffix="!"), worker=False).replay(path)
    assert not same.changed and other.after.answer == "read paid noted read!" and not runs


@pytest.mark.parametrize(
    ("change", "fault"), [({}, ""), ({"extra": True}, ""), ({"kind": list}, "'price'")]
)
def test_the_check_names_a_value_that_no_longer_fits(waiting, change, fault):
    (run, task), runs = waiting, []
    recorded = task.recording(tree=False).tasks[0]
    found = " ".join(run.call(faults_of(release(runs, **change).catalog, recorded)))
    assert (fault in found if fault else not found) and not runs


@pytest.mark.parametrize(("extra", "left"), [(False, []), (True, [3])])
def test_the_check_says_when_a_new_call_has_stopped_it(waiting, extra, left):
    (run, task), told = waiting, []
    recorded = task.recording(tree=False).tasks[0]
    assert not run.call(faults_of(release([], extra=extra).catalog, recorded, told.append))
    assert told == left
