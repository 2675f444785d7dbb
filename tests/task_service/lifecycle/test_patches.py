"""The four merge strategies."""

import pytest

from taskloom.testing import call, say, use
from taskloom_contract.errors import Conflict
from taskloom_service.lifecycle.settling import FOLLOW_UP_QUERY
from tests.task_service.team import WAIT, children, digests, spawn, team


def held(run):
    return run.until(lambda: run.client.patches(status="pending").items, "a patch is held")[0]


@pytest.mark.parametrize("last", ["old", "new"])
def test_the_result_that_was_spawned_later_wins_whichever_ends_last(start, last):
    run = start(team())
    for name in ("old", "new"):
        run.model.script(name, say(f"FOUND-{name}", gate="late" if name == last else None))
    price = {"merge_strategy": "replace", "merge_key": "price"}
    run.model.script("job", call(spawn("old", **price), spawn("new", **price)), WAIT, say("done"))
    parent = run.client.submit("lead", "job", session_id="s")
    run.until(lambda: digests(run))
    run.model.open("late")
    parent.result()
    assert digests(run) == ["FOUND-new"]
    assert [patch.digest for patch in run.client.patches(status="superseded").items] == [
        "FOUND-old"
    ]


@pytest.mark.parametrize(("action", "merged"), [("apply", ["FOUND-a"]), ("reject", [])])
def test_the_planner_reads_a_held_result_and_decides(start, action, merged):
    run = start(team())
    run.model.script("a", say("FOUND-a"))
    decide = call(use("tasks.apply_patch", patch_id="$patch_id", action=action))
    steps = call(spawn("a", merge_strategy="planner_gated")), WAIT, decide, say("done")
    script = run.model.script("job", *steps)
    run.client.submit("lead", "job", session_id="s").result()
    assert "FOUND-a" in script.seen() and digests(run) == merged


def test_a_human_gated_result_and_its_artifacts_are_hidden_until_a_person_applies_it(start):
    run = start(team(merge_strategy="human_gated"))
    run.model.script("a", call(use("save", text="private")), say("FOUND-a"))
    peek = call(use("tasks.get", task_id="$task_id"), use("files"), gate="peek")
    grab = call(use("tasks.apply_patch", patch_id="$patch_id"))
    script = run.model.script(
        "job", call(spawn("a")), peek, grab, WAIT, call(use("files")), say("done")
    )
    parent = run.client.submit("lead", "job", session_id="s")
    patch = held(run)
    run.model.open("peek")
    script.reached(3)
    run.reaches(parent, "waiting")
    assert "0-files" in script.seen() and "Only a person" in script.seen()
    assert patch.artifacts[0].id not in script.seen()
    run.client.apply_patch(patch.id, digest="edited-a")
    parent.result()
    assert "1-files" in script.seen() and "edited-a" in script.seen()
    assert "FOUND-a" not in script.seen()


def test_a_rejected_result_is_never_shown_and_the_decision_is_final(start):
    run = start(team(merge_strategy="human_gated"))
    run.model.script("a", say("FOUND-a"))
    look = call(use("tasks.get", task_id="$task_id"))
    script = run.model.script("job", call(spawn("a")), WAIT, look, say("done"))
    parent = run.client.submit("lead", "job", session_id="s")
    patch = held(run)
    assert [run.client.reject_patch(patch.id).status for _ in range(2)] == ["rejected"] * 2
    with pytest.raises(Conflict, match="already rejected"):
        run.client.apply_patch(patch.id)
    parent.result()
    assert "rejected" in script.seen() and "FOUND-a" not in script.seen()


def test_a_patch_says_whether_the_session_has_moved_on(start):
    run = start(team())
    run.model.script("prompt", say("prompt"))
    run.model.script("late", say("late", gate="go"))
    detached = spawn("late", retain_turn=False, notify_on_complete=False)
    run.model.script("first", call(spawn("prompt"), detached), say("a"), say("a"))
    run.model.script("second", say("b"))
    first = run.client.submit("lead", "first", session_id="s")
    run.client.submit("lead", "second", session_id="s").result()
    run.model.open("go")
    children(run, first)["late"].result()
    results = run.client.session("s").results
    assert {p.digest: p.context_diverged for p in results} == {"prompt": False, "late": True}


def test_a_long_answer_is_clamped_in_its_patch_and_whole_in_its_task(start):
    run = start(team())
    run.model.script("long", say("word " * 5000 + "end"))
    answer = run.client.submit("lead", "long", session_id="s", background=True).result().answer
    assert answer.endswith("end") and len(digests(run)[0]) == 20_000


def test_the_children_of_a_gated_background_job_do_not_carry_its_work_into_the_session(start):
    run = start(team())
    run.model.script("leaf", say("FOUND-leaf"))
    run.model.script("job", call(spawn("leaf")), WAIT, say("FOUND-job"))
    gated = {"session_id": "s", "background": True, "merge_strategy": "human_gated"}
    run.client.submit("lead", "job", **gated).result()
    turn = run.model.script("turn", call(use("tasks.list")), say("ok"))
    run.client.submit("lead", "turn", session_id="s").result()
    assert digests(run) == [] and "FOUND" not in turn.seen()


def test_the_follow_up_of_a_held_result_has_the_jobs_secrets(start):
    run = start(team(merge_strategy="human_gated"))
    run.model.script("a", say("FOUND-a"))
    run.model.script("job", call(spawn("a", retain_turn=False)), say("started"))
    follow_up = run.model.script(FOLLOW_UP_QUERY, call(use("secret")), say("told"))
    run.client.submit("lead", "job", session_id="s", tool_context={"token": "x" * 9}).result()
    run.client.apply_patch(held(run).id)
    follow_up.reached(1)
    assert "token-of-9" in follow_up.seen()
