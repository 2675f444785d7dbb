"""What an agent keeps in vector memory, where, and for how long."""

from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal, Unpack

from pydantic import Field

from taskloom_contract.errors import ConfigError
from taskloom_contract.many import Many
from taskloom_planner.memory.vector.store import StoreFields, StoreSettings, VectorStore
from taskloom_planner.memory.vector.tools import memory_tools
from taskloom_planner.tools.definition import Tool

Remembered = Literal["session", "reflection", "tool_result"]


class VectorMemoryFields(StoreFields, total=False):
    remember: Many[Remembered]
    """What a task stores by itself when it completes."""
    recall: int
    """How many memories that fit its query a task is told at its start."""


class VectorMemory(StoreSettings):
    remember: frozenset[Remembered] = frozenset()
    recall: int = Field(default=0, ge=0, le=50)

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[VectorMemoryFields]) -> None: ...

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
