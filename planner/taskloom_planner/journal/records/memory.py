"""What a task recalls, and what it stores for later ones."""

from pydantic import ConfigDict, Field

from taskloom_planner.journal.records.base import BaseRecord, Fields, Payload


class RecalledTurn(Fields):
    query: str
    answer: str


class MemoryRecalled(BaseRecord):
    type = "memory.recalled"
    summary: str
    turns: tuple[RecalledTurn, ...]


class VectorMemoryRecalled(BaseRecord):
    type = "vector_memory.recalled"
    count: int
    memories: Payload


class VectorMemoryStored(BaseRecord):
    type = "vector_memory.stored"
    count: int


class VectorMemoryFailed(BaseRecord):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    type = "vector_memory.failed"
    not_done: str = Field(validation_alias="not", serialization_alias="not")
    reason: str
