"""Routes for an agent's vector memory, within the caller's tenant."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends

from taskloom_contract.errors import NotFound
from taskloom_contract.memories import Memory, MemoryQuery, MemoryStats, NewMemory
from taskloom_contract.resources import Page
from taskloom_contract.values import Key, Name
from taskloom_planner.agent import Agent
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.memory.vector.store import VectorStore
from taskloom_service.auth.audit import Action
from taskloom_service.commands.tasks import Commands
from taskloom_service.web.api.routing import v1_router
from taskloom_service.web.parameters import Commanding
from taskloom_service.web.permissions import needs

router = v1_router("memories", "/agents/{agent}/memories", strict=False)


@dataclass(frozen=True)
class _Opened:
    store: VectorStore
    agent: str
    redactor: Redactor
    commands: Commands

    @property
    def tenant_id(self) -> str:
        return self.commands.caller.tenant_id

    async def audit(self, name: str, **details: object) -> None:
        """The store is another system, so the entry follows the change."""
        async with self.commands.service.store.db.transaction() as tx:
            await Action.plain(self.commands.caller, name).store(tx, agent=self.agent, **details)


async def _open(commands: Commanding, agent: Name) -> _Opened:
    found = commands.service.catalog.agents.get(agent)
    if not isinstance(found, Agent) or found.vector_memory is None:
        raise NotFound(
            f"There is no agent {agent!r} with a vector memory. Check its name, or give it "
            "`vector_memory=VectorMemory()`.",
            code="no_vector_memory",
        )
    redactor = found.guardrails.redactor({})
    return _Opened(found.vector_memory.store, agent, redactor, commands)


Opened = Annotated[_Opened, Depends(_open)]


@router.post("", status_code=201)
async def add_memory(memory: Opened, new: NewMemory) -> Memory:
    """The same `key` replaces a memory. Without one, the same text is kept once."""
    [stored] = await memory.store.add(memory.tenant_id, [new], memory.redactor)
    await memory.audit("memory.add")
    return stored


@router.post("/search")
@needs("read")
async def search_memories(memory: Opened, query: MemoryQuery) -> Page[Memory]:
    """The closest first: those that are everyone's, and those of `user_id`."""
    return Page(items=await memory.store.search(memory.tenant_id, query))


@router.get("/stats")
async def count_memories(memory: Opened) -> MemoryStats:
    return await memory.store.stats(memory.tenant_id)


@router.post("/cleanup")
async def clean_up_memories(memory: Opened) -> MemoryStats:
    """Delete now what is past `max_age_s` or `max_count`, as every write does."""
    await memory.store.clean_up(memory.tenant_id)
    await memory.audit("memory.clean_up")
    return await memory.store.stats(memory.tenant_id)


@router.delete("/{memory_id}", status_code=204)
async def delete_memory(memory: Opened, memory_id: Key) -> None:
    await memory.store.forget(memory.tenant_id, memory_id)
    await memory.audit("memory.delete")


@router.delete("", status_code=204)
async def delete_memories_of_user(memory: Opened, user_id: Key) -> None:
    await memory.store.forget_all(memory.tenant_id, "user_id", [user_id])
    await memory.audit("memory.delete")
