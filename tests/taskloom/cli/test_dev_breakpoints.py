"""`breakpoint()` in a tool, typed at through a real terminal."""

import subprocess
import time

import pytest

from taskloom.testing import until
from tests.harness.stack import PATIENCE_S, TASKLOOM
from tests.taskloom.cli.dev_project import was_lost

pytestmark = pytest.mark.slow

PROMPT = r"\(Pdb\) "
CTRL_C, CTRL_D = "\x03", "\x04"


def test_breakpoints_outlast_the_timeout_the_lease_and_a_reload(dev):
    dev.start(terminal=True, TASKLOOM_LEASE_S="2")
    tasks = [dev.job("stop", name="ada")]
    dev.expect(rf"app\.py\(\d+\)stop\(\).*{PROMPT}")
    # Their commits are under way when the async tool stops the event loop to wait for its turn.
    others = [dev.job("word") for _ in range(10)]
    tasks.append(dev.job("stop_async", name="bob"))
    until(lambda: dev.ledger() == ["bob"], "the async tool runs", PATIENCE_S)
    dev.say_word("two")
    dev.reloaded()
    assert dev.ask("word") == "two"
    time.sleep(4)  # Two leases, for the new worker to judge the old.
    dev.type("half a line" + CTRL_C)
    dev.expect("Ctrl-C again stops dev")
    dev.type("p name.upper()\n")
    dev.expect(f"'ADA'.*{PROMPT}")
    dev.type("name = 'grace'\nn\nc\n")
    dev.expect(rf"app\.py\(\d+\)stop_async\(\).*{PROMPT}")
    dev.type("n\nc\n")
    assert [task.result(PATIENCE_S).output for task in tasks] == ["grace!", "bob!"]
    assert all(task.get().attempt <= 2 for task in tasks)
    assert not any(map(was_lost, [*tasks, *others]))
    assert all(other.result(PATIENCE_S) for other in others)
    assert "unreachable" not in dev.output()


def test_debuggers_take_turns_and_each_way_out_leaves_the_worker_running(dev):
    dev.start("--no-reload", terminal=True)
    dev.type("q\nhalf a line")
    dev.expect("half a line")
    tasks = {name: dev.job("stop", name=name) for name in ("ada", "bob")}
    dev.expect(PROMPT)
    dev.type("where\np name\n")
    first = dev.expect(f"'(ada|bob)'.*{PROMPT}")[1]
    dev.type("r\n")
    dev.expect(f"--Return--.*{PROMPT}")
    dev.type("p name\n")
    dev.expect(f"'{first}!'.*{PROMPT}")
    assert dev.output().count("Stopped at a breakpoint") == 1
    dev.type("c\n")
    assert tasks.pop(first).result(PATIENCE_S).output == f"{first}!"
    dev.expect(f"Stopped at a breakpoint.*{PROMPT}")
    dev.type("q\n")
    assert "quit the debugger" in tasks.popitem()[1].wait(PATIENCE_S).error.message

    task = dev.job("stop_async", name="eve")
    dev.expect(f"Stopped at a breakpoint.*{PROMPT}")
    dev.type(CTRL_D)
    assert "quit the debugger" in task.wait(PATIENCE_S).error.message

    for tool in ("stop", "stop_async"):
        task = dev.job(tool, name="eve")
        dev.expect("Stopped at a breakpoint")
        dev.type("n\n" * 5)  # Past the tool's end.
        assert task.result(PATIENCE_S).output == "eve!"
        assert dev.ask("word") == "one"
    assert "execution.py" not in dev.output() and "restarts" not in dev.output()


def test_tasks_at_breakpoints_are_handed_back_when_dev_stops(dev):
    dev.start("--no-reload", terminal=True)
    tasks = [dev.job("stop", name="ada")]
    dev.expect(PROMPT)
    tasks.append(dev.job("stop_async", name="bob"))
    until(dev.ledger, "the async tool runs", PATIENCE_S)
    dev.type(CTRL_C)
    dev.expect("Ctrl-C again")
    dev.type(CTRL_C)
    assert dev.process.wait(PATIENCE_S) == 0
    dev.expect("Stopped. Tasks are kept")

    dev.start("--no-reload", terminal=True, PYTHONBREAKPOINT="0")
    assert [task.result(PATIENCE_S).output for task in tasks] == ["ada!", "bob!"]
    assert not any(map(was_lost, tasks))


def test_a_production_worker_passes_a_breakpoint_though_its_input_is_open(dev, new_stack):
    stack = dev.enter_context(new_stack("app:app", PYTHONPATH=str(dev.folder)))
    log = dev.enter_context((dev.folder / "worker.log").open("w"))
    worker = subprocess.Popen(
        [TASKLOOM, "worker"], cwd=dev.folder, env=stack.env, stdin=subprocess.PIPE, stderr=log
    )
    dev.enter_context(worker)
    dev.callback(worker.kill)
    for tool in ("stop", "stop_async"):
        task = stack.client.submit("a", tool=tool, args={"name": "ada"})
        assert task.result(PATIENCE_S).output == "ada!"
    assert (dev.folder / "worker.log").read_text().count('"event":"breakpoint.ignored"') == 2
