"""Workflows, signals and files on the command line."""

import shlex

import pytest

from tests.harness import shipping
from tests.harness.workflows import output_of, waits_for


@pytest.fixture
def run(loom):
    return loom(shipping.app)


def test_run_sends_files_and_shows_the_command_that_sends_the_signal(run, cli, tmp_path):
    (tmp_path / "note.txt").write_bytes("Grüße\r\n".encode("utf-16"))
    job = "ship", "--input", '{"id": "it\'s"}', "--file", tmp_path / "note.txt"
    task = run.client.task(cli("run", *job, "--detach").out.strip())
    waits_for(run, task, "paid:it's")
    said = cli("tasks", "watch", task.id, "--timeout", 0, code=5).err
    cli(*shlex.split(next(line for line in said.splitlines() if "signals send" in line))[1:])
    assert output_of(task) == {"paid": None, "texts": ["Grüße\n"]}


def test_the_progress_of_a_map_shows_and_its_failures_are_retried(run, cli):
    task = run.client.submit("ship", input={"id": "7", "parcels": 60})
    cli("signals", "send", "parcel 0", "--payload", "0")
    run.until(lambda: task.get().maps and task.get().maps[0].failed)
    assert (
        "parcels: 1 of 60 done, 1 failed"
        in cli("tasks", "watch", task.id, "--timeout", 0, code=5).err
    )
    for name in ("paid:7", *(f"parcel {n}" for n in range(1, 60))):
        run.client.signal(name, 1)
    assert task.wait().status == "failed"
    cli("tasks", "retry", task.id, "--all-failures")
    assert task.wait().status == "failed" and "map:0" in str(task.journal(limit=500).items[-12:])


def test_signals_are_sent_once_listed_and_deleted(cli):
    send = "signals", "send", "go\x9b", "--payload", '{"a": "\\u001b[2J"}', "--id", "once", "--json"
    [signal_id] = {cli(*send).json()["id"] for _ in range(2)}
    listed = cli("signals", "list").out
    assert signal_id in listed and "\x1b" not in listed and "\x9b" not in listed
    cli("signals", "delete", signal_id)
    assert cli("signals", "list", "--json").json() == []


def test_a_schedule_starts_a_workflow_with_its_input_and_files(run, cli, tmp_path):
    (tmp_path / "note.txt").write_text("weekly")
    job = "ship", "--input", '{"id": "7"}', "--file", tmp_path / "note.txt"
    cli("schedules", "create", "daily", *job, "--cron", "0 9 * * *")
    run.client.signal("paid:7", 1)
    run.skip(86_400)
    task_id = run.until(lambda: run.client.schedule("daily").last_task_id)
    assert output_of(run.client.task(task_id)) == {"paid": 1, "texts": ["weekly"]}


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["run", "ship", "--input", "{"], "--input"),
        (["run", "ship", "--input", "{}"], "takes Order"),
        (["run", "clerk", "q", "--file", "missing.pdf"], "missing.pdf"),
        (["signals", "send", "go", "--task", "nothing"], "nothing"),
    ],
)
def test_bad_input_gets_one_message(cli, args, said):
    done = cli(*args, code=1)
    assert done.out == "" and done.err.startswith("error: ") and said in done.err
