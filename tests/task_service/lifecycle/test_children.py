"""Parents and their children."""

import pytest

from taskloom import App, Budget
from taskloom.testing import call, say, use
from tests.task_service.team import (
    WAIT,
    children,
    digests,
    lead,
    pending_approval,
    spawn,
    team,
    types,
)


def test_an_interim_answer_waits_and_each_outcome_arrives_once(start):
    run = start(team())
    for name in "abc":
        run.model.script(name, say(f"FOUND-{name}", gate="go"))
    script = run.model.script("job", call(*map(spawn, "abc")), say("started"), say("merged"))
    parent = run.client.submit("lead", "job", session_id="s")
    run.reaches(parent, "waiting")
    run.model.open("go")
    assert parent.result().answer == "merged"
    assert [script.seen().count(f"FOUND-{name}") for name in "abc"] == [1, 1, 1]
    assert script.steps == [0, 1, 2]


def test_a_child_that_ends_during_the_parents_model_call_wakes_it(start):
    run = start(team())
    run.model.script("a", say("FOUND-a", gate="child"))
    script = run.model.script("job", call(spawn("a")), say("early", gate="parent"), say("merged"))
    parent = run.client.submit("lead", "job")
    script.reached(1)
    run.model.open("child")
    children(run, parent)["a"].result()
    run.model.open("parent")
    assert parent.result().answer == "merged"
    assert "FOUND-a" in script.seen()


def test_an_outcome_that_the_inbox_has_brought_is_not_repeated_by_a_wait(start):
    run = start(team())
    run.model.script("a", say("FOUND-a"))
    look = call(use("lookup", key="k"), gate="go")
    script = run.model.script("job", call(spawn("a")), look, WAIT, say("done"))
    parent = run.client.submit("lead", "job")
    script.reached(1)
    children(run, parent)["a"].result()
    run.model.open("go")
    parent.result()
    assert script.seen().count("FOUND-a") == 1


def test_a_failed_cancelled_or_empty_handed_child_is_reported_and_its_sibling_goes_on(start):
    run = start(team())
    run.model.script("fails", say("never", fail=[400]))
    run.model.script("cancelled", say("never", gate="never"))
    run.model.script("empty", say(" "))
    run.model.script("good", say("FOUND-good", gate="go"))
    names = ("fails", "cancelled", "empty", "good")
    script = run.model.script("job", call(*map(spawn, names)), WAIT, say("done"))
    parent = run.client.submit("lead", "job")
    run.reaches(parent, "waiting")
    found = children(run, parent)
    found["cancelled"].cancel()
    assert [found[name].wait().status for name in names[:3]] == ["failed", "cancelled", "failed"]
    assert found["good"].get().status == "running"
    run.model.open("go")
    parent.result()
    seen = script.seen()
    assert (seen.count('"status":"failed"'), seen.count('"status":"cancelled"')) == (2, 1)
    assert "FOUND-good" in seen


def test_a_child_that_kills_its_workers_is_reported(start):
    run = start(team())
    poison = run.model.script("poison", say("never", gate="never"))
    script = run.model.script("job", call(spawn("poison")), WAIT, say("done"))
    parent = run.client.submit("lead", "job")
    run.reaches(parent, "waiting")
    for tries in range(1, 6):
        run.until(lambda tries=tries: len(poison.steps) == tries)
        run.crash()
    parent.result()
    assert "worker_lost" in script.seen()


def test_children_that_finish_together_all_merge(start):
    run = start(team(max_concurrent=40))
    names = [f"n{number}" for number in range(40)]
    for name in names:
        run.model.script(name, say(f"FOUND-{name}", gate="go"))
    run.model.script("job", call(*map(spawn, names)), WAIT, say("done"))
    parent = run.client.submit("lead", "job", session_id="s")
    run.until(lambda: run.model.in_flight == 40)
    run.model.open("go")
    parent.result()
    assert sorted(digests(run)) == sorted(f"FOUND-{name}" for name in names)


def test_children_past_the_concurrency_cap_queue_by_priority(start):
    run = start(team(max_concurrent=1))
    run.model.script("first", say("first", gate="go"))
    for name in ("low", "high", "raised"):
        run.model.script(name, say(name))
    fan_out = call(spawn("first"), spawn("low"), spawn("high", priority=5), spawn("raised"))
    raise_last = call(use("tasks.prioritize", task_id="$task_id", priority=9))
    run.model.script("job", fan_out, raise_last, WAIT, say("done"))
    parent = run.client.submit("lead", "job", session_id="s")
    run.reaches(parent, "waiting")
    assert len(run.client.tasks(parent_id=parent.id, status="pending").items) >= 3
    run.model.open("go")
    parent.result()
    assert digests(run) == ["first", "raised", "high", "low"]


@pytest.mark.parametrize(
    ("caps", "tasks"), [({"max_depth": 1}, 3), ({"max_depth": 2}, 7), ({"max_total": 4}, 5)]
)
def test_spawning_without_end_is_stopped_by_depth_and_count(start, caps, tasks):
    run = start(team(**caps))
    run.model.script("again", call(spawn("again"), spawn("again")), WAIT, say("done"))
    root = run.client.submit("lead", "again")
    root.result()
    assert len(run.client.tasks(root_id=root.id).items) == tasks


def test_the_trees_token_budget_counts_the_children(start):
    run = start(team())
    run.model.script("endless", call(use("lookup", key="k")))
    run.model.script("job", call(spawn("endless")), WAIT, say("done"))
    task = run.client.submit("lead", "job", budget=Budget(token_budget=20_000)).wait()
    child = children(run, task)["endless"].get()
    assert (task.finish_reason, child.finish_reason) == ("budget_exhausted",) * 2
    assert task.tree_usage == task.usage + child.usage
    assert task.usage.input_tokens < 10_000 < child.usage.input_tokens


def test_a_childs_approval_is_visible_from_the_root(start):
    run = start(team())
    run.model.script("a", call(use("confirmed")), say("FOUND-a"))
    run.model.script("job", call(spawn("a")), WAIT, say("done"))
    root = run.client.submit("lead", "job")
    approval = pending_approval(run, task_id=root.id)
    assert approval.task_id != root.id
    assert "approval.requested" in types(root)
    run.client.approve(approval.id)
    assert root.result().answer == "done"


def test_a_wait_can_be_for_a_group_for_any_or_for_a_time(start):
    run = start(team())
    run.model.script("quick", say("FOUND-quick", gate="go"))
    run.model.script("slow", say("FOUND-slow", gate="late"))
    script = run.model.script(
        "job",
        call(spawn("quick", group="g"), spawn("slow")),
        call(use("tasks.wait", timeout_s=0.1)),
        call(use("tasks.wait", mode="any")),
        call(use("tasks.wait", group="g")),
        call(use("tasks.wait", mode="any")),
        say("done"),
    )
    parent = run.client.submit("lead", "job")
    script.reached(2)
    assert '"timed_out":true' in script.seen()
    run.model.open("go")
    script.reached(4)
    run.reaches(parent, "waiting")
    assert "FOUND-quick" in script.seen() and "FOUND-slow" not in script.seen()
    run.model.open("late")
    parent.result()
    assert "FOUND-slow" in script.seen()


def test_a_spawn_with_a_repeated_idempotency_key_makes_one_child(start):
    run = start(team())
    run.model.script("a", say("FOUND-a"))
    once = call(spawn("a", idempotency_key="k"))
    run.model.script("job", once, once, WAIT, say("done"))
    parent = run.client.submit("lead", "job", session_id="s")
    parent.result()
    assert digests(run) == ["FOUND-a"]


@pytest.mark.parametrize(
    ("depth", "told"),
    [("none", []), ("summary", ["nb-NO", "FOUND-old"]), ("full", ["nb-NO", "FOUND-old", "of-k"])],
)
def test_context_depth_decides_what_a_child_is_told(start, depth, told):
    run = start(team())
    run.model.script("old", say("FOUND-old"))
    run.client.submit("lead", "old", session_id="s", background=True).result()
    child = run.model.script("a", say("ok"))
    steps = call(use("lookup", key="k")), call(spawn("a", context_depth=depth)), WAIT, say("done")
    run.model.script("job", *steps)
    run.client.submit("lead", "job", session_id="s", llm_context={"locale": "nb-NO"}).result()
    assert [text for text in ("nb-NO", "FOUND-old", "of-k") if text in child.seen()] == told


def test_a_grandchilds_result_stays_with_its_spawner_even_when_asked_for(start):
    run = start(team())
    run.model.script("leaf", say("FOUND-leaf"))
    middle = run.model.script("middle", call(spawn("leaf")), WAIT, say("FOUND-middle"))
    peek = call(use("tasks.list")), call(use("tasks.get", task_id="$task_id"))
    root = run.model.script("job", call(spawn("middle")), WAIT, *peek, say("done"))
    run.client.submit("lead", "job", session_id="s").result()
    assert "FOUND-leaf" in middle.seen() and "FOUND-leaf" not in root.seen()
    assert digests(run) == ["FOUND-middle"]


def test_a_child_reaches_neither_its_siblings_nor_its_parent(start):
    run = start(team())
    run.model.script("sibling", say("FOUND-sibling", gate="go"))

    def attack(_):
        return call(*(use("tasks.cancel", task_id=task_id) for task_id in targets))

    nosy = run.model.script("nosy", call(use("tasks.list"), gate="list"), attack, say("tried"))
    run.model.script("job", call(spawn("sibling"), spawn("nosy")), WAIT, say("done"))
    parent = run.client.submit("lead", "job")
    run.reaches(parent, "waiting")
    targets = [parent.id, children(run, parent)["sibling"].id]
    run.model.open("list")
    nosy.reached(2)
    run.model.open("go")
    parent.result()
    assert '"total":0' in nosy.seen() and nosy.seen().count("not_found") == 2


def test_a_cancel_cascades_to_grandchildren_and_spares_an_isolated_child(start):
    run = start(team())
    leaf = run.model.script("leaf", say("never", gate="never"))
    run.model.script("middle", call(spawn("leaf")), WAIT)
    run.model.script("isolated", say("FOUND-isolated", gate="go"))
    run.model.script(
        "job", call(spawn("middle"), spawn("isolated", propagate_on_cancel="isolate")), WAIT
    )
    root = run.client.submit("lead", "job", session_id="s")
    leaf.reached(0)
    root.cancel()
    cancelled = run.client.tasks(root_id=root.id, status="cancelled").items
    assert {task.query for task in cancelled} == {"job", "middle", "leaf"}
    run.model.open("go")
    run.until(lambda: digests(run) == ["FOUND-isolated"])


def test_a_child_gets_the_jobs_tool_context_and_ending_erases_it(start):
    run = start(App(agents=[lead()]))
    child = run.model.script("a", call(use("secret")), say("ok"))
    run.model.script("job", call(spawn("a")), WAIT, say("done"))
    run.client.submit("lead", "job", tool_context={"token": "x" * 12}).result()
    assert "token-of-12" in child.seen()
    stored = run.call(run.service.store.db.fetch("SELECT secrets FROM tasks"))
    assert [row["secrets"] for row in stored] == [None, None]


def test_a_forks_wait_gets_the_outcome_that_went_to_its_origin(start):
    run = start(team())
    run.model.script("child", say("FOUND", gate="child"))
    detached = call(spawn("child", retain_turn=False))
    script = run.model.script("job", detached, call(use("ask")), WAIT, say("done"))
    origin = run.client.submit("lead", "job", session_id="s")
    run.reaches(origin, "paused")
    fork = origin.fork(1)
    run.model.open("child")
    children(run, origin)["child"].result()
    origin.cancel()
    run.client.resume(run.reaches(fork, "paused").pause.resume_token, "yes")
    assert fork.result().answer == "done" and "FOUND" in script.seen()
