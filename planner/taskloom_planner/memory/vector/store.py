"""The operations on one collection of vector memory. Each is confined to one tenant."""

import asyncio
import hashlib
import json
import math
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsFloat, TypeAlias, TypedDict, TypeVar, get_args

from pydantic import Field

from taskloom_contract.errors import ConfigError, NotFound, TaskloomError, Unavailable
from taskloom_contract.memories import Memory, MemoryQuery, MemoryStats, MemoryType, NewMemory
from taskloom_contract.values import Frozen, Name
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.thread_pool import ThreadPool

if TYPE_CHECKING:
    from taskloom_planner.memory.vector.chroma import Chroma

T = TypeVar("T")

_BATCH = 1000
_EVERYONE = ""


Embed: TypeAlias = Callable[[list[str]], Iterable[Iterable[SupportsFloat]]]
"""One vector for each text. It is called in a thread."""


class StoreFields(TypedDict, total=False):
    collection: str
    """Agents that name the same collection share it. Each tenant has its own."""
    url: str | None
    """A Chroma server. By default `TASKLOOM_CHROMA_URL`, and without that the files in `path`."""
    path: str | Path
    embed: Embed | None
    """By default all-MiniLM-L6-v2, on this machine."""
    min_score: float
    """Memories less similar to the query than this are not found."""
    max_age_s: float | None
    """Older memories are deleted."""
    max_count: int | None
    """For each tenant. The oldest go first."""


class StoreSettings(Frozen):
    collection: Name = "default"
    url: str | None = Field(default=None, pattern=r"^https?://[^/\s]+", repr=False)
    path: Path = Path(".taskloom/chroma")
    embed: Embed | None = None
    min_score: float = Field(default=0.2, ge=-1, le=1)
    max_age_s: float | None = Field(default=None, gt=0, le=10**10)
    max_count: int | None = Field(default=None, ge=1)


class VectorStore:
    def __init__(self, config: StoreSettings) -> None:
        self._config = config
        self._url = config.url or os.environ.get("TASKLOOM_CHROMA_URL")
        # Threads of its own, so that a queue for memory holds up no tool.
        self._threads = ThreadPool(4 if self._url else 1, "vector memory")

    async def add(
        self,
        tenant_id: str,
        memories: Sequence[NewMemory],
        redactor: Redactor,
        task_id: str | None = None,
        session_id: str | None = None,
    ) -> list[Memory]:
        """Redact and store them. Doing it again stores nothing twice."""

        def add() -> list[Memory]:
            texts = {_identify(new): redactor.text(new.text) for new in memories}
            vectors = self._embed(list(texts.values()))
            now = time.time()
            facts = {
                _identify(new): {
                    "type": new.type,
                    "user_id": new.user_id or _EVERYONE,
                    "task_id": task_id or "",
                    "session_id": session_id or "",
                    "at": now,
                }
                for new in memories
            }
            with self._collection(tenant_id) as collection:
                collection.upsert(list(texts), vectors, list(facts.values()), list(texts.values()))
                self._trim(collection)
            return [_memory(id, text, facts[id]) for id, text in texts.items()]

        return await self._run(add) if memories else []

    async def search(self, tenant_id: str, query: MemoryQuery) -> list[Memory]:
        """The closest first, of the user's own memories and those that are everyone's."""

        def search() -> list[Memory]:
            vectors = self._embed([query.query])
            where = self._current(
                {"user_id": {"$in": sorted({_EVERYONE, query.user_id or _EVERYONE})}},
                {"type": {"$in": sorted(query.types or get_args(MemoryType))}},
            )
            with self._collection(tenant_id) as collection:
                found = collection.query(vectors, n_results=query.limit, where=where)
            columns = (found[name][0] for name in ("ids", "documents", "metadatas", "distances"))
            return [
                _memory(id, text, facts, round(1 - distance, 4))
                for id, text, facts, distance in zip(*columns, strict=True)
                # A memory that is deleted in the middle of a search comes back without its facts.
                if facts and 1 - distance >= self._config.min_score
            ]

        return await self._run(search)

    async def stats(self, tenant_id: str) -> MemoryStats:
        def count() -> MemoryStats:
            with self._collection(tenant_id) as collection:
                by_type = {
                    kind: len(collection.get(where={"type": kind}, include=[])["ids"])
                    for kind in get_args(MemoryType)
                }
            name = self._config.collection
            return MemoryStats(collection=name, count=sum(by_type.values()), by_type=by_type)

        return await self._run(count)

    async def clean_up(self, tenant_id: str) -> None:
        """Delete what is past `max_age_s` or `max_count`, as every write does."""

        def trim() -> None:
            with self._collection(tenant_id) as collection:
                self._trim(collection)

        await self._run(trim)

    async def forget(self, tenant_id: str, memory_id: str) -> None:
        def delete() -> None:
            with self._collection(tenant_id) as collection:
                if not collection.get([memory_id], include=[])["ids"]:
                    raise NotFound("There is no such memory. A search gives the ids.")
                collection.delete([memory_id])

        await self._run(delete)

    async def forget_all(self, tenant_id: str, fact: str, values: list[str]) -> None:
        """Those whose `user_id`, `session_id` or `task_id` is one of these."""

        def delete() -> None:
            with self._collection(tenant_id) as collection:
                collection.delete(where={fact: {"$in": values}})

        await self._run(delete)

    def _trim(self, collection: Any) -> None:
        if self._config.max_age_s:
            collection.delete(where={"at": {"$lt": time.time() - self._config.max_age_s}})
        if limit := self._config.max_count:
            while ids := self._excess(collection, limit):
                collection.delete(ids)

    @staticmethod
    def _excess(collection: Any, limit: int) -> list[str]:
        if (excess := collection.count() - limit) <= 0:
            return []
        # Chroma lists in the order of insertion.
        oldest: list[str] = collection.get(limit=min(excess, _BATCH), include=[])["ids"]
        # Counted again, since another worker may have deleted the same excess meanwhile.
        return oldest[: max(0, collection.count() - limit)]

    def _current(self, *conditions: Mapping[str, object]) -> Mapping[str, object]:
        age = self._config.max_age_s
        return {"$and": [*conditions, *([{"at": {"$gte": time.time() - age}}] if age else [])]}

    def _embed(self, texts: list[str]) -> list[list[float]]:
        if self._config.embed is None:
            from taskloom_planner.memory.vector.embedding import embed

            return embed(texts)
        vectors = [[float(x) for x in vector] for vector in self._config.embed(texts)]
        if len(vectors) != len(texts) or not all(v and math.isfinite(sum(v)) for v in vectors):
            raise ConfigError("`embed` must return one vector of finite numbers for each text.")
        return vectors

    @cached_property
    def _chroma(self) -> "Chroma":
        from taskloom_planner.memory.vector.chroma import Folder, Server

        return Server(self._url) if self._url else Folder(self._config.path)

    @contextmanager
    def _collection(self, tenant_id: str) -> Iterator[Any]:
        # A collection for each tenant, so that no filter stands between one and another.
        with self._chroma.client() as client:
            yield client.get_or_create_collection(
                f"taskloom-{_digest(tenant_id, self._config.collection)}",
                configuration={"hnsw": {"space": "cosine"}},
                metadata={"tenant_id": tenant_id, "collection": self._config.collection},
                embedding_function=None,
            )

    async def _run(self, operation: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, operation)
        except TaskloomError:
            raise
        except Exception as error:
            said = Redactor().text(f"{type(error).__name__}: {error}")
            if "expecting embedding with dimension" in said:
                raise ConfigError(
                    f"The collection {self._config.collection!r} was filled with other embeddings "
                    f"({error}). Use the same `embed` as before, or name a new `collection`."
                ) from None
            raise Unavailable(
                f"Vector memory failed with {said}. Check its store and its `embed`.",
                code="memory_unavailable",
            ) from error


def _identify(new: NewMemory) -> str:
    return _digest(new.user_id, *((new.key,) if new.key else (new.type, new.text)))


def _digest(*parts: str | None) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def _memory(id: str, text: str, facts: Mapping[str, Any], score: float | None = None) -> Memory:
    return Memory(
        id=id,
        text=text,
        type=facts["type"],
        user_id=facts["user_id"] or None,
        task_id=facts["task_id"] or None,
        created_at=datetime.fromtimestamp(facts["at"], UTC),
        score=score,
    )
