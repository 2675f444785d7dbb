"""One entrant's processes, with a model and a Redis of their own, and the check of its work."""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from multiprocessing import Pipe
from pathlib import Path
from typing import Any

import psutil

from benchmarks.agent import SLOTS
from benchmarks.entrants import Entrant
from benchmarks.jobs import Job
from tests.harness.postgres import Postgres
from tests.harness.processes import Process, find, free_port, listening

ROOT = Path(__file__).parents[1]
PATIENCE_S = 300

_FOREIGN = (
    "TASKLOOM_", "OPENAI_", "ANTHROPIC_", "CELERY_", "OTEL_", "DBOS", "LANGSMITH_", "LANGCHAIN_",
)  # fmt: skip
_TEMPORAL_LIMITS = ("frontend.rps", "frontend.namespaceRPS", "frontend.namespaceCount")


class Invalid(Exception):
    """A measurement that does not count."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mb: float
    """Of the one process that ran the jobs."""


def verify(
    jobs: Sequence[Job], answers: Sequence[str], model_calls: int, may_repeat: bool = False
) -> None:
    if len(answers) != len(jobs):
        raise Invalid(f"{len(jobs)} jobs gave {len(answers)} answers")
    for job, answer in zip(jobs, answers, strict=True):
        if answer != job.answer:
            raise Invalid(f"{job.query!r} was answered {answer!r}, not {job.answer!r}")
    due = sum(job.model_calls for job in jobs)
    if model_calls < due or (model_calls > due and not may_repeat):
        raise Invalid(f"the model was called {model_calls} times, not {due}")


class Rig:
    def __init__(
        self, entrant: Entrant, postgres: Postgres, url: str, held: ExitStack, **env: str
    ) -> None:
        self.entrant, self.postgres, self.database_url = entrant, postgres, url
        self.patience_s = PATIENCE_S
        self._held = held
        self._folder = Path(held.enter_context(tempfile.TemporaryDirectory(prefix="bench-")))
        self._processes: dict[str, Process] = {}
        self.port, self._model_port, self._redis_port = free_port(), free_port(), free_port()
        redis_url = f"redis://127.0.0.1:{self._redis_port}/0"
        self._env = {name: v for name, v in os.environ.items() if not name.startswith(_FOREIGN)} | {
            "PYTHONPATH": str(ROOT),
            "NO_PROXY": "127.0.0.1",
            "OPENAI_BASE_URL": f"http://127.0.0.1:{self._model_port}/v1",
            "OPENAI_API_KEY": "scripted",
            "ANTHROPIC_API_KEY": "scripted",
            "BENCH_API": "chat",
            "BENCH_SCRIPT": "benchmarks.jobs:script",
            "BENCH_CLIENT": entrant.client,
            "BENCH_DATABASE_URL": url,
            "BENCH_REDIS_URL": redis_url,
            "BENCH_SERVER": f"127.0.0.1:{self.port}",
            "TASKLOOM_APP": "benchmarks.app:app",
            "TASKLOOM_DATABASE_URL": url,
            "TASKLOOM_REDIS_URL": redis_url,
            **env,
        }

    def start(self) -> None:
        self._python(
            "model", "taskloom.testing", self._env["BENCH_SCRIPT"], "--port", self._model_port
        )
        self._start_system()
        self._line, theirs = Pipe()
        self._held.enter_context(self._line)
        with theirs:
            name, number = self.entrant.system.name, theirs.fileno()
            self._python("caller", "benchmarks.caller", name, number, pass_fds=[number])
        self.until(lambda: listening(self._model_port), "the model listens")

    def run(
        self,
        jobs: Sequence[Job],
        watch: Callable[[], None] = lambda: None,
        may_repeat: bool = False,
    ) -> Timing:
        """Submit the jobs at once, wait for all the answers, and check them."""
        calls, peak = self.model()["calls"], 0

        def answered() -> bool:
            nonlocal peak
            ready = self._line.poll(0.1)
            runner = self._processes.get("worker", self._processes["caller"])
            peak = max(peak, psutil.Process(runner.pid).memory_info().rss)
            watch()
            return ready

        try:
            self._line.send([job.query for job in jobs])
            self.until(answered, "the jobs end", pause_s=0)
            seconds, answers = self._line.recv()
        except (EOFError, ConnectionError):
            raise Invalid(
                f"the caller ended:\n{self._processes['caller'].output()[-2000:]}"
            ) from None
        verify(jobs, answers, self.model()["calls"] - calls, may_repeat)
        return Timing(seconds, peak / 1e6)

    def model(self) -> dict[str, int]:
        """The model's own count of calls, and of those in flight."""
        stats: dict[str, int] = request(self._model_port, "/stats")
        return stats

    def bill(self) -> dict[str, dict[str, int]]:
        """The calls and tokens that the model has served, by tier."""
        bill: dict[str, dict[str, int]] = request(self._model_port, "/bill")
        return bill

    def replace_worker(self) -> None:
        """`kill -9` Taskloom's worker, and start another."""
        self._processes["worker"].kill()
        self._start_worker()

    def sql(self, statement: str) -> str:
        return str(self.postgres.sql(self.database_url, statement))

    def cpu_seconds(self) -> dict[str, float]:
        """What each process has used so far."""
        used = {role: _cpu(psutil.Process(each.pid)) for role, each in self._processes.items()}
        pid = self.sql("SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'")
        return used | {"postgres": _cpu(psutil.Process(psutil.Process(int(pid)).ppid()))}

    def until(self, condition: Callable[[], object], what: str, pause_s: float = 0.05) -> None:
        deadline = time.monotonic() + self.patience_s
        while not condition():
            for role, process in self._processes.items():
                if not process.alive:
                    raise Invalid(f"the {role} ended:\n{process.output()[-2000:]}")
            if time.monotonic() > deadline:
                raise Invalid(f"not within {self.patience_s} s: {what}")
            time.sleep(pause_s)

    def _start_system(self) -> None:
        name = self.entrant.system.name
        if name in ("taskloom", "celery"):
            options = ("--port", self._redis_port, "--bind", "127.0.0.1", "--save", "")
            self._spawn("redis", find("redis-server"), *options)
            self.until(lambda: listening(self._redis_port), "Redis listens")
        if name == "temporal":
            self._start_temporal()
        if name == "taskloom":
            self._python("api", "taskloom", "api", "--port", self.port)
            self._start_worker()
            self.until(lambda: listening(self.port), "the API listens")
        elif self.entrant.system.queued:
            self._python("worker", f"benchmarks.systems.{name}")
        if name == "dbos":
            self.until(
                lambda: "worker ready" in self._processes["worker"].output(), "DBOS migrates"
            )

    def _start_worker(self) -> None:
        self._python("worker", "taskloom", "worker", "--concurrency", SLOTS)

    def _start_temporal(self) -> None:
        options = ["--headless", "--ip", "127.0.0.1", "--port", self.port, "-f", "temporal.db"]
        for pragma in ("journal_mode=WAL", "synchronous=FULL"):
            options += ["--sqlite-pragma", pragma]
        for limit in (*_TEMPORAL_LIMITS, "history.rps", "matching.rps"):
            options += ["--dynamic-config-value", f"{limit}=100000"]
        options += ["--dynamic-config-value", "system.enableActivityEagerExecution=true"]
        self._spawn("server", find("temporal"), "server", "start-dev", *options)
        self.until(lambda: "Server:" in self._processes["server"].output(), "Temporal is up")

    def _python(self, role: str, *arguments: object, **options: Any) -> None:
        self._spawn(role, sys.executable, "-m", *arguments, **options)

    def _spawn(self, role: str, *command: object, **options: Any) -> None:
        log = self._folder / f"{role}.log"
        self._processes[role] = Process(command, log, cwd=self._folder, env=self._env, **options)
        self._held.callback(self._processes[role].kill)


@contextmanager
def running(entrant: Entrant, postgres: Postgres, url: str, **env: str) -> Iterator[Rig]:
    with ExitStack() as held:
        rig = Rig(entrant, postgres, url, held, **env)
        rig.start()
        yield rig


def request(port: int, path: str, body: object = None) -> Any:
    """A GET, or a POST of `body`."""
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)
    try:
        if body is None:
            connection.request("GET", path)
        else:
            connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
        response = connection.getresponse()
        if response.status >= 300:
            raise Invalid(f"{path} gave {response.status}: {response.read().decode()}")
        return json.load(response)
    finally:
        connection.close()


def _cpu(process: psutil.Process) -> float:
    """With its children, both living and ended."""
    seconds = sum(process.cpu_times()[:4])
    for child in process.children():
        with suppress(psutil.NoSuchProcess):
            seconds += _cpu(child)
    return seconds
