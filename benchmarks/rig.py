"""One entrant's processes, with a model and a Redis of their own, and the jobs that they run."""

import json
import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection
from multiprocessing import Pipe
from pathlib import Path
from typing import Any

import psutil

from benchmarks.agent import SLOTS
from benchmarks.cpu import cpu_seconds
from benchmarks.entrants import Entrant
from benchmarks.jobs import Invalid, Job, verify
from tests.harness.postgres import Postgres
from tests.harness.processes import Process, find, free_port, listening
from tests.harness.proxy import Proxy

Figures = dict[str, Any]

ROOT = Path(__file__).parents[1]
PATIENCE_S = 600

_FOREIGN = (
    "TASKLOOM_", "OPENAI_", "ANTHROPIC_", "CELERY_", "OTEL_", "DBOS", "LANGSMITH_", "LANGCHAIN_",
    "TEMPORAL_",
)  # fmt: skip
# For the model alone. glibc would give each long request's memory back, and fault it in again.
_KEEP_HEAP = {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**28)}
_TEMPORAL_SETTINGS = {
    "frontend.rps": 100_000,
    "frontend.namespaceRPS": 100_000,
    "frontend.namespaceCount": 100_000,
    "history.rps": 100_000,
    "matching.rps": 100_000,
    "limit.historyCount.error": 1_000_000,
    "system.enableActivityEagerExecution": True,
    "frontend.enableServerVersionCheck": False,
}


@dataclass(frozen=True)
class Setup:
    workers: int = 1
    """Taskloom's worker processes."""
    slots: int = SLOTS
    """Of each of them."""
    distance_s: float | None = None
    """With one, the database is behind a proxy that adds so much to each round trip."""
    script: str | None = None
    """With one, the testing kit's model answers in place of `benchmarks.model`."""
    env: Mapping[str, str] = field(default_factory=dict)


class Rig:
    """Its processes end when `held` closes. Their logs are in `folder`."""

    def __init__(
        self,
        entrant: Entrant,
        setup: Setup,
        postgres: Postgres,
        url: str,
        folder: Path,
        held: ExitStack,
    ) -> None:
        self.patience_s = PATIENCE_S
        self.peak_mb = 0.0
        """Of the process that runs the jobs."""
        self.port, self._model_port, self._redis_port = free_port(), free_port(), free_port()
        self._system, self._setup = entrant.system, setup
        self._postgres, self._url = postgres, url
        self._folder, self._held = folder, held
        self._processes: dict[str, Process] = {}
        pid = self.sql("SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'")
        self._postgres_pid = psutil.Process(int(pid)).ppid()
        server_port = self.port
        if setup.distance_s is not None and self._system.name == "temporal":
            # Its database is inside its server, so that is what is far away.
            self.proxy = held.enter_context(Proxy(self.port, latency_s=setup.distance_s))
            server_port = self.proxy.port
        elif setup.distance_s is not None:
            self.proxy = held.enter_context(Proxy(postgres.port, latency_s=setup.distance_s))
            url = self.proxy.in_url(url)
        redis_url = f"redis://127.0.0.1:{self._redis_port}/0"
        self._env = {name: v for name, v in os.environ.items() if not name.startswith(_FOREIGN)} | {
            "PYTHONPATH": str(ROOT),
            "NO_PROXY": "127.0.0.1",
            "OPENAI_BASE_URL": f"http://127.0.0.1:{self._model_port}/v1",
            "OPENAI_API_KEY": "scripted",
            "ANTHROPIC_API_KEY": "scripted",
            "LANGSMITH_TRACING": "false",
            "BENCH_API": "chat",
            "BENCH_CLIENT": entrant.client,
            "BENCH_DATABASE_URL": url,
            "BENCH_REDIS_URL": redis_url,
            "BENCH_SERVER": f"127.0.0.1:{server_port}",
            "TASKLOOM_APP": "benchmarks.app:app",
            "TASKLOOM_DATABASE_URL": url,
            "TASKLOOM_REDIS_URL": redis_url,
            **setup.env,
        }

    def start(self) -> None:
        if script := self._setup.script:
            self._python("model", "taskloom.testing", script, "--port", self._model_port)
        else:
            self._python("model", "benchmarks.model", self._model_port, env=self._env | _KEEP_HEAP)
        self._start_system()
        self._line, theirs = Pipe()
        self._held.enter_context(self._line)
        with theirs:
            number = theirs.fileno()
            self._python(
                "caller", "benchmarks.caller", self._system.name, number, pass_fds=[number]
            )
        self.until(lambda: listening(self._model_port), "the model listens")

    def run(
        self,
        jobs: Sequence[Job],
        watch: Callable[[], None] = lambda: None,
        may_repeat: bool = False,
    ) -> float:
        """Submit the jobs at once, and check their answers. Returns the seconds that they took."""
        calls = self.model()["calls"]
        runner = psutil.Process(self.pid("worker" if self._system.queued else "caller"))

        def answered() -> bool:
            ready = self._line.poll(0.1)
            with suppress(psutil.NoSuchProcess):
                self.peak_mb = max(self.peak_mb, runner.memory_info().rss / 1e6)
            watch()
            return ready

        try:
            self._line.send([job.query for job in jobs])
            self.until(answered, "the jobs end", pause_s=0)
            seconds, answers = self._line.recv()
        except (EOFError, ConnectionError):
            output = self._processes["caller"].output()
            raise Invalid(f"the caller ended:\n{output[-2000:]}") from None
        verify(jobs, answers, self.model()["calls"] - calls, may_repeat)
        return float(seconds)

    def pid(self, role: str) -> int:
        return self._processes[role].pid

    def model(self) -> dict[str, int]:
        """The model's own count of calls, and of those in flight."""
        stats: dict[str, int] = request(self._model_port, "/stats")
        return stats

    def bill(self) -> dict[str, dict[str, int]]:
        """The calls and tokens that the testing kit's model has served, by tier."""
        bill: dict[str, dict[str, int]] = request(self._model_port, "/bill")
        return bill

    def replace_worker(self) -> None:
        """`kill -9` Taskloom's worker, and start another."""
        self._processes["worker"].kill()
        self._start_worker("worker")

    def sql(self, statement: str) -> str:
        return str(self._postgres.sql(self._url, statement))

    def cpu_seconds(self) -> dict[str, float]:
        """What each kind of process has used so far."""
        used: dict[str, float] = defaultdict(float)
        for name, process in self._processes.items():
            used[name.partition("-")[0]] += cpu_seconds(process.pid)
        return {**used, "postgres": cpu_seconds(self._postgres_pid)}

    def until(self, condition: Callable[[], object], what: str, pause_s: float = 0.05) -> None:
        deadline = time.monotonic() + self.patience_s
        while not condition():
            for name, process in self._processes.items():
                if not process.alive:
                    raise Invalid(f"the {name} ended:\n{process.output()[-2000:]}")
            if time.monotonic() > deadline:
                raise Invalid(f"not within {self.patience_s} s: {what}")
            time.sleep(pause_s)

    def _start_system(self) -> None:
        name = self._system.name
        if name in ("taskloom", "celery"):
            options = ("--port", self._redis_port, "--bind", "127.0.0.1", "--save", "")
            self._spawn("redis", find("redis-server"), *options)
            self.until(lambda: listening(self._redis_port), "Redis listens")
        if name == "temporal":
            self._start_temporal()
        if name == "taskloom":
            self._start_taskloom()
        elif self._system.queued:
            self._python("worker", f"benchmarks.systems.{name}")
        if name == "dbos":
            self.until(
                lambda: "worker ready" in self._processes["worker"].output(), "DBOS migrates"
            )

    def _start_taskloom(self) -> None:
        workers = self._setup.workers
        self._python("api", "taskloom", "api", "--port", self.port)
        for name in ["worker", *(f"worker-{number}" for number in range(2, workers + 1))]:
            self._start_worker(name)
        self.until(lambda: listening(self.port), "the API listens")
        count = "SELECT count(*) FROM workers"
        self.until(lambda: int(self.sql(count)) >= workers, "the workers are up", pause_s=0.2)

    def _start_worker(self, name: str) -> None:
        self._python(name, "taskloom", "worker", "--concurrency", self._setup.slots)

    def _start_temporal(self) -> None:
        options = ["--headless", "--ip", "127.0.0.1", "--port", self.port, "-f", "temporal.db"]
        for pragma in ("journal_mode=WAL", "synchronous=FULL"):
            options += ["--sqlite-pragma", pragma]
        for setting, value in _TEMPORAL_SETTINGS.items():
            options += ["--dynamic-config-value", f"{setting}={json.dumps(value)}"]
        self._spawn("server", find("temporal"), "server", "start-dev", *options)
        self.until(lambda: "Server:" in self._processes["server"].output(), "Temporal is up")

    def _python(self, name: str, *arguments: object, **options: Any) -> None:
        self._spawn(name, sys.executable, "-m", *arguments, **options)

    def _spawn(self, name: str, *command: object, **options: Any) -> None:
        log = self._folder / f"{name}.log"
        options.setdefault("env", self._env)
        self._processes[name] = Process(command, log, cwd=self._folder, **options)
        self._held.callback(self._processes[name].kill)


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
