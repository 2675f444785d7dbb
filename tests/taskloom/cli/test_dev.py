"""`taskloom init` and `taskloom dev`, on real processes."""

import json
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest

from taskloom import Client
from taskloom.testing import until
from tests.harness.processes import Process, free_port, listening
from tests.harness.stack import PATIENCE_S, TASKLOOM, own_environment
from tests.taskloom.terminal import refusal, taskloom


@pytest.fixture
def project(tmp_path):
    assert taskloom("init", "my agents", cwd=tmp_path).returncode == 0
    return tmp_path / "my agents"


@pytest.fixture
def spawn(project):
    def spawn(*command, **env):
        log = project.parent / f"{len(list(project.parent.glob('*.log')))}.log"
        process = Process(command, log, cwd=project, env=own_environment() | env)
        started.callback(process.kill)
        return process

    with ExitStack() as started:
        yield spawn


def dev(spawn, port, *options, **env):
    process = spawn(TASKLOOM, "dev", "--port", port, *(options or ["--no-flower"]), **env)
    until(lambda: "is running" in process.output() or not process.alive, "dev starts", PATIENCE_S)
    assert process.alive, process.output()
    process.family = psutil.Process(process.pid).children(recursive=True)
    return process


def survivors(process):
    def lives(child):
        try:
            return child.is_running() and child.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(lives, process.family))


def test_the_quickstart_works_with_no_key_and_across_a_kill(project, spawn):
    port, hook = free_port(), free_port()
    url, receiver_url = f"http://127.0.0.1:{port}", f"http://127.0.0.1:{hook}"
    (project / ".env").write_text(f"TASKLOOM_WEBHOOK_SECRET=whsec_{'a' * 32}\n")
    first = dev(spawn, port, TASKLOOM_WEBHOOK_ORIGINS=receiver_url)
    assert "offline model" in first.output()
    receiver = spawn(sys.executable, "receiver.py", PORT=str(hook))
    until(lambda: listening(hook), "the receiver listens", PATIENCE_S)
    run = spawn(TASKLOOM, "run", "editor", "Go", "--webhook", receiver_url, "--url", url)
    until(lambda: "approvals approve" in run.output(), "run asks for approval", PATIENCE_S)
    until(lambda: "is paused" in receiver.output(), "the first webhook", PATIENCE_S)
    assert not (project / "digest.md").exists()

    first.kill()
    dev(spawn, port, TASKLOOM_WEBHOOK_ORIGINS=receiver_url)
    assert len(first.family) >= 2 and not survivors(first)
    with Client(url) as client:
        client.approve(client.approvals(status="pending").items[0].id)

    assert run.wait(PATIENCE_S) == 0 and "Published to digest.md" in run.output()
    assert "- release.md: Version 2.4 shipped on Tuesday" in (project / "digest.md").read_text()
    until(lambda: "is complete" in receiver.output(), "the second webhook", PATIENCE_S)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_dev_leaves_no_process(spawn, number):
    flower = free_port()
    process = dev(spawn, free_port(), "--flower-port", flower)
    assert listening(flower) and len(process.family) >= 3
    process.send_signal(number)
    assert process.wait(PATIENCE_S) == 0
    until(lambda: not survivors(process), "what its children have started is gone", PATIENCE_S)
    assert "Traceback" not in process.output()


def test_other_commands_find_a_running_dev_and_a_second_one_is_refused(project, spawn):
    process = dev(spawn, free_port())
    said = refusal("dev", "--port", free_port(), "--no-flower", cwd=project)
    assert f"process {process.pid}" in said and "--state" in said

    def healthy():
        done = taskloom("check", "--json", cwd=project)
        return done.returncode == 0 and {finding["part"] for finding in json.loads(done.stdout)}

    assert {"database", "broker", "queue default"} < until(healthy, "check passes", PATIENCE_S)
    assert (project / ".taskloom/secret_key").stat().st_mode & 0o077 == 0


def test_the_offline_model_does_not_pose_as_the_model_of_another_app(project, spawn):
    source = "from taskloom import Agent, App\napp = App(agents=[Agent('a', llm='gpt-4o')])\n"
    (project / "app.py").write_text(source)
    port = free_port()
    process = dev(spawn, port, "--no-flower", "--state", "elsewhere")
    done = taskloom("run", "a", "-", "--url", f"http://127.0.0.1:{port}", cwd=project, input="Hi")
    assert done.returncode == 3 and "OPENAI_API_KEY" in done.stderr and "a: Hi" in done.stderr
    assert "needs a key" in process.output() and "stands in" not in process.output()
    assert (project / "elsewhere/taskloom.db").exists() and not (project / ".taskloom").exists()


def test_a_busy_port_is_named_with_its_option(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = refusal("dev", "--port", free_port(), "--flower-port", port, cwd=project)
    assert f"port {port}" in said and "--flower-port" in said


def test_a_broken_app_is_reported_once(project):
    (project / "app.py").write_text("\nraise RuntimeError('no config')\n")
    said = refusal("dev", "--port", free_port(), "--no-flower", cwd=project)
    assert "app.py, line 2: RuntimeError: no config" in said


def test_the_starters_own_tests_pass(project):
    command = [sys.executable, "-m", "pytest", "-q"]
    done = subprocess.run(command, cwd=project, env=own_environment(), capture_output=True)
    assert done.returncode == 0 and b"2 passed" in done.stdout, done.stdout.decode()


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / "app.py").write_text("mine")
    assert "app.py" in refusal("init", cwd=tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("app.py", "mine")]
