"""Reaching ChromaDB: a folder that several processes take turns at, or a server."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Protocol
from unittest.mock import patch

import chromadb
import httpx
from chromadb.api import ClientAPI
from chromadb.api import fastapi as chroma_http
from chromadb.config import Settings
from filelock import FileLock, Timeout

from taskloom_contract.errors import ConfigError, Unavailable
from taskloom_contract.proxies import proxy_for

PATIENCE_S = 30

_building = threading.Lock()


class Chroma(Protocol):
    def client(self) -> AbstractContextManager[ClientAPI]:
        """A client for one operation. It blocks."""


class Folder:
    """Opens the store afresh for each operation, under a lock that all processes share.

    A `PersistentClient` that stays open keeps its own copy of the index. It never finds what
    another process adds, and when it saves its copy, those vectors are lost for good.
    """

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()

    @contextmanager
    def client(self) -> Iterator[ClientAPI]:
        try:
            self._path.mkdir(parents=True, exist_ok=True, mode=0o700)
            with FileLock(self._path / "taskloom.lock").acquire(PATIENCE_S, poll_interval=0.01):
                opened: Any = chromadb.PersistentClient(self._path, _settings())
                with closing(opened):
                    yield opened
        except Timeout:
            raise Unavailable(
                f"Another process has held the vector memory in {self._path} for {PATIENCE_S} s. "
                "Try again, or run a Chroma server and set TASKLOOM_CHROMA_URL.",
                code="memory_unavailable",
            ) from None
        except OSError as error:
            raise ConfigError(
                f"Cannot keep vector memory in {self._path}: {error.strerror}. Give "
                "`VectorMemory` a writable `path`, or set TASKLOOM_CHROMA_URL."
            ) from None


class Server:
    def __init__(self, url: str) -> None:
        try:
            self._url = httpx.URL(url.rstrip("/"))
            usable = self._url.scheme in ("http", "https") and self._url.host
        except httpx.InvalidURL:
            usable = False
        if not usable:
            raise ConfigError(
                "The Chroma server's address must be an http or https URL, such as "
                "http://chroma:8000. Correct TASKLOOM_CHROMA_URL, or the `url` of `VectorMemory`."
            )
        self._connecting = threading.Lock()
        self._client: ClientAPI | None = None

    @contextmanager
    def client(self) -> Iterator[ClientAPI]:
        try:
            with self._connecting:
                self._client = self._client or self._connect()
            yield self._client
        except httpx.HTTPError as error:
            raise Unavailable(
                f"No Chroma server answers at {self._url.copy_with(userinfo=b'')} "
                f"({type(error).__name__}). Start it, or correct TASKLOOM_CHROMA_URL.",
                code="memory_unavailable",
            ) from None

    def _connect(self) -> ClientAPI:
        with self._session() as probe:  # Chroma would hide the cause of a failure.
            probe.get(f"{self._url}/api/v2/heartbeat", timeout=5).raise_for_status()
        # Chroma's client has no setting for a timeout or a proxy, and makes requests at once.
        with _building, patch.object(chroma_http, "httpx", SimpleNamespace(Client=self._session)):
            return chromadb.HttpClient(str(self._url), settings=_settings())

    def _session(self, *, timeout: None = None, **options: Any) -> httpx.Client:
        transport = httpx.HTTPTransport(proxy=proxy_for(str(self._url)), **options)
        return httpx.Client(transport=transport, timeout=httpx.Timeout(PATIENCE_S, connect=5))


def _settings() -> Settings:
    return Settings(anonymized_telemetry=False)
