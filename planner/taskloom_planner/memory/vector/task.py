"""What a task recalls from vector memory at its start, and leaves there at its end.

Both are journalled as parts with no numbered step, so a deploy may switch them on or off under
running tasks. If the store is away, the task goes on without it, and its event says so.
"""

from collections.abc import Iterator

import structlog
from pydantic_core import to_json

from taskloom_contract.errors import TaskloomError
from taskloom_contract.memories import MAX_MEMORY_CHARS, MemoryQuery, MemoryType, NewMemory
from taskloom_contract.values import clip, plain
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal import parts, records
from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.history import user_text
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.keys import VECTOR_MEMORY
from taskloom_planner.journal.step import Step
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
        step = Step(self._host, Header(VECTOR_MEMORY))
        if (found := step.recorded(parts.RECALLED)) is None:
            asked = MemoryQuery(
                query=query[:MAX_MEMORY_CHARS], user_id=job.user_id, limit=config.recall
            )
            try:
                hits = [for_model(m) for m in await config.store.search(job.tenant_id, asked)]
                shown = self._redactor.value(plain(hits))
                found = records.VectorMemoryRecalled(count=len(hits), memories=shown)
            except TaskloomError as error:
                found = self._failed("recalled", error)
            await step.record(parts.RECALLED, found)
        if isinstance(found, records.VectorMemoryRecalled) and found.memories:
            return [data_message("Memories that may help", found.memories, importance=0.6)]
        return []

    async def remember(self, query: str, answer: str) -> None:
        config, job = self._config, self._host.job
        # A background task's result may be held for a person, and memory would be a way round that.
        if not (config and config.remember) or job.background:
            return
        step, part = Step(self._host, Header(VECTOR_MEMORY)), parts.stored(job.task_id)
        if step.recorded(part):
            return
        found = [(k, t) for k, t in self._learned(query, answer) if k in config.remember]
        memories = [
            NewMemory(text=clip(text, MAX_MEMORY_CHARS), type=kind, user_id=job.user_id)
            for kind, text in found[-MAX_PER_TASK:]
        ]
        try:
            stored = await config.store.add(
                job.tenant_id, memories, self._redactor, job.task_id, job.session_id
            )
        except TaskloomError as error:
            await step.record(part, self._failed("stored", error))
        else:
            await step.record(part, records.VectorMemoryStored(count=len(stored)))

    def _learned(self, query: str, answer: str) -> Iterator[tuple[MemoryType, str]]:
        for entry in sorted(self._host.entries.values(), key=lambda entry: entry.seq):
            match entry.record:
                case records.ToolFinished(tool=tool, args=args, result=result):
                    if result is not None and not tool.startswith(_NOT_WORTH_KEEPING):
                        given = clip(to_json(args).decode(), 300)
                        yield "tool_result", f"{tool} {given} gave: {to_json(result).decode()}"
                case records.Progress(details={"reflection": str(text)}) if text:
                    yield "reflection", f"{text}\nTask: {clip(query, 300)}"
        if query:
            said = clip(user_text(query, self._host.entries), MAX_MEMORY_CHARS // 4)
            yield "session", f"User: {said}\nAssistant: {answer}"

    def _failed(self, not_done: str, error: TaskloomError) -> records.VectorMemoryFailed:
        said = self._redactor.text(error.message)
        log.warning("vector_memory.failed", task_id=self._host.job.task_id, reason=said)
        return records.VectorMemoryFailed(not_done=not_done, reason=said)
