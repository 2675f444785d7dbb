"""The commands that go through the API, against the real service."""

import json
import os
import pty
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from taskloom import (
    LLM,
    Agent,
    App,
    BackgroundTasks,
    Confirmation,
    ToolContext,
    ToolPolicy,
    tool,
)
from taskloom.testing import call, say, until, use
from tests.harness.stack import TASKLOOM, own_environment
from tests.taskloom.terminal import refusal


@pytest.fixture
def mailed():
    return []


@pytest.fixture
def run(loom, mailed):
    @tool(side_effects="external")
    def mail(to: str) -> str:
        """Send a mail."""
        mailed.append(to)
        return "sent"

    @tool(side_effects="read")
    async def ask(ctx: ToolContext) -> str:
        """Ask a person."""
        return f"told {await ctx.pause('await_input', {'question': 'Which code?'})}"

    @tool(side_effects="read")
    async def export(name: str, ctx: ToolContext) -> str:
        """Make a file."""
        await ctx.artifacts.upload(b"\x00data", name=name)
        return f"{ctx.user_id} {ctx.llm_context} {sorted(ctx.tool_context)}"

    lead = Agent(
        "lead",
        llm=LLM("any", completion_window="2h", poll_s=0.05),
        tools=[mail, ask, export],
        tool_policy=ToolPolicy(allowed_tools={"*", "mail"}),
        confirmation=Confirmation(always=["mail"]),
        background_tasks=BackgroundTasks(),
    )
    return loom(App(agents=[lead]))


def start(run, query, *steps, status):
    script = run.model.script(query, *steps)
    task = run.client.submit("lead", query)
    until(lambda: task.get().status == status, f"the task is {status}")
    return task, script


def shown_command(text, beginning):
    """The words of the first suggested command that begins so."""
    line = next(line for line in text.splitlines() if line.strip().startswith(beginning))
    return line.split(" '")[0].split()[1:]


def test_run_prints_the_answer_alone_and_its_children_beside_it(run, cli):
    run.model.script("part", say("found"))
    steps = call(use("tasks.spawn", query="part")), call(use("tasks.wait"))
    run.model.script("whole", *steps, say("[red]merged[/] \x1b[2J"))
    done = cli("run", "lead", "whole")
    assert done.out == "[red]merged[/] \\x1b[2J\n"
    assert "complete   lead: part" in done.err and "\x1b" not in done.err


def test_the_options_of_run_reach_the_task(cli):
    task = cli(
        "run", "lead", "--tool", "export", "--args", '{"name": "a.bin"}', "--session", "s1",
        "--user", "u1", "--context", '{"a": 1}', "--tool-context", '{"key": "hidden-value"}',
        "--priority", 7, "--budget", "hop_budget=3", "--json",
    ).json()  # fmt: skip
    assert (task["session_id"], task["priority"], task["budget"]["hop_budget"]) == ("s1", 7, 3)
    assert "u1 {'a': 1} ['key']" in task["result"]["answer"]


def test_the_same_idempotency_key_finds_the_same_task_which_waits_for_its_time(cli):
    command = "run", "lead", "q", "--at", "2999-01-31T09:00", "--idempotency-key", "k"
    task_id = cli(*command, "--detach").out.strip()
    late = cli(*command, "--timeout", 0, code=5)
    assert f"taskloom tasks watch {task_id}" in late.err and "starts at 2999-01-31" in late.err


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["run", "nobody", "q"], "Use one of: lead"),
        (["run", "lead"], "query"),
        (["run", "lead", "q", "--planner", "none-such"], "reactive"),
        (["run", "lead", "q", "--at", "noon"], "2030-01-31T09:00"),
        (["run", "lead", "q", "--webhook", "http://127.0.0.1:9"], "TASKLOOM_WEBHOOK"),
        (["tasks", "get", "nothing"], "nothing"),
        (["tasks", "patch", "nothing"], "--priority"),
        (["resume", "spent"], "token"),
    ],
)
def test_bad_input_gets_one_message(cli, args, said):
    done = cli(*args, code=1)
    assert done.out == "" and done.err.startswith("error: ") and said in done.err


def test_a_failed_task_exits_with_3_and_can_be_retried_with_a_larger_budget(run, cli):
    run.model.script("job", call(use("export", name="a")), say("done"))
    failed = cli("run", "lead", "job", "--budget", "max_iters=1", code=3)
    *_, task_id = shown_command(failed.err.partition("last step: ")[2], "taskloom")[:3]
    cli("tasks", "retry", task_id, "--budget", "max_iters=5")
    assert cli("tasks", "watch", task_id).out == "done\n"


@pytest.mark.parametrize("action", ["cancel", "stop"])
def test_an_ended_task_exits_with_4(run, cli, action):
    task, _ = start(run, "job", call(use("ask")), status="paused")
    cli("tasks", action, task.id)
    assert "was cancelled" in cli("tasks", "watch", task.id, code=4).err


def test_a_childs_approval_is_shown_with_the_command_that_gives_it(run, cli, mailed):
    run.model.script("part", call(use("mail", to="wrong@example.com")), say("mailed"))
    steps = call(use("tasks.spawn", query="part")), call(use("tasks.wait")), say("done")
    task, _ = start(run, "whole", *steps, status="waiting")
    until(lambda: run.client.tasks(status="paused").items, "the child pauses")
    asked = cli("tasks", "watch", task.id, "--timeout", 0, code=5).err
    approve = shown_command(asked, "taskloom approvals approve")
    assert "wrong@example.com" in asked and approve[-1] in cli("approvals", "list").out
    assert "wrong@example.com" in cli("approvals", "get", approve[-1]).out

    cli(*approve, "--args", '{"to": "right@example.com"}')

    assert task.result().answer == "done" and mailed == ["right@example.com"]


def test_the_model_reads_why_a_call_was_denied(run, cli, mailed):
    task, script = start(run, "job", call(use("mail", to="a")), say("fine"), status="paused")
    [approval] = cli("approvals", "list", "--json").json()
    cli("approvals", "deny", approval["id"], "--feedback", "Not on a Sunday.")
    assert task.result().answer == "fine" and "Not on a Sunday." in script.seen() and not mailed


@pytest.mark.parametrize(
    ("answer", "told"), [(["42"], "told 42"), (["--payload", '{"n": 1}'], "told {'n': 1}")]
)
def test_a_question_is_answered_by_its_token(run, cli, answer, told):
    task, script = start(run, "job", call(use("ask")), say("thanks"), status="paused")
    shown = cli("tasks", "get", task.id).out
    cli(*shown_command(shown, "taskloom resume"), *answer)
    assert "Which code?" in shown and task.result().answer == "thanks" and told in script.seen()


@pytest.mark.parametrize("decision", [["apply", "--digest", "edited"], ["reject"]])
def test_a_held_result_is_shown_and_decided(run, cli, decision):
    run.model.script("part", say("draft"))
    spawn = call(use("tasks.spawn", query="part", merge_strategy="human_gated"))
    task, script = start(run, "whole", spawn, call(use("tasks.wait")), say("ok"), status="waiting")
    [patch] = until(lambda: cli("patches", "list", "--status", "pending", "--json").json())
    assert f"taskloom patches apply {patch['id']}" in cli("tasks", "get", task.id).out
    assert "draft" in cli("patches", "get", patch["id"]).out

    cli("patches", *decision, patch["id"])

    assert task.result().answer == "ok" and "draft" not in script.seen()
    assert ("edited" in script.seen()) == (decision[0] == "apply")


def test_a_task_is_paused_steered_changed_and_resumed(run, cli):
    first = call(use("export", name="a"), gate="go")
    task, script = start(run, "job", first, say("done"), status="running")
    script.reached(0)
    cli("tasks", "pause", task.id)
    run.model.open("go")
    until(lambda: task.get().status == "paused", "the task pauses")
    cli("tasks", "steer", task.id, "Go left.", "--kind", "redirect")
    changed = cli("tasks", "patch", task.id, "--priority", 3, "--context", '{"b": 2}', "--json")
    cli(*shown_command(cli("tasks", "get", task.id).out, "taskloom tasks resume"))
    assert task.result().answer == "done" and "Change of direction" in script.seen()
    assert (changed.json()["priority"], changed.json()["llm_context"]) == (3, {"b": 2})


def test_an_ended_task_gives_its_events_its_artifacts_and_a_fork(run, cli, tmp_path):
    steps = call(use("export", name="a.bin")), say("done")
    task, script = start(run, "job", *steps, status="complete")
    lines = cli("tasks", "events", task.id, "--json").out.splitlines()
    assert json.loads(lines[-1])["type"] == "task.ended"
    assert cli("tasks", "events", task.id, "--follow").out.count("\n") == len(lines)

    [artifact] = task.artifacts().items
    cli("tasks", "download", artifact.id, tmp_path / "saved")
    assert (tmp_path / "saved").read_bytes() == b"\x00data"
    assert "exists" in cli("tasks", "download", artifact.id, tmp_path / "saved", code=1).err

    fork = cli("tasks", "fork", task.id, "--keep-iters", 1, "--instruction", "Again.").out.strip()
    assert run.client.task(fork).result().answer == "done" and "Again." in script.seen()


def test_lists_filter_and_say_when_there_is_more(run, cli):
    run.model.default(say("done"))
    for query in ("apples", "pears", "plums"):
        run.client.submit("lead", query, session_id=query).wait()
    latest = cli("tasks", "list", "--limit", 2)
    assert "plums" in latest.out and "apples" not in latest.out and "--limit" in latest.err
    for option in ("--search", "--session"):
        assert [t["query"] for t in cli("tasks", "list", option, "pears", "--json").json()] == [
            "pears"
        ]
    assert cli("tasks", "list", "--status", "failed", "--json").json() == []
    assert "mail, ask, export" in cli("agents").out


def test_a_schedule_is_created_paused_and_deleted(cli):
    options = "--cron", "0 9 29 2 *", "--timezone", "Asia/Tokyo", "--overlap", "queue"
    made = cli("schedules", "create", "leap", "lead", "Report", *options, "--json").json()
    assert made["overlap"] == "queue" and "-02-29T00:00:00" in made["next_at"]
    cli("schedules", "pause", "leap")
    assert "paused" in cli("schedules", "list").out
    cli("schedules", "resume", "leap")
    assert "paused" not in cli("schedules", "get", "leap").out
    cli("schedules", "delete", "leap")
    assert cli("schedules", "list", "--json").json() == []


def test_a_terminal_gets_a_live_tree_and_ctrl_c_leaves_the_task_running(run):
    run.model.script("part \x1b]0;x\x07", say("found"))
    steps = call(use("tasks.spawn", query="part \x1b]0;x\x07")), call(use("tasks.wait"))
    run.model.script("whole", *steps, say("never", gate="never"))
    ours, theirs = pty.openpty()
    env = own_environment() | {"TASKLOOM_URL": run.client.url, "TERM": "xterm", "NO_COLOR": "1"}
    screen = b""
    with subprocess.Popen([TASKLOOM, "run", "lead", "whole"], stderr=theirs, env=env) as process:
        os.close(theirs)
        while "✓".encode() not in screen:
            screen += os.read(ours, 9999)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):
            while more := os.read(ours, 9999):
                screen += more
    os.close(ours)
    assert process.returncode == 130 and b"The task goes on" in screen
    assert "└─".encode() in screen and b"\x1b]0;" not in screen
    assert not run.client.tasks(roots=True).items[0].ended


def test_an_api_that_is_not_there_gets_the_remedy(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert "taskloom dev" in refusal("tasks", "list", "--url", url, cwd=tmp_path)


def test_the_command_line_starts_without_the_server_or_the_client():
    code = "import sys, taskloom.cli.commands; print(*{n.split('.')[0] for n in sys.modules})"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"planner", "task_service", "workers", "celery", "httpx2"}.isdisjoint(loaded)


def test_a_queued_call_is_shown_with_its_model_tier_and_window(run, cli):
    run.model.script("later", say("done", gate="go"))
    task_id = cli("run", "lead", "later", "--tier", "background", "--detach").out.strip()
    run.reaches(run.client.task(task_id), "waiting")
    awaited = "any on the background tier, window 2h, "
    assert awaited in cli("tasks", "get", task_id).out
    assert awaited in cli("tasks", "watch", task_id, "--timeout", 0, code=5).err
    run.model.open("go")
    assert cli("tasks", "watch", task_id).out == "done\n"
    assert "waits for" not in cli("tasks", "get", task_id).out
