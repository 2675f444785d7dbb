"""A worker's `/metrics`, `/healthz` and `/readyz`, from threads that no task can hold up."""

import asyncio
import socket
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from prometheus_client import CollectorRegistry, Gauge, generate_latest

from taskloom_planner.thread_pool import abandoned_threads, wait_for_thread_s
from taskloom_planner.tool_calls.isolation.pool import wait_for_process_s
from taskloom_service.telemetry.exposition import METRICS_CONTENT_TYPE
from taskloom_workers.runtime.engine import Engine
from taskloom_workers.runtime.watchdog import LOOP_IS_BLOCKED

LOOP_PATIENCE_S = 3


def add_gauges(metrics: CollectorRegistry, blocked_s: Callable[[], float]) -> None:
    """Those that only a worker has."""
    for name, meaning, read in (
        ("abandoned_threads", "Threads that run on after their call has ended.", abandoned_threads),
        ("loop_blocked_seconds", "How long the event loop has been blocked.", blocked_s),
        ("thread_wait_seconds", "The longest wait of a call for a thread.", wait_for_thread_s),
        ("isolated_wait_seconds", "The longest wait of a call for a process.", wait_for_process_s),
    ):
        Gauge(f"taskloom_{name}", meaning, registry=metrics).set_function(read)


class Probes(ThreadingHTTPServer):
    def __init__(self, listener: socket.socket, engine: Engine, metrics: CollectorRegistry) -> None:
        super().__init__(listener.getsockname(), _Handler, bind_and_activate=False)
        self.socket.close()
        self.socket = listener
        self._engine = engine
        self._metrics = metrics
        add_gauges(metrics, lambda: engine.watchdog.blocked_s)
        self.consuming = threading.Event()
        """Celery has reached the broker."""

    def start(self) -> None:
        threading.Thread(target=self.serve_forever, name="probes", daemon=True).start()

    def answer(self, path: str) -> tuple[HTTPStatus, bytes]:
        match path:
            case "/metrics":
                return HTTPStatus.OK, generate_latest(self._metrics)
            case "/healthz":
                trouble = self._why_unhealthy()
            case "/readyz":
                trouble = self._why_unready()
            case _:
                return HTTPStatus.NOT_FOUND, b"Ask for /metrics, /healthz or /readyz.\n"
        status = HTTPStatus.SERVICE_UNAVAILABLE if trouble else HTTPStatus.OK
        return status, f"{trouble or 'ok'}\n".encode()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A prober that hangs up early is worth no traceback."""

    def _why_unhealthy(self) -> str | None:
        """The heartbeat goes on while the loop is stuck, so only a restart would free its tasks.

        An outage does not count, since a restart would not help.
        """
        try:
            self._engine.submit(asyncio.sleep(0)).result(LOOP_PATIENCE_S)
        except TimeoutError:
            return LOOP_IS_BLOCKED
        return None

    def _why_unready(self) -> str | None:
        runner = self._engine.runner
        if trouble := self._engine.watchdog.trouble:
            return trouble
        if runner.draining:
            return "The worker is draining."
        if not runner.heartbeat.heard:
            return (
                "The database takes no writes. `database.unreachable` in the log names the cause."
            )
        if not (self.consuming.is_set() and runner.service.pubsub.connected):
            return "Redis is not connected."
        return None


class _Handler(BaseHTTPRequestHandler):
    server: Probes
    timeout = 10

    def do_GET(self) -> None:
        status, body = self.server.answer(self.path.partition("?")[0])
        self.send_response_only(status)
        self.send_header("Content-Type", METRICS_CONTENT_TYPE)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass
