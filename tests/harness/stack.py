"""Taskloom through its command line, with a broker and a scripted model."""

import contextlib
import itertools
import os
import subprocess
import sys
from pathlib import Path

import httpx2

from taskloom.client import Client
from taskloom.testing import ScriptedModel, until
from taskloom.testing.waiting import reaches
from tests.harness import ledger
from tests.harness.broker import Broker
from tests.harness.processes import Process, free_port

ROOT = Path(__file__).parents[2]
TASKLOOM = Path(sys.executable).with_name("taskloom")
LEASE_S = 2
# Generous, since it costs time only when a test fails, and test machines are busy.
PATIENCE_S = 60


def own_environment():
    """This process's variables, without those that would point a child at someone's servers."""
    foreign = ("TASKLOOM_", "OPENAI_", "ANTHROPIC_", "CELERY_", "FLOWER_", "OTEL_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    return kept | {"NO_PROXY": ",".join(filter(None, ["127.0.0.1", kept.get("NO_PROXY")]))}


class Stack:
    """Starts the API at once, and workers on demand. Logs are in `folder`."""

    reaches = staticmethod(reaches)

    def __init__(self, folder, database_url, app="tests.harness.app:app", *, model=None, **env):
        self.folder = folder
        self.database_url = database_url
        self.workers = []
        self._port = free_port()
        self._numbers = itertools.count()
        self.url = f"http://127.0.0.1:{self._port}"
        (folder / "ledger").touch()
        with contextlib.ExitStack() as self._open:
            self.model = self._open.enter_context(model or ScriptedModel())
            self.client = self._open.enter_context(Client(self.url, retry_s=PATIENCE_S))
            self.http = httpx2.Client(base_url=self.url, timeout=PATIENCE_S, trust_env=False)
            self._open.enter_context(self.http)
            self.broker = Broker(folder)
            self._open.callback(self.broker.stop)
            self.env = own_environment() | {
                "PYTHONPATH": str(ROOT),
                "LEDGER": str(folder / "ledger"),
                "OPENAI_BASE_URL": self.model.url,
                "OPENAI_API_KEY": "unused",
                "TASKLOOM_APP": app,
                "TASKLOOM_DATABASE_URL": database_url,
                "TASKLOOM_REDIS_URL": self.broker.url,
                "TASKLOOM_LEASE_S": str(LEASE_S),
                "TASKLOOM_SECRET_KEY": "only-for-tests-" * 3,
                "TASKLOOM_URL": self.url,
                **env,
            }
            self.start_api()
            self._open = self._open.pop_all()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._open.close()

    def spawn(self, command, *args, **env):
        """Start `taskloom COMMAND`. It is killed with the stack at the latest."""
        log = self.folder / f"{command}-{next(self._numbers)}.log"
        process = Process([TASKLOOM, command, *args], log, cwd=self.folder, env=self.env | env)
        self._open.callback(process.kill)
        return process

    def cli(self, *args):
        done = subprocess.run(
            [TASKLOOM, *args], cwd=self.folder, env=self.env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def start_api(self):
        def up():
            assert self.api.alive, self.api.output()
            with contextlib.suppress(httpx2.TransportError):
                return self.http.get("/healthz").is_success

        self.api = self.spawn("api", "--port", self._port)
        self.until(up, "the API is up")

    def worker(self, *args, concurrency=20, **env):
        self.workers.append(self.spawn("worker", "--concurrency", concurrency, *args, **env))
        return self.workers[-1]

    def until(self, condition, what=""):
        __tracebackhide__ = True
        return until(condition, f"{what} (logs are in {self.folder})", PATIENCE_S)

    def submit(self, query, *steps, agent="lead", **fields):
        """Script a job and submit it. Returns its handle and its script."""
        script = self.model.script(query, *steps)
        return self.client.submit(agent, query, **fields), script

    def answer(self, task):
        return task.result(PATIENCE_S).answer

    def children(self, task):
        return self.client.tasks(parent_id=task.id, limit=500).items

    def ledger(self):
        return ledger.read(self.folder / "ledger")
