import json

import pytest

from taskloom import Agent, App, BackgroundTasks, Confirmation, ToolLimits, Verdict, rule, tool
from taskloom.testing import call, say, until, use
from tests.planner.tool_calls.calls import (
    app,
    approvals,
    codes,
    finish,
    offered,
    paused,
    results,
    start,
)

DONE = say("done")
WAIT = use("tasks.wait")


@tool(side_effects="read")
def look(key: str) -> str:
    return f"value-of-{key}"


@tool(side_effects="read", background=True)
def report(topic: str) -> str:
    return f"report-on-{topic}"


def spawn(**args):
    return use("tasks.spawn", **args)


def children(run, task):
    return run.client.tasks(parent_id=task.id).items


def test_a_wait_finds_the_children_spawned_before_it_in_the_same_reply(loom):
    run = loom(app(look, report, background_tasks=BackgroundTasks()))
    uses = spawn(tool="look", args={"key": "a"}, query=None), use("report", topic="b"), WAIT
    _, script = finish(run, call(*uses), DONE)
    assert [t["facts"] for t in results(script)[2]["tasks"]] == ["value-of-a", "report-on-b"]


def test_a_tool_job_is_confirmed_once_and_the_calls_behind_it_wait(loom):
    rules = Confirmation(always=["look"])
    run = loom(app(look, background_tasks=BackgroundTasks(), confirmation=rules))
    jobs = [spawn(tool="look", args={"key": key}) for key in "ab"]
    handle, script = start(run, call(*jobs, WAIT), DONE)
    asked = {approval.args["key"]: approval.id for approval in approvals(run, 2)}
    paused(handle)
    assert children(run, handle) == []
    run.client.deny(asked["b"])
    run.client.approve(asked["a"], args={"key": "c"})
    handle.wait(30)
    assert [t["facts"] for t in results(script)[2]["tasks"]] == ["value-of-c"]
    assert codes(script)[1] == "denied" and len(run.client.approvals().items) == 2


def test_a_spawn_that_cannot_work_is_refused_before_a_child_exists(loom):
    no_b = rule("tool_call", name="no_b")(
        lambda c: Verdict.retry("no") if c.tool == "look" and c.value["key"] == "b" else None
    )
    run = loom(app(look, background_tasks=BackgroundTasks(), guardrails=[no_b]))
    refused = [
        (spawn(), "invalid_arguments"),
        (spawn(query="q", tool="look"), "invalid_arguments"),
        (spawn(query="q", merge_strategy="replace"), "invalid_arguments"),
        (spawn(query="q", confirmed=True), "invalid_arguments"),
        (spawn(tool="look", args={"key": 1}), "invalid_arguments"),
        (spawn(tool="look", args={"key": "a"}, agent="other"), "invalid_arguments"),
        (spawn(tool="look", args={"key": "b"}), "guardrail"),
        (spawn(tool="tasks.list"), "unknown_tool"),
        (spawn(query="q", agent="other"), "unknown_agent"),
    ]
    task, script = finish(run, call(*(asked for asked, _ in refused)), DONE)
    assert codes(script) == [code for _, code in refused] and children(run, task) == []


def test_a_lead_is_told_of_its_specialists_and_gets_the_only_one_by_default(loom):
    lead = Agent("a", llm="any", background_tasks=BackgroundTasks(agents=["expert"]))
    run = loom(App(agents=[lead, Agent("expert", llm="any", description="Knows tax law")]))
    run.model.script("sub", say("found"))
    task, script = finish(run, call(spawn(query="sub"), WAIT), DONE)
    assert [child.agent for child in children(run, task)] == ["expert"]
    assert "Agent expert: Knows tax law" in json.dumps(script.requests[0]["tools"])


def test_a_model_cannot_weaken_a_human_gate(loom):
    run = loom(app(look, background_tasks=BackgroundTasks(merge_strategy="human_gated")))
    start(run, call(spawn(tool="look", args={"key": "a"}, merge_strategy="append")), DONE)
    [patch] = until(lambda: run.client.patches().items, "the child has ended")
    assert (patch.merge_strategy, patch.status) == ("human_gated", "pending")


@pytest.mark.parametrize(("depth", "told"), [("summary", False), ("full", True)])
def test_only_a_full_context_has_the_conversation(loom, depth, told):
    run = loom(app(look, background_tasks=BackgroundTasks()))
    child = run.model.script("sub", say("found"))
    finish(run, call(use("look", key="a")), call(spawn(query="sub", context_depth=depth)), DONE)
    assert ("value-of-a" in child.seen()) is told


def test_a_background_tool_needs_no_background_tasks(loom):
    run = loom(app(report))
    task, script = finish(run, call(use("report", topic="b")), DONE)
    assert [child.tool for child in children(run, task)] == ["report"]
    assert "report-on-b" in script.seen() and "tasks_wait" not in offered(script)


def test_at_the_greatest_depth_spawn_is_refused_and_a_background_tool_runs_inline(loom):
    run = loom(app(report, background_tasks=BackgroundTasks(max_depth=1)))
    child = run.model.script("sub", call(spawn(query="deeper"), use("report", topic="b")), DONE)
    finish(run, call(spawn(query="sub"), WAIT), DONE)
    assert codes(child) == ["max_depth", None] and results(child)[1] == "report-on-b"
    assert "tasks_spawn" not in offered(child)


def test_only_always_confirms_a_built_in_tool(loom):
    rules = Confirmation(always=["tasks.spawn"], default="confirm", callback=lambda _: False)
    run = loom(app(background_tasks=BackgroundTasks(), confirmation=rules))
    _, script = finish(run, call(spawn(query="sub"), use("tasks.list")), DONE)
    assert codes(script) == ["denied", None]


def test_the_outcomes_of_one_wait_share_the_clamp(loom):
    limits = ToolLimits(clamp_chars=3000)
    run = loom(app(look, background_tasks=BackgroundTasks(), tool_limits=limits))
    jobs = [spawn(tool="look", args={"key": key}) for key in ("a" * 2000, "b" * 2000, "c")]
    _, script = finish(run, call(*jobs, WAIT), DONE)
    a, b, c = results(script)[3]["tasks"]
    assert "value-of-aaa" in a["digest"] and "value-of-bbb" in b["digest"]
    assert c["facts"] == "value-of-c" and len(script.requests[-1]["messages"][-1]["content"]) < 3000


def test_a_tools_job_goes_to_the_tools_queue(loom):
    @tool(side_effects="read", background=True, queue="gpu")
    def render(): ...

    run = loom(app(render))
    handle, _ = start(run, call(use("render")), DONE)
    assert until(lambda: children(run, handle), "the job exists")[0].queue == "gpu"


def test_no_word_of_children_passes_the_clamp(loom):
    limits, tasks = ToolLimits(clamp_chars=1500), BackgroundTasks(max_concurrent=20)
    run = loom(app(look, background_tasks=tasks, tool_limits=limits))
    jobs = [spawn(tool="look", args={"key": "k" * 1400}) for _ in range(20)]
    run.model.script("sub", say("long " * 1000))
    asking = call(use("tasks.get", task_id="$task_id"), WAIT, use("tasks.list"))
    _, script = finish(run, call(*jobs, spawn(query="sub"), WAIT), asking, DONE)
    told = [m["content"] for m in script.requests[-1]["messages"] if m["role"] == "tool"]
    assert max(map(len, told)) <= 1500
    waited, *_, listed = results(script)[21:]
    for many in (waited, listed):
        assert len(many["tasks"]) + many["left_out"]["complete"] == 21
    assert "value-of-k" in waited["tasks"][0]["digest"]


def test_one_long_outcome_is_cut_to_the_clamp(loom):
    run = loom(app(background_tasks=BackgroundTasks(), tool_limits=ToolLimits(clamp_chars=1500)))
    run.model.script("sub", say("long " * 1000))
    asking = call(use("tasks.get", task_id="$task_id"))
    _, script = finish(run, call(spawn(query="sub"), WAIT), asking, DONE)
    assert "long long" in results(script)[2]["digest"]
    assert len(script.requests[-1]["messages"][-1]["content"]) <= 1500
