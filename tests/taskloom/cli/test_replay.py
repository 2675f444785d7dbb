"""`taskloom replay`, `tasks export` and `tasks conversation`, as a user runs them."""

import json
import re

import pytest

from taskloom import Confirmation, tool
from taskloom.testing import call, say, use
from tests.taskloom.replay.shop import FIND, REFUND, shop
from tests.taskloom.terminal import refusal, taskloom

APP = """
import os
from taskloom import LLM, Agent, App, tool

print("The app is loading.")

@tool(side_effects="read")
def find(order: str) -> str:
    return {"A": "there"}[order]

llm = LLM("any", base_url=os.environ["MODEL_URL"], prices={"input": 1, "output": 1})
app = App([Agent("a", llm=llm, tools=[find])])

def length(run, recorded):
    return len(run.answer)

def text(run, recorded):
    return run.answer
"""


@pytest.fixture
def run(loom):
    run = loom(shop([], confirmation=Confirmation(always=["refund"])))
    run.model.script("job", FIND, say("done"))
    run.model.script("held", REFUND)
    return run


@pytest.fixture
def here(run, model, tmp_path):
    (tmp_path / "app.py").write_text(APP)
    return {"cwd": tmp_path, "TASKLOOM_URL": run.url, "MODEL_URL": model.url}


def test_the_latest_ended_jobs_are_reported_in_json(run, model, here):
    tasks = [run.client.submit("a", "job").wait() for _ in range(3)]
    run.reaches(run.client.submit("a", "held"), "paused")
    script = model.script("job", FIND, say("done"))
    done = taskloom("replay", "--agent", "a", "--last", 2, "--model", "other", "--json", **here)
    reports = json.loads(done.stdout)
    assert [(r["task_id"], r["changed"]) for r in reports] == [(t.id, False) for t in tasks[:0:-1]]
    assert reports[0]["after"]["cost_usd"] == 0 < reports[0]["before"]["cost_usd"]
    assert script.requests[0]["model"] == "other" and "price is unknown" in done.stderr
    assert f"Reading jobs from {run.url}." in done.stderr


def test_the_model_gets_the_files_of_the_job_again(run, model, here):
    notes = run.client.upload(b"Order A is late.", name="notes.txt")
    task = run.client.submit("a", "job", files=[notes]).wait()
    script = model.default(FIND, say("done"))
    [report] = json.loads(taskloom("replay", task.id, "--json", **here).stdout)
    assert not report["changed"] and "Order A is late." in script.seen()


def test_an_exported_job_is_scored_and_shown_side_by_side(run, model, here):
    task = run.client.submit("a", "job").wait()
    taskloom("tasks", "export", task.id, "--out", "jobs/one.json", **here)
    (here["cwd"] / ".taskloom").mkdir()
    (here["cwd"] / ".taskloom/taskloom.db").touch()
    model.script("job", call(use("find", order="B")), say("\x1b[31mother"))
    flags = "--run-reads", "--score", "app:length", "--html", "out.html"
    done = taskloom(
        "replay", "jobs/one.json", *flags, **here | {"TASKLOOM_URL": "http://127.0.0.1:1"}
    )
    assert done.returncode == 0 and "\x1b" not in done.stdout
    for shown in ('- find {"order": "A"}', "KeyError: 'B'", "score 4 → 10", "1 of 1 job changed"):
        assert shown in done.stdout
    assert "<del>done</del>" in (here["cwd"] / "out.html").read_text()
    assert "Reading jobs" not in done.stderr and "DATABASE_URL" not in done.stderr


def test_a_score_that_fails_is_an_error_and_cached_tokens_are_shown(run, model, here):
    run.model.script(query := "Why? " * 2000, say("done"))
    ids = [run.client.submit("a", query).wait().id]
    model.script(query, call(use("find", order="A")), say("done"))
    flags = "--model", "gpt-6-luna", "--score", "app:text", "--html", "out.html"
    done = taskloom("replay", *ids, *flags, **here)
    assert done.returncode == 1 and "return a number" in done.stderr
    assert re.search(r"tokens, 0 → [\d,]{5} cached", done.stdout) and "prompt cache" in done.stderr
    assert " cached)" in (here["cwd"] / "out.html").read_text()


def test_a_task_that_has_not_ended_is_not_exported(run, here):
    run.reaches(held := run.client.submit("a", "held"), "paused")
    assert "it is paused" in refusal("tasks", "export", held.id, **here)


def test_a_replay_that_is_cut_short_fails_and_keeps_what_it_has(run, model, here):
    ids = [run.client.submit("a", "job").wait().id for _ in range(2)]
    model.script("job", say("done"))
    flags = "--max-cost", "1e-9", "--concurrency", 1, "--json"
    done = taskloom("replay", "no-such-task", *ids, *flags, **here)
    assert done.returncode == 1 and len(json.loads(done.stdout)) == 1
    assert "Raise --max-cost" in done.stderr and "no task 'no-such-task'" in done.stderr


def test_a_check_names_the_tasks_that_would_break_and_asks_no_model(run, model, here):
    run.client.submit("a", "job").wait()
    assert taskloom("replay", "--check", **here).returncode == 0
    run.reaches(held := run.client.submit("a", "held"), "paused")
    done = taskloom("replay", "--check", "--json", **here)
    [broken] = json.loads(done.stdout)
    assert (done.returncode, broken["task_id"], model.calls) == (1, held.id, 0)


@pytest.mark.parametrize(
    ("flags", "remedy"),
    [
        (["--since", "soon"], "7d"),
        (["--since", "1h", "--status", "cancelled"], "No ended job"),
        (["--agent", "b"], "no agent 'b'"),
        (["--score", "app:find"], "two arguments"),
        (["--html", "nowhere/out.html"], "a folder that exists"),
        (["--max-cost", "0"], "above 0"),
        (["--check", "--model", "m"], "takes only"),
    ],
)
def test_a_wrong_option_is_refused_before_anything_is_paid(run, model, here, flags, remedy):
    run.client.submit("a", "job").wait()
    assert remedy in refusal("replay", *flags, **here) and model.calls == 0


def test_a_conversation_is_printed(run, here):
    task = run.client.submit("a", "job").wait()
    shown = taskloom("tasks", "conversation", task.id, "--turn", 1, **here).stdout
    assert shown.startswith("user, turn 1:\n  job\n") and "find" in shown and "done" not in shown


def test_a_complete_task_says_that_a_tool_raised_and_its_conversation_which(loom, tmp_path):
    run = loom(shop([], tools=[tool(side_effects="read", name="price")(lambda: {}["total"])]))
    run.model.default(call(use("price")), say("Sorry."))
    here = {"cwd": tmp_path, "TASKLOOM_URL": run.url}
    done = taskloom("run", "a", "job", **here)
    assert (done.returncode, done.stdout) == (0, "Sorry.\n")
    assert "A tool raised: price (KeyError)" in done.stderr
    [task] = run.client.tasks().items
    assert "price (KeyError)" in taskloom("tasks", "get", task.id, **here).stdout
    assert "tool price, turn 2:" in taskloom("tasks", "conversation", task.id, **here).stdout
