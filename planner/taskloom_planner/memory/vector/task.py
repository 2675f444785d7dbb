"""What a task recalls from vector memory at its start, and leaves there at its end.

Both are journalled as parts with no numbered step, so a deploy may switch them on or off under
running tasks. If the store is away, the task goes on without it, and its event says so.
"""

from collections.abc import Awaitable, Callable, Iterator

import structlog
from pydantic_core import to_json

from taskloom_contract.errors import TaskloomError
from taskloom_contract.memories import MAX_MEMORY_CHARS, MemoryQuery, MemoryType, NewMemory
from taskloom_contract.values import JsonObject, clip, plain
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal.host import Host, Record, Stamp
from taskloom_planner.journal.replay import Step
from taskloom_planner.memory.vector.settings import VectorMemory
from taskloom_planner.memory.vector.tools import for_model
from taskloom_planner.messages import Message, data_message

MAX_PER_TASK = 100
"""The most memories that one task stores by itself. The latest are kept."""

# Storing what was read from memory, or the bookkeeping of children, would only crowd it.
_NOT_WORTH_KEEPING = ("memory_", "tasks.", "artifacts.")

log = structlog.get_logger()


class TaskMemory:
    def __init__(self, config: VectorMemory | None, host: Host, redactor: Redactor) -> None:
        self._config = config
        self._host = host
        self._redactor = redactor

    async def recall(self, query: str) -> list[Message]:
        """What to tell the model, if anything in memory fits the query."""
        config, job = self._config, self._host.job
        if not (config and config.recall and query):
            return []

        async def search() -> JsonObject:
            text = query[:MAX_MEMORY_CHARS]
            asked = MemoryQuery(query=text, user_id=job.user_id, limit=config.recall)
            found = [for_model(m) for m in await config.store.search(job.tenant_id, asked)]
            return {"count": len(found), "memories": self._redactor.value(plain(found))}

        found = (await self._once("recalled", "recalled", search)).get("memories")
        return [data_message("Memories that may help", found, importance=0.6)] if found else []

    async def remember(self, query: str, answer: str) -> None:
        config, job = self._config, self._host.job
        # A background task's result may be held for a person, and memory would be a way round that.
        if not (config and config.remember) or job.background:
            return

        async def store() -> JsonObject:
            found = [(k, t) for k, t in self._learned(query, answer) if k in config.remember]
            memories = [
                NewMemory(text=clip(text, MAX_MEMORY_CHARS), type=kind, user_id=job.user_id)
                for kind, text in found[-MAX_PER_TASK:]
            ]
            stored = await config.store.add(job.tenant_id, memories, self._redactor, job.task_id)
            return {"count": len(stored)}

        # A fork copies the journal, and has an answer of its own to store.
        await self._once("stored", f"stored.{job.task_id}", store)

    def _learned(self, query: str, answer: str) -> Iterator[tuple[MemoryType, str]]:
        for entry in sorted(self._host.entries.values(), key=lambda entry: entry.seq):
            match entry.type, entry.data:
                case "tool.finished", {"tool": str(tool), "result": result} if result is not None:
                    if not tool.startswith(_NOT_WORTH_KEEPING):
                        args = clip(to_json(entry.data.get("args")).decode(), 300)
                        yield "tool_result", f"{tool} {args} gave: {to_json(result).decode()}"
                case "progress", {"details": {"reflection": str(text)}} if text:
                    yield "reflection", f"{text}\nTask: {clip(query, 300)}"
        if query:
            yield "session", f"User: {clip(query, MAX_MEMORY_CHARS // 4)}\nAssistant: {answer}"

    async def _once(
        self, what: str, part: str, work: Callable[[], Awaitable[JsonObject]]
    ) -> JsonObject:
        async def attempt() -> Record:
            try:
                return Record(f"vector_memory.{what}", await work())
            except TaskloomError as error:
                said = self._redactor.text(error.message)
                log.warning("vector_memory.failed", task_id=self._host.job.task_id, reason=said)
                return Record("vector_memory.failed", {"not": what, "reason": said})

        return await Step(self._host, Stamp("vector_memory")).once(part, attempt)
