"""`taskloom dev` takes new code, and replaces processes that die."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from celery import Celery
from redis import Redis

from taskloom import WaitTimeout
from taskloom.embedded.broker import Broker
from taskloom.testing import call, say, until, use
from taskloom.testing.waiting import reaches
from tests.harness.processes import Process
from tests.harness.stack import PATIENCE_S, TASKLOOM
from tests.taskloom.cli.dev_project import APP, was_lost
from tests.taskloom.terminal import taskloom

pytestmark = pytest.mark.slow

MOUNTED = """
from celery import Celery

app = App(agents, celery=Celery(broker=os.getenv("MQ") or os.getenv("CELERY_BROKER_URL")))
"""
LIFESPAN = """
from contextlib import asynccontextmanager

@asynccontextmanager
async def lifespan():
    yield 1 / 0

app = App(agents=agents, lifespan=lifespan)
"""


def test_tasks_and_their_followers_go_on_through_a_reload(dev):
    dev.start()
    scripts = {
        "thinking": (call(use("word"), gate="thought"), say("done")),
        "sending": (call(use("send", gate="go")), call(use("word")), say("done")),
        "paused": (call(use("publish")), say("done")),
    }
    scripts = {query: dev.model.script(query, *steps) for query, steps in scripts.items()}
    thinking, sending, paused = tasks = [dev.client.submit("a", query) for query in scripts]
    command = [TASKLOOM, "tasks", "watch", sending.id, "--url", dev.url]
    watch = Process(command, dev.folder / "watch.log", env=dev.env)
    dev.callback(watch.kill)
    followers = ThreadPoolExecutor()
    answer = followers.submit(thinking.result, 3 * PATIENCE_S)
    events = followers.submit(lambda: [event.id for event in paused.events() if event.id])
    reaches(paused, "paused")
    until(lambda: dev.ledger() and dev.model.in_flight and watch.output(), "", PATIENCE_S)

    dev.say_word("two")
    assert dev.reloaded() == "words.py"
    assert dev.ask("word") == "two"
    dev.expect("still running on the earlier code")
    old_worker = dev.child("worker")
    dev.model.open("thought")
    dev.save("go", "")
    dev.client.approve(dev.client.approvals(status="pending").items[0].id)

    assert answer.result().answer == "done" and watch.wait(PATIENCE_S) == 0
    assert events.result(PATIENCE_S) == [event.id for event in paused.journal().items]
    assert dev.ledger() == ["began one", "sent one"]
    assert [script.steps for script in scripts.values()] == [[0, 1], [0, 1, 2], [0, 1]]
    assert all("two" in script.seen() for script in scripts.values())
    assert not any(map(was_lost, tasks))
    until(lambda: not old_worker.is_running(), "the old worker ends", PATIENCE_S)
    assert not re.search(r"\d (error|warning) |shutdown", dev.output()), dev.output()


def test_whatever_the_app_was_made_from_reloads_it_and_nothing_else(dev):
    dev.start()
    assert (dev.ask("scribble"), dev.ask("late_word")) == ("done", "one")
    for name in (".venv/lib/x.py", "env/lib/site-packages/x.py", ".taskloom/x.py", "test_app.py"):
        dev.save(name, "x = 1")

    dev.say_word("two", "late.py")
    assert dev.reloaded() == "late.py" and dev.ask("late_word") == "two"

    dev.save("prompt.md", "Be thorough.")
    assert dev.reloaded() == "prompt.md"
    script = dev.model.script("Hello", say("Hi"))
    dev.client.submit("a", "Hello").result(PATIENCE_S)
    assert "Be thorough." in script.seen()

    dev.save("app.tmp", APP + "app = App(agents=[*agents, Agent('b', llm='m', tools=[word])])")
    (dev.folder / "words.py").rename(dev.folder / "words.py~")
    dev.say_word("new")
    (dev.folder / "app.tmp").replace(dev.folder / "app.py")
    assert dev.reloaded() == "app.py, words.py" and dev.ask("word", agent="b") == "new"
    assert dev.output().count("Reloaded") == 3


def test_the_last_good_code_runs_until_the_next_good_save(dev):
    dev.save(".env", "TASKLOOM_URL=http://127.0.0.1:1")
    dev.start()
    lines = APP.count("\n")
    for added, said in [
        ("def f(:\n", rf"app\.py, line {lines + 1}: SyntaxError"),
        (LIFESPAN, rf'app\.py", line {lines + 6}, in lifespan.*`lifespan` failed'),
        ("os._exit(7)\n", "exited with code 7"),
        ("from shop import prices\n", rf"app\.py, line {lines + 1}: ModuleNotFoundError"),
    ]:
        dev.save("app.py", APP.replace("return words.WORD", "return 'new'") + added)
        dev.expect(f"{said}.*The last good code keeps running")
        assert dev.ask("word") == "one"
    dev.save("shop/prices.py", "import time\nopen('ledger', 'a').write('stuck')\ntime.sleep(999)")
    until(dev.ledger, "an import that never ends begins", PATIENCE_S)
    dev.save("shop/prices.py", "")
    assert dev.reloaded() == "shop/prices.py" and dev.ask("word") == "new"
    assert dev.output().count("Not taken from .env") == 1


def test_a_job_waits_until_a_slow_reload_has_succeeded_or_failed(dev):
    dev.start()
    for gate, ending in (("good", "WORD = 'two'"), ("bad", "1 / 0")):
        waits = f"import os, time\nwhile not os.path.exists({gate!r}): time.sleep(0.02)\n"
        dev.save("words.py", waits + ending)
        dev.expect("Reloading. New tasks wait")
        task = dev.job("word")
        with pytest.raises(WaitTimeout):
            task.wait(0.5)
        dev.save(gate, "")
        assert task.result(PATIENCE_S).output == "two" and not was_lost(task)


def test_without_reload_or_a_terminal_faults_are_logged_and_dead_processes_restarted(dev):
    dev.start("--no-reload", TASKLOOM_LEASE_S="3600")
    dev.say_word("two")
    dev.job("buggy").wait(PATIENCE_S)
    dev.expect(r"tool\.raised [^\n]*\n    Traceback.*\n +return \{\}\[.id.\].*\n    KeyError: 'id'")
    assert [dev.ask(tool, name="ada") for tool in ("stop", "stop_async")] == ["ada!"] * 2
    dev.expect(r"breakpoint\.ignored [^\n]*app\.py:\d+")
    dev.child("api").kill()
    dev.expect("The API restarts in 0.5 s.*The API is running again")
    assert dev.ask("word") == "one"

    script = dev.model.script("Think", say("done", gate="thought"))
    task = dev.client.submit("a", "Think")
    script.reached(0)
    for pause in ("0.5", "1"):
        until(lambda: dev.child("worker"), "a worker starts", PATIENCE_S).kill()
        dev.expect(f"The worker was killed by signal 9.\nThe worker restarts in {pause} s")
    dev.expect("The worker is running again")
    dev.model.open("thought")
    assert task.result(PATIENCE_S).answer == "done"
    assert "eload" not in dev.output().replace(str(dev.folder), "")


def test_an_env_file_is_read_and_cannot_lead_to_a_deployment(dev):
    def variables(*names):
        return [dev.ask("variable", name=name) for name in names]

    production = dev.enter_context(socket.create_server(("127.0.0.1", 0)))
    address = f"127.0.0.1:{production.getsockname()[1]}"
    servers = (
        f"TASKLOOM_DATABASE_URL=postgresql://me@{address}/db\nTASKLOOM_REDIS_URL=redis://{address}\n"
        f"TASKLOOM_CHROMA_URL=http://{address}\n"
    )
    broker = dev.enter_context(Broker())
    jobs = dev.enter_context(Redis.from_url(broker.url))
    with Celery(broker=broker.url, set_as_current=False) as celery:
        celery.send_task("taskloom.submit", kwargs={"agent": "a", "tool": "word"}, queue="taskloom")
    # This reaches the test's own broker, by an address that is not loopback's.
    elsewhere = broker.url.replace("127.0.0.1", "0.0.0.0")

    dev.save("app.py", APP + MOUNTED)
    dev.save(".env", f"{servers}COLOUR=red\nSHAPE=round\nmy secret\nMQ={elsewhere}")
    dev.start(SHAPE="square")
    dev.expect(r"line 6 is skipped.*Not taken from \.env: TASKLOOM_DATABASE_URL, TASKLOOM_REDIS")
    dev.expect("No jobs are taken from the Celery broker at 0.0.0.0")
    assert variables("COLOUR", "SHAPE") == ["red", "square"]
    assert "red" not in (dev.folder / ".taskloom/services.json").read_text().replace("redis", "")

    dev.save(".env", f"{servers}TASKLOOM_LEASE_S=soon\nMQ={elsewhere}")
    dev.expect("TASKLOOM_LEASE_S is not valid.*keeps running")

    dev.save("app.py", f"import dotenv\ndotenv.load_dotenv('.env', override=True)\n{APP}{MOUNTED}")
    dev.save(".env", f"{servers}SIZE=9\nCELERY_BROKER_URL={elsewhere}")
    assert dev.reloaded() == ".env, app.py"
    seen = variables("COLOUR", "SIZE", "TASKLOOM_CHROMA_URL")
    assert (seen, jobs.llen("taskloom")) == (["unset", "9", "unset"], 1)
    dev.expect("No jobs are taken")

    dev.save(".env", f"MQ={broker.url}")
    until(lambda: not jobs.llen("taskloom"), "the job is taken from this machine", PATIENCE_S)
    production.setblocking(False)
    with pytest.raises(BlockingIOError):
        production.accept()


def test_a_model_in_the_env_file_replaces_the_offline_one_for_dev_and_check(dev):
    (dev.folder / "app.py").unlink()
    taskloom("init", cwd=dev.folder)
    del dev.env["OPENAI_BASE_URL"]
    dev.start().expect("offline model stands in")
    script = dev.model.default(say("From the model"))

    dev.save(".env", f"OPENAI_BASE_URL={dev.model.url}\nOPENAI_MODEL=mine")
    dev.reloaded()
    assert dev.client.submit("editor", "Go").result(PATIENCE_S).answer == "From the model"
    assert script.requests[0]["model"] == "mine"
    assert "model mine" in taskloom("check", cwd=dev.folder).stdout

    (dev.folder / ".env").unlink()
    dev.expect("Reloaded.*offline model stands in")


def test_an_isolated_tool_gets_new_code_and_its_earlier_process_ends(dev):
    dev.start()
    word, pid = dev.ask("word_apart")
    dev.say_word("two")
    dev.reloaded()
    assert (word, dev.ask("word_apart")[0]) == ("one", "two")
    until(lambda: not psutil.pid_exists(pid), "it has ended", PATIENCE_S)
