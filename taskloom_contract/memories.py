"""What callers send to vector memory, and what they get back."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from taskloom_contract.resources import Resource
from taskloom_contract.values import Frozen, Key, Text

MAX_MEMORY_CHARS = 8000

MemoryType = Literal["session", "reflection", "tool_result", "context"]


class NewMemory(Frozen):
    text: Annotated[Text, Field(max_length=MAX_MEMORY_CHARS)]
    type: MemoryType = "context"
    user_id: Key | None = None
    """The only user who can find this memory. If None, every user of the tenant can."""
    key: Key | None = None
    """Storing under the same key again replaces the memory."""


class MemoryQuery(Frozen):
    query: Annotated[Text, Field(max_length=MAX_MEMORY_CHARS)]
    types: frozenset[MemoryType] = frozenset()
    """All types, if empty."""
    user_id: Key | None = None
    """Search this user's memories as well as those that have no user."""
    limit: int = Field(default=5, ge=1, le=100)


class Memory(Resource):
    id: str
    text: str
    type: MemoryType
    user_id: str | None
    task_id: str | None
    created_at: datetime
    score: float | None = None
    """In a search, the cosine similarity to the query."""


class MemoryStats(Resource):
    collection: str
    count: int
    by_type: dict[str, int]
