"""What an agent keeps in vector memory, where, and for how long."""

from collections.abc import Callable, Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, TypeAlias

from pydantic import Field

from taskloom_contract.errors import ConfigError
from taskloom_contract.values import Frozen, Name
from taskloom_planner.memory.vector.store import VectorStore
from taskloom_planner.memory.vector.tools import memory_tools
from taskloom_planner.tools.definition import Tool

Embed: TypeAlias = Callable[[list[str]], Sequence[Sequence[float]]]
"""One vector for each text. It is called in a thread."""


class VectorMemory(Frozen):
    collection: Name = "default"
    """Agents that name the same collection share it. Each tenant has its own."""
    url: str | None = Field(default=None, pattern=r"^https?://[^/\s]+", repr=False)
    """A Chroma server. By default `TASKLOOM_CHROMA_URL`, and without that the files in `path`."""
    path: Path = Path(".taskloom/chroma")
    embed: Embed | None = None
    """By default all-MiniLM-L6-v2, on this machine."""
    remember: frozenset[Literal["session", "reflection", "tool_result"]] = frozenset()
    """What a task stores by itself when it completes."""
    recall: int = Field(default=0, ge=0, le=50)
    """How many memories that fit its query a task is told at its start."""
    min_score: float = Field(default=0.2, ge=-1, le=1)
    """Memories less similar to the query than this are not found."""
    max_age_s: float | None = Field(default=None, gt=0, le=10**10)
    max_count: int | None = Field(default=None, ge=1)
    """For each tenant. The oldest go first."""

    def model_post_init(self, _: object, /) -> None:
        if find_spec("chromadb") is None:
            raise ConfigError(
                'Vector memory needs ChromaDB. In a clone of Taskloom, run: pip install ".[vector]"'
            )

    def tools(self) -> list[Tool]:
        """`memory_search` and `memory_store`, which an agent with this memory is offered."""
        return list(self._tools)

    @cached_property
    def _tools(self) -> list[Tool]:
        return memory_tools(self.store)

    @cached_property
    def store(self) -> VectorStore:
        return VectorStore(self)
