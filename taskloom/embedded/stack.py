"""The API, a worker and Flower as child processes, around SQLite and the embedded broker."""

import os
import signal
import socket
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from taskloom.embedded.child import GRACE_S, Child
from taskloom.embedded.ports import HOST, vacant
from taskloom.embedded.state import State
from taskloom_contract.errors import Unavailable

_START_S = 120
_ENDING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# Celery prefers these to its configuration, and they would name somebody's real broker.
_OVERRIDING = (
    "CELERY_BROKER_URL", "CELERY_BROKER_READ_URL", "CELERY_BROKER_WRITE_URL",
    "CELERY_RESULT_BACKEND",
)  # fmt: skip


class Stack:
    def __init__(
        self, state: State, children: Mapping[str, Child], ports: Mapping[str, int], end: ExitStack
    ) -> None:
        self._state = state
        self._children = children
        self._ports = ports
        self._end = end

    def url(self, name: str = "api") -> str:
        return f"http://{HOST}:{self._ports[name]}"

    def start(self, app: str, variables: Mapping[str, str]) -> None:
        """Migrate, let the children run `app` with `variables`, and wait until they listen."""
        from taskloom.embedded.broker import Broker
        from taskloom.processes import migrate
        from taskloom_service.settings import load_settings

        broker = self._end.enter_context(Broker())
        services = {"TASKLOOM_REDIS_URL": broker.url, "TASKLOOM_APP": app, **variables}
        everything = self._state.variables() | services
        os.environ.update(everything)
        migrate(load_settings())
        for name, child in self._children.items():
            port = self._ports.get(name)
            child.begin([f"--port={port}" if port else f"--drain-s={GRACE_S - 2}"], everything)
        self._state.announce(services)
        deadline = time.monotonic() + _START_S
        for name, port in self._ports.items():
            while not _listens(port):
                self.check()
                if time.monotonic() > deadline:
                    raise Unavailable(
                        f"The {name} did not start within {_START_S} s. See whether importing "
                        "your app blocks."
                    )
                time.sleep(0.02)

    def check(self) -> None:
        """Raise if a child has ended."""
        for child in self._children.values():
            if failure := child.failure():
                raise Unavailable(failure, code="process_ended")


@contextmanager
def embedded(
    state: State, *, folder: Path, port: int = 0, flower_port: int | None = None, disposable: bool
) -> Iterator[Stack]:
    """Launch the children in `folder`, and end them on leaving. Call `start` inside.

    SIGTERM and SIGHUP count as Ctrl-C. A `disposable` stack logs to files and is killed.
    """
    for name in _OVERRIDING:
        os.environ.pop(name, None)
    with state.held() as lock, ExitStack() as end:
        for number in _ENDING:
            end.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
        ports = {"api": vacant(port, "the API", "--port")}
        if flower_port is not None:
            ports["flower"] = vacant(flower_port, "Flower", "--flower-port")
        children: dict[str, Child] = {}
        try:
            for name in ("worker", *ports):
                log = state.folder / f"{name}.log" if disposable or name == "flower" else None
                children[name] = Child(name, lock=lock, folder=folder, log=log)
            yield Stack(state, children, ports, end)
        finally:
            for child in children.values():
                child.release()
            for child in children.values():
                child.join(0 if disposable else GRACE_S + 1)


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
