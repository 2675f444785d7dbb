"""The API, a worker and Flower as child processes, around SQLite and the embedded broker."""

import os
import signal
import socket
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from taskloom.embedded.child import GRACE_S, Child
from taskloom.embedded.messages import Accept, Begin, FileUse, Launch, Role
from taskloom.embedded.ports import HOST, listen, vacant
from taskloom.embedded.state import CELERY_VARIABLES, State
from taskloom_contract.errors import Unavailable

_START_S = 120
_ENDING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Stack:
    """Owns the children, and what outlasts them: the API's socket and the broker."""

    def __init__(
        self,
        state: State,
        folder: Path,
        *,
        lock: int,
        listener: socket.socket,
        flower_port: int | None,
        disposable: bool,
        on_file_use: Callable[[FileUse], None] | None,
        end: ExitStack,
    ) -> None:
        self.flower_port = flower_port
        self._state = state
        self._folder = folder
        self._lock = lock
        self._listener = listener
        self._disposable = disposable
        self._on_file_use = on_file_use
        self._end = end
        self._children: list[Child] = []
        self._spares: dict[Role, Child] = {}
        self._terminal = None if disposable or not os.isatty(0) else os.dup(0)
        if self._terminal is not None:
            end.callback(os.close, self._terminal)

    def url(self, role: Role = "api") -> str:
        port = self.flower_port if role == "flower" else self._listener.getsockname()[1]
        return f"http://{HOST}:{port}"

    def warm_up(self, *roles: Role, from_file: Mapping[str, str]) -> None:
        """Have a process ready for each role, since importing Taskloom takes seconds."""
        for role in roles:
            spare = self._spares.get(role)
            # Libraries read some variables as they are imported.
            if spare is None or spare.ended or spare.from_file != from_file:
                if spare:
                    spare.release()
                self._spares[role] = self._spawn(role, from_file)

    def begin(self, role: Role, launch: Launch) -> Child:
        self.warm_up(role, from_file=launch.from_file)
        variables = self._state.variables(launch.from_file) | self._services(launch)
        child = self._spares.pop(role)
        child.send(
            Begin(
                replace(launch, variables=variables),
                self._state.folder,
                self.flower_port,
                reports_files=self._on_file_use is not None,
                has_terminal=self._terminal is not None and _in_foreground(self._terminal),
            )
        )
        return child

    def announce(self, launch: Launch) -> None:
        self._state.announce(self._services(launch))

    def reap(self) -> list[Child]:
        """The children that have ended since the last call."""
        ended = [child for child in self._children if child.ended]
        for child in ended:
            child.release()
            self._children.remove(child)
        return ended

    def start(self, app: str, variables: Mapping[str, str]) -> None:
        """Run `app` with `variables`, with no reloads or restarts, and wait until it is served."""
        self.begin("worker", Launch(app, variables))
        api = self.begin("api", Launch(app, variables))
        api.send(Accept())
        deadline = time.monotonic() + _START_S
        while not api.ready:
            self.check()
            if time.monotonic() > deadline:
                raise Unavailable(f"The API did not start within {_START_S} s. Try again.")
            time.sleep(0.02)

    def check(self) -> None:
        """Raise if a child has ended."""
        for child in self._children:
            if failure := child.failure():
                raise Unavailable(failure, code="process_ended")

    def close(self) -> None:
        for spare in self._spares.values():
            spare.join(0)
        for child in self._children:
            child.release()
        deadline = time.monotonic() + (0 if self._disposable else GRACE_S + 1)
        for child in self._children:
            child.join(max(deadline - time.monotonic(), 0))

    def _spawn(self, role: Role, from_file: Mapping[str, str]) -> Child:
        descriptors = {"lock": self._lock}
        if role == "api":
            descriptors["listener"] = self._listener.fileno()
        if role == "worker" and self._terminal is not None:
            descriptors["terminal"] = self._terminal
        quiet = self._disposable or role == "flower"
        child = Child(
            role, descriptors=descriptors, folder=self._folder, from_file=from_file,
            log=self._state.folder / f"{role}.log" if quiet else None,
            on_file_use=self._on_file_use,
        )  # fmt: skip
        self._children.append(child)
        return child

    def _services(self, launch: Launch) -> dict[str, str]:
        return {
            "TASKLOOM_REDIS_URL": self._redis_url,
            "TASKLOOM_APP": launch.app,
            **launch.variables,
        }

    @cached_property
    def _redis_url(self) -> str:
        """The first use starts the broker and migrates the database, while the children import."""
        from taskloom.embedded.broker import Broker
        from taskloom.processes import migrate
        from taskloom_service.settings import load_settings

        url = self._end.enter_context(Broker()).url
        migrate(load_settings(database_url=self._state.database_url, redis_url=url))
        return url


@contextmanager
def embedded(
    state: State,
    *,
    folder: Path,
    port: int = 0,
    flower_port: int | None = None,
    disposable: bool,
    on_file_use: Callable[[FileUse], None] | None = None,
) -> Iterator[Stack]:
    """A stack whose children run in `folder`, and end on leaving.

    SIGTERM and SIGHUP count as Ctrl-C. A `disposable` stack logs to files and is killed.
    """
    for name in CELERY_VARIABLES:
        os.environ.pop(name, None)
    with state.held() as lock, ExitStack() as end:
        for number in _ENDING:
            end.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
        # One API after another takes from this socket, so no connection is refused between them.
        listener = end.enter_context(listen(port, "the API", "--port"))
        if flower_port is not None:
            vacant(flower_port, "Flower", "--flower-port")
        stack = Stack(
            state, folder, lock=lock, listener=listener, flower_port=flower_port,
            disposable=disposable, on_file_use=on_file_use, end=end,
        )  # fmt: skip
        try:
            if disposable:
                stack.warm_up("worker", "api", from_file={})
            yield stack
        finally:
            stack.close()


def _in_foreground(terminal: int) -> bool:
    """After `taskloom dev &`, what is typed is meant for the shell."""
    try:
        return os.tcgetpgrp(terminal) == os.getpgrp()
    except OSError:  # It is not this session's terminal, so no shell shares it.
        return True
