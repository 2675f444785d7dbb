"""How a planner speaks to people, and makes its own work durable."""

import time
from collections.abc import Callable

from taskloom_contract.resources import Usage
from taskloom_contract.values import Json, JsonObject, clip, plain
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal.halts import Failed, Halted
from taskloom_planner.journal.host import Question, Record
from taskloom_planner.journal.replay import Journal, Step
from taskloom_planner.tool_calls.execution import in_thread

MAX_PROGRESS_CHARS = 2000


class Interaction:
    def __init__(self, journal: Journal, redactor: Redactor) -> None:
        self._journal = journal
        self._redactor = redactor

    async def progress(self, text: str, **details: object) -> None:
        """Post a `progress` event, and show `text` as the task's progress."""

        async def post(_: Step) -> Record:
            shown = clip(self._redactor.text(text), MAX_PROGRESS_CHARS)
            return Record("progress", {"text": plain(shown), "details": self._safe(details)})

        await self._journal.step("progress", post)

    async def ask(self, question: str, **details: object) -> Json:
        """Pause until someone resumes the task with its token, and return their payload."""

        async def wait(step: Step) -> Record:
            payload = self._safe({"question": question, **details})
            answer = await step.ask("answer", Question("pause", "await_input", payload=payload))
            return Record("question.closed", {"payload": answer["payload"]})

        return (await self._journal.step("question", wait)).data["payload"]

    async def step(
        self,
        name: str,
        work: Callable[[], object],
        *,
        usage: Callable[[Json], Usage] | None = None,
    ) -> Json:
        """Call `work` once, however often the planner is replayed, and return its result as JSON.

        `work` may be async. It runs again only if the worker dies before it has returned. If it
        raises, the task fails, and a retry calls it again. `usage` reads from the result what it
        cost, so that budgets count it.
        """

        async def perform(_: Step) -> Record:
            started = time.monotonic()
            try:
                result = self._safe(await in_thread(work))
            except (Exception, SystemExit) as error:
                # Were the planner to catch this, a replay could take another path.
                said = f"The step {name!r} raised {type(error).__name__}: {error}"
                raise Halted(Failed("step_failed", said)) from error
            latency_ms = round((time.monotonic() - started) * 1000, 1)
            data: JsonObject = {"name": name, "result": result, "latency_ms": latency_ms}
            return Record("step.finished", data, usage(result) if usage else None)

        return (await self._journal.step("step", perform, identity=name)).data["result"]

    def _safe(self, value: object) -> Json:
        return self._redactor.value(plain(value))
