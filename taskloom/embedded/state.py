"""The folder in which the embedded stack keeps its database and secrets."""

import base64
import fcntl
import json
import os
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from taskloom_contract.errors import ConfigError

DEFAULT_FOLDER = Path(".taskloom")
DEBUGGER_LOCK = "debugger"
"""The file in the folder that is locked by the debugger which has the terminal."""
CELERY_VARIABLES = (
    "CELERY_BROKER_URL", "CELERY_BROKER_READ_URL", "CELERY_BROKER_WRITE_URL",
    "CELERY_RESULT_BACKEND",
)  # fmt: skip
"""Celery prefers these to its configuration, and they would name somebody's real broker."""

_STRAGGLERS_S = 10


class State:
    def __init__(self, folder: Path = DEFAULT_FOLDER) -> None:
        self.folder = folder.resolve()
        self._database = self.folder / "taskloom.db"
        self._services = self.folder / "services.json"

    @property
    def exists(self) -> bool:
        return self._database.is_file()

    @property
    def database_url(self) -> str:
        return f"sqlite:///{self._database}"

    @property
    def is_debugging(self) -> bool:
        with suppress(OSError), (self.folder / DEBUGGER_LOCK).open() as lock:
            return not _try_lock(lock)
        return False

    @contextmanager
    def held(self) -> Iterator[int]:
        """Be the folder's only stack. Yields the lock's descriptor, for children to hold too."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError), (self.folder / ".gitignore").open("x") as ignore:
                ignore.write("*\n")
            lock = (self.folder / "lock").open("a+")
        except OSError as error:
            raise ConfigError(
                f"Cannot keep state in {self.folder}: {error.strerror}. Name a folder that you "
                "can write to with --state."
            ) from None
        with lock:
            self._acquire(lock)
            try:
                yield lock.fileno()
            finally:
                self._services.unlink(missing_ok=True)

    def variables(self, from_file: Mapping[str, str] | None = None) -> dict[str, str]:
        """The settings that outlive a restart. Secrets that the user has set are kept."""
        signing = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
        given = {**(from_file or {}), **os.environ}
        return {
            "TASKLOOM_DATABASE_URL": self.database_url,
            "TASKLOOM_SECRET_KEY": self._secret("secret_key", secrets.token_urlsafe(48), given),
            "TASKLOOM_WEBHOOK_SECRET": self._secret("webhook_secret", signing, given),
        }

    def announce(self, services: Mapping[str, str]) -> None:
        """Let other commands in this folder find the running stack."""
        self._services.write_text(json.dumps(services))

    def services(self) -> dict[str, str]:
        """What the running stack has announced, or nothing if none runs."""
        with suppress(OSError, ValueError), (self.folder / "lock").open() as lock:
            if not _try_lock(lock):
                return dict(json.loads(self._services.read_text()))
        return {}

    def _secret(self, name: str, fresh: str, environment: Mapping[str, str]) -> str:
        if given := environment.get(f"TASKLOOM_{name.upper()}"):
            return given
        path = self.folder / name
        path.touch(mode=0o600)
        if not path.read_text().strip():
            path.write_text(fresh + "\n")
        return path.read_text().strip()

    def _acquire(self, lock: IO[str]) -> None:
        deadline = time.monotonic() + _STRAGGLERS_S
        while not _try_lock(lock):
            lock.seek(0)
            owner = lock.read().strip()
            # A killed stack's children hold the lock, and its ports, for a moment longer.
            if _is_running(owner) or time.monotonic() > deadline:
                raise ConfigError(
                    f"Another `taskloom dev` (process {owner}) is using {self.folder}. Stop it, or "
                    "give this one its own --state, --port and --flower-port.",
                    code="state_in_use",
                )
            time.sleep(0.05)
        lock.truncate(0)
        print(os.getpid(), file=lock, flush=True)


def _try_lock(lock: IO[str]) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _is_running(pid: str) -> bool:
    try:
        os.kill(int(pid), 0)
    except (ValueError, OSError):
        return False
    return True
