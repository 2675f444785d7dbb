"""What a running tool knows and can do."""

import asyncio
import threading
import uuid
from collections import Counter
from collections.abc import Coroutine
from functools import partial
from typing import Any, TypeVar

from taskloom_contract.errors import ConfigError, Conflict, InvalidRequest
from taskloom_contract.values import Json, JsonObject, clean_text, plain
from taskloom_planner.guardrails.redaction import RedactedStream, Redactor
from taskloom_planner.journal.halts import ForAnswer, ForCall, Halted
from taskloom_planner.journal.host import Awaited, Host, Question
from taskloom_planner.journal.parts import Part, WaitEnding, pause_answer, tool_wait
from taskloom_planner.journal.records import InputReceived
from taskloom_planner.journal.step import Step
from taskloom_planner.tools import answers, waits
from taskloom_planner.tools.artifacts import ToolArtifacts
from taskloom_planner.tools.task_context import Resources, TaskContext

T = TypeVar("T")

MAX_REASON_CHARS = 200


class Paused(Halted):
    """Unwinds a tool that pauses. Its question is put once the tool's code has ended."""

    def __init__(self, step: Step, part: Part[InputReceived], question: Question) -> None:
        super().__init__(ForAnswer(step.key.part(part.name)))
        self.part = part
        self.question = question


class Waiting(Halted):
    """Unwinds a tool that sleeps, or waits for a signal."""

    halt: ForCall


class ToolContext(TaskContext[Resources]):
    """Given to a tool that has a parameter of this type, or one named `ctx`.

    `ToolContext[T]` says that the app's `lifespan` yields a `T`.
    """

    def __init__(
        self, host: Host, step: Step, redactor: Redactor, artifacts: ToolArtifacts
    ) -> None:
        super().__init__(host, artifacts)
        self._step = step
        self._redactor = redactor
        self._loop = asyncio.get_running_loop()
        self._loop_thread = threading.get_ident()
        self._pauses = 0
        self._waits: Counter[tuple[str, str]] = Counter()
        self._chunks: RedactedStream | None = None
        self._closed = False

    @property
    def idempotency_key(self) -> str:
        """A UUID that is the same in every run of this call, and in no other call."""
        return str(uuid.uuid5(uuid.NAMESPACE_URL, f"taskloom:{self.task_id}/{self._step.key}"))

    async def pause(self, reason: str, payload: object = None, *, answer_type: Any = None) -> Any:
        """Pause the task until someone resumes it with its token, and return their payload.

        The wait holds no worker. The tool then runs again from its start, and each `pause` that
        has been answered returns at once. An answer that is no `answer_type` is refused.
        """
        ask = partial(self.pause_for_json, reason, schema=answers.schema_of(answer_type))
        return await answers.typed(answer_type, payload, ask)

    async def pause_for_json(self, reason: str, payload: object, schema: JsonObject | None) -> Json:
        """`pause` without the type, which an isolated tool cannot send."""
        self._expect_open()
        if not (isinstance(reason, str) and 0 < len(reason) <= MAX_REASON_CHARS):
            raise InvalidRequest(
                f"A pause's reason is a label of 1 to {MAX_REASON_CHARS} characters, such as "
                "'await_input'. Put the rest in its payload."
            )
        label = "".join(filter(str.isprintable, self._redactor.text(reason)))
        shown = self._redactor.value(plain(payload))
        question = Question("pause", label, payload=shown, answer_schema=schema)
        part, self._pauses = pause_answer(self._pauses), self._pauses + 1
        if (answer := self._step.recorded(part)) is None:
            raise Paused(self._step, part, question)
        return answer.payload

    async def sleep(self, name: str, how_long: waits.HowLong) -> None:
        """Wait for seconds, for a `timedelta`, or until a `datetime`. The rest is as in `pause`."""
        await self._wait(waits.a_sleep(name, how_long, self._redactor))

    async def wait_for(self, signal: str, timeout_s: waits.Seconds | None = None) -> Any:
        """Return the signal's payload, or raise `WaitTimeout`. The rest is as in `pause`."""
        ending = await self._wait(waits.a_signal(signal, timeout_s, self._redactor))
        return waits.payload_of(ending, signal)

    async def emit_chunk(self, text: str) -> None:
        """Show text to whoever watches the task now. The model does not get it."""
        self._expect_open()
        if self._chunks is None:
            self._chunks = self._redactor.stream()
        self._show(self._chunks.feed(clean_text(text)))

    def run(self, call: Coroutine[Any, Any, T]) -> T:
        """Wait for an async method from a sync tool: `ctx.run(ctx.emit_chunk("half way"))`."""
        if threading.get_ident() == self._loop_thread:
            call.close()
            raise ConfigError("`ctx.run` is for sync tools. In an async tool, use `await`.")
        if self._closed:
            call.close()
        self._expect_open()
        return asyncio.run_coroutine_threadsafe(call, self._loop).result()

    def close(self, *, withdraw: bool) -> None:
        """End this try. A thread cannot be killed, so this is what stops one that outlives it."""
        self._closed = True
        if self._chunks is None:
            return
        if withdraw:
            self._host.stream(self._step.key, "reset", "")
        else:
            self._show(self._chunks.flush())

    @property
    def has_waited(self) -> bool:
        return bool(self._waits)

    async def _wait(self, awaited: Awaited) -> WaitEnding:
        self._expect_open()
        kind = awaited.reason, awaited.name
        part = tool_wait(*kind, self._waits[kind])
        self._waits[kind] += 1
        try:
            return await self._step.wait(part, awaited)
        except Halted as halted:
            raise Waiting(halted.halt) if isinstance(halted.halt, ForCall) else halted from None

    def _show(self, text: str) -> None:
        if text:
            self._host.stream(self._step.key, "tool", text)

    def _expect_open(self) -> None:
        if self._closed:
            raise Conflict("This call has timed out or ended, so its `ctx` can do nothing more.")
