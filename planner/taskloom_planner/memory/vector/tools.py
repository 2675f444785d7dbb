"""Vector memory as tools for a model."""

from typing import Annotated

from pydantic import Field

from taskloom_contract.memories import MAX_MEMORY_CHARS, Memory, MemoryQuery, MemoryType, NewMemory
from taskloom_contract.values import JsonObject
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.memory.vector.store import VectorStore
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.definition import Tool, tool

_Text = Annotated[str, Field(min_length=1, max_length=MAX_MEMORY_CHARS)]


def memory_tools(store: VectorStore) -> list[Tool]:
    @tool(side_effects="read", tags=["memory"])
    async def memory_search(
        ctx: ToolContext,
        query: _Text,
        types: tuple[MemoryType, ...] = (),
        limit: Annotated[int, Field(ge=1, le=20)] = 5,
    ) -> list[JsonObject]:
        """Search long-term memory by meaning. Without `types`, all of them are searched."""
        asked = MemoryQuery(query=query, types=frozenset(types), user_id=ctx.user_id, limit=limit)
        return [for_model(memory) for memory in await store.search(ctx.tenant_id, asked)]

    @tool(side_effects="stateful", idempotent=True, tags=["memory"])
    async def memory_store(
        ctx: ToolContext, text: _Text, type: MemoryType = "context"
    ) -> dict[str, str]:
        """Keep one fact or lesson for later tasks. Write it so that it stands on its own."""
        new = NewMemory(text=text, type=type, user_id=ctx.user_id, key=ctx.idempotency_key)
        redactor = Redactor.of(ctx.tool_context)
        [stored] = await store.add(ctx.tenant_id, [new], redactor, ctx.task_id, ctx.session_id)
        return {"id": stored.id}

    return [memory_search, memory_store]


def for_model(memory: Memory) -> JsonObject:
    return {"text": memory.text, "type": memory.type, "date": f"{memory.created_at:%Y-%m-%d}"}
