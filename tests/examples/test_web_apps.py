"""The FastAPI and Django examples, by the commands of their READMEs."""

import subprocess
import sys
from contextlib import ExitStack

import httpx2
import pytest

from taskloom.testing import call, say, use
from tests.harness.broker import Broker
from tests.harness.processes import Process, free_port, listening
from tests.harness.stack import PATIENCE_S, ROOT

CELERY_WORKER = ("worker", "--concurrency=1", "--without-mingle")


@pytest.fixture
def example(new_stack, tmp_path):
    """Starts Taskloom for an example. `python` starts the example's own processes."""
    with ExitStack() as running:
        broker = Broker(tmp_path)
        running.callback(broker.stop)

        def start(name, app, **env):
            folder = str(ROOT / "examples" / name)
            stack = new_stack(app, PYTHONPATH=folder, REDIS_URL=broker.url, **env)
            running.enter_context(stack).worker()

            def python(log, *args):
                command = [sys.executable, *args]
                process = Process(command, stack.folder / log, cwd=stack.folder, env=stack.env)
                running.callback(process.kill)

            port = free_port()
            url = f"http://127.0.0.1:{port}"
            web = httpx2.Client(base_url=url, timeout=PATIENCE_S, trust_env=False)
            return stack, python, port, running.enter_context(web)

        yield start


def test_the_fastapi_example_answers_a_ticket_on_the_shops_own_broker(example):
    stack, python, port, web = example("fastapi_app", "agents:app", TASKLOOM_REDIS_URL="")
    python("celery.log", "-m", "celery", "-A", "tasks", *CELERY_WORKER)
    python("web.log", "-m", "uvicorn", "web:api", "--port", port)
    steps = call(use("order_status", order_id=1001)), say("It is on its way.")
    script = stack.model.script("Where is my order 1001?", *steps)
    stack.until(lambda: listening(port), "the service listens")

    ticket = web.post("/tickets", json={"text": script.query}).json()["id"]

    reply = stack.until(lambda: web.get(f"/tickets/{ticket}").json()["reply"], "it is answered")
    assert reply == "It is on its way.\n\nYour support team"
    assert "shipped on Monday" in script.seen()


def test_the_django_example_replies_or_asks_a_person_with_taskloom_on_another_broker(example):
    stack, python, port, web = example("django_app", "project.agents:app")
    manage = ROOT / "examples/django_app/manage.py"
    migrate = [sys.executable, manage, "migrate", "--run-syncdb"]
    subprocess.run(migrate, cwd=stack.folder, env=stack.env, check=True)
    python("celery.log", "-m", "celery", "-A", "project", *CELERY_WORKER)
    python("web.log", manage, "runserver", "--noreload", port)
    steps = call(use("latest_reviews", product="kettle")), say("We will send a new lid.")
    script = stack.model.script("A review of kettle: The lid rattles.", *steps)
    stack.model.script("A review of kettle: It leaks.", say("never", fail=[400]))
    stack.until(lambda: listening(port), "the site listens")

    for text in ("It leaks.", "The lid rattles."):
        web.post("/reviews", data={"product": "kettle", "text": text}).raise_for_status()

    reply = stack.until(lambda: web.get("/reviews/2").json()["reply"], "it is answered")
    assert reply == "We will send a new lid." and "It leaks." in script.seen()
    stack.until(lambda: web.get("/reviews/1").json()["needs_a_person"], "the errback has run")
