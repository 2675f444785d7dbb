"""The program of the stack's children: load the app, serve it, and follow the parent's orders."""

import gc
import importlib
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from taskloom.embedded.child import GRACE_S
from taskloom.embedded.file_use import FileUseReporter
from taskloom.embedded.messages import (
    Accept,
    Begin,
    Failed,
    Hold,
    Order,
    Ready,
    Recover,
    Report,
    Retire,
    Retired,
    Survey,
)
from taskloom.embedded.ports import HOST
from taskloom.embedded.state import CELERY_VARIABLES, DEBUGGER_LOCK

if TYPE_CHECKING:
    from taskloom.app import App
    from taskloom.embedded.debugger import Debugger
    from taskloom_service.settings import Settings
    from taskloom_workers.runtime.engine import Engine

_LINGERING_S = 3
_LINGERING = (
    "A step is still running on the earlier code, in process {pid}. Its task moves to the new "
    "code when the step ends."
)

# Importing these is most of the time that a start takes, so it is done before `Begin`.
_COMMON = ["taskloom.app", "taskloom.loading", "taskloom.processes", "taskloom.embedded.survey"]
_HEAVY = {
    "api": [
        "taskloom.api_server",
        "taskloom_service.web.application",
        "taskloom_workers.celery.publisher",
    ],
    "worker": [
        "taskloom_workers.worker",
        "taskloom_planner.providers.transport",
        "celery.apps.worker",
    ],
    "flower": ["taskloom_workers.flower", "flower.command"],
    "surveyor": [],
}


class _Process:
    def __init__(self, role: str, descriptors: Mapping[str, int]) -> None:
        self._role = role
        self._descriptors = descriptors
        self._reports: Connection[Report, None] = Connection(descriptors["reports"], readable=False)
        self._begin: Future[Begin] = Future()
        self._may_accept: Future[None] = Future()
        self._engine: Engine | None = None
        self._debugger: Debugger | None = None
        self._files: FileUseReporter | None = None

    def live(self) -> None:
        threading.Thread(target=self._follow_parent, name="lifeline", daemon=True).start()
        gc.disable()  # Importing makes many objects and no garbage.
        for module in (*_COMMON, *_HEAVY[self._role]):
            importlib.import_module(module)
        from taskloom_contract.errors import TaskloomError

        gc.freeze()
        gc.set_threshold(50_000, 20, 20)  # As the command line does.
        gc.enable()
        try:
            self._run(self._begin.result())
        except TaskloomError as error:
            self._report(Failed(error.message))
            sys.exit(1)

    def _run(self, begin: Begin) -> None:
        from taskloom import processes
        from taskloom.embedded.survey import survey_of
        from taskloom_service.settings import load_settings

        app = self._load(begin)
        survey = survey_of(app, {**begin.launch.from_file, **begin.launch.withheld})
        if self._role == "surveyor":
            self._report(Ready(survey))
        elif self._role == "api":
            self._serve_api(app, load_settings(), survey)
        elif self._role == "worker":
            self._work(app, load_settings(), survey)
        elif begin.flower_port:
            processes.run_flower(app, load_settings(), host=HOST, port=begin.flower_port)

    def _load(self, begin: Begin) -> "App":
        from taskloom.breakpoints import ignore_breakpoints
        from taskloom.loading import load_app

        os.environ.update(begin.launch.variables)
        if self._role == "worker" and begin.has_terminal:
            from taskloom.embedded.debugger import Debugger

            self._debugger = Debugger(self._descriptors["terminal"], begin.state / DEBUGGER_LOCK)
            self._debugger.install()
        else:
            ignore_breakpoints()
        if begin.reports_files and self._role != "flower":
            self._files = FileUseReporter(Path.cwd(), begin.state, self._report)
            sys.addaudithook(self._files.hear)
        importlib.invalidate_caches()  # This process may have been waiting for hours.
        ours = (*begin.launch.variables, *begin.launch.withheld, *CELERY_VARIABLES)
        before = {name: os.environ[name] for name in ours if name in os.environ}
        app = load_app(begin.launch.app)
        # An app that calls `load_dotenv` itself must not bring back a deployment's servers.
        for name in ours:
            os.environ.pop(name, None)
        os.environ.update(before)
        return app

    def _serve_api(self, app: "App", settings: "Settings", survey: Survey) -> None:
        from taskloom import processes
        from taskloom.api_server import Handover

        def ready() -> Future[None]:
            self._end_loading()
            self._report(Ready(survey))
            return self._may_accept

        listener = socket.socket(fileno=self._descriptors["listener"])
        handover = Handover(listener, ready, on_closed=lambda: self._report(Retired()))
        host, port = listener.getsockname()
        processes.serve_api(app, settings, host=host, port=port, plain_logs=True, handover=handover)

    def _work(self, app: "App", settings: "Settings", survey: Survey) -> None:
        from celery.signals import worker_ready

        from taskloom import processes

        def started(engine: "Engine") -> None:
            self._engine = engine
            self._end_loading()
            if self._debugger:
                self._debugger.engine = engine
            ready = Ready(survey, engine.runner.worker.id)
            worker_ready.connect(lambda **_: self._report(ready), weak=False)

        processes.run_worker(
            app, settings, concurrency=200, queues=app.catalog.queues, metrics_port=None,
            drain_s=GRACE_S - 2, plain_logs=True, on_started=started,
            reads_mounted_broker=survey.unused_broker is None,
        )  # fmt: skip

    def _end_loading(self) -> None:
        if self._files:
            self._files.loading = False

    def _report(self, report: Report) -> None:
        with suppress(OSError):  # The parent is gone, and the lifeline ends this process.
            self._reports.send(report)

    def _follow_parent(self) -> NoReturn:
        orders: Connection[None, Order] = Connection(self._descriptors["orders"], writable=False)
        with suppress(EOFError, OSError):
            while True:
                match order := orders.recv():
                    case Begin():
                        self._begin.set_result(order)
                    case Accept():
                        self._may_accept.set_result(None)
                    case Hold() if self._engine:
                        self._engine.hold(order.is_held)
                    case Recover() if self._engine:
                        self._engine.recover(order.worker_ids)
                    case Retire() if self._engine:
                        retire = partial(self._retire, self._engine)
                        threading.Thread(target=retire, name="retire", daemon=True).start()
                    case Retire():
                        break
        self._end()

    def _retire(self, engine: "Engine") -> NoReturn:
        handed_over = engine.hand_over()
        self._report(Retired())
        try:
            if wait([handed_over], _LINGERING_S).not_done:
                print(_LINGERING.format(pid=os.getpid()), file=sys.stderr)
            handed_over.result()
            # A task that was cancelled at a breakpoint has left its debugger open.
            while self._debugger and self._debugger.is_open:
                time.sleep(0.1)
        finally:
            self._end()

    def _end(self) -> NoReturn:
        if self._engine:
            self._engine.stop_taking_tasks()
            # Celery writes "Warm shutdown" there, and would at every reload.
            sys.__stdout__ = Path(os.devnull).open("w")  # type: ignore[misc]  # noqa: SIM115
        if self._debugger:
            self._debugger.close()
        # The whole group, to take along whatever the app's tools have started.
        os.killpg(0, signal.SIGTERM)
        time.sleep(GRACE_S)
        os.killpg(0, signal.SIGKILL)
        raise AssertionError("this process is in the group")


def main(role: str, *arguments: str) -> None:
    descriptors = {name: int(number) for name, number in (each.split("=") for each in arguments)}
    for descriptor in descriptors.values():
        os.set_inheritable(descriptor, False)
    sys.argv = ["taskloom", role]
    _Process(role, descriptors).live()


if __name__ == "__main__":
    main(*sys.argv[1:])
