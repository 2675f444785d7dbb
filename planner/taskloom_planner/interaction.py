"""How a planner speaks to people, and makes its own work durable."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import structlog
from pydantic_core import to_json

from taskloom_contract.errors import ConfigError
from taskloom_contract.json_form.limits import NoJsonForm
from taskloom_contract.resources import Usage
from taskloom_contract.values import Json, JsonObject, clean_text, clip, plain
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal import parts
from taskloom_planner.journal.calls import Wanted
from taskloom_planner.journal.captures import captured_by
from taskloom_planner.journal.halts import Failed, Halted
from taskloom_planner.journal.host import Host, Question
from taskloom_planner.journal.records import (
    PlannerRaised,
    Progress,
    QuestionClosed,
    Record,
    StepFinished,
)
from taskloom_planner.journal.replay import Journal
from taskloom_planner.journal.step import Step, ms_since
from taskloom_planner.thread_pool import blaming
from taskloom_planner.threads import USER_ERRORS, result_of
from taskloom_planner.tools import answers

log = structlog.get_logger()

MAX_PROGRESS_CHARS = 2000
MAX_NAME_CHARS = 200


class Interaction:
    def __init__(self, host: Host, journal: Journal, redactor: Redactor) -> None:
        self._host = host
        self._journal = journal
        self._redactor = redactor

    async def progress(self, text: str, **details: object) -> None:
        """Post a `progress` event, and show `text` as the task's progress.

        An end user's chat shows the detail `for_user` in its place, if there is one.
        """

        async def post(_: Step) -> Progress:
            shown = clip(self._redactor.text(text), MAX_PROGRESS_CHARS)
            return Progress(text=clean_text(shown), details=self._safe(details))

        await self._journal.step(Wanted("progress"), post, Progress)

    async def ask(self, question: str, *, answer_type: Any = None, **details: object) -> Any:
        """Pause until someone resumes the task with its token, and return their payload.

        An answer that is no `answer_type` is refused.
        """
        ask = partial(self._ask, answers.schema_of(answer_type))
        return await answers.typed(answer_type, {"question": question, **details}, ask)

    async def _ask(self, schema: JsonObject | None, question: object) -> Json:
        shown = self._safe(question)

        async def wait(step: Step) -> QuestionClosed:
            asked = Question("pause", "await_input", payload=shown, answer_schema=schema)
            answer = await step.ask(parts.ANSWER, asked)
            return QuestionClosed(question=shown, payload=answer.payload)

        wanted = Wanted("question", inputs=lambda: to_json(shown))
        closed = await self._journal.step(wanted, wait, QuestionClosed)
        return closed.payload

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

        async def perform(step: Step) -> Record:
            if self._host.earlier_run:
                return self._host.earlier_run.step_result(step.key, str(name))
            started = time.monotonic()
            try:
                with blaming(f"step {self._redactor.text(str(name))}"):
                    result = self._redactor.value(await result_of(work, plain))
            except USER_ERRORS as error:
                trace, kind = self._redactor.traceback(error), type(error).__name__
                log.error("step.raised", task_id=self._host.job.task_id, trace=trace)
                self._host.note(PlannerRaised(error_class=kind, traceback=trace))
                # Were the planner to catch this, a replay could take another path.
                said = f"The step {name!r} raised {type(error).__name__}: {error}"
                if isinstance(error, NoJsonForm):
                    said = f"The result of the step {name!r} is {error}."
                raise Halted(Failed("step_failed", said)) from error
            return StepFinished(
                name=str(name),
                result=result,
                latency_ms=ms_since(started),
                usage=usage(result) if usage else None,
            )

        wanted = Wanted("step", str(name), captured=partial(captured_by, work))
        return (await self._journal.step(wanted, perform, StepFinished)).result

    def named(self, name: str) -> AbstractContextManager[None]:
        """A replay finds the calls in this `with` block by `name`, whichever branch makes them."""
        if not (isinstance(name, str) and 0 < len(name) <= MAX_NAME_CHARS):
            raise ConfigError(
                f"`interaction.named` takes a string of 1 to {MAX_NAME_CHARS} characters, such as "
                "the id of the item that the calls are about.",
                code="planner_error",
            )
        return self._journal.named(clean_text(name), redact=self._redactor.text)

    def _safe(self, value: object) -> Json:
        return self._redactor.value(plain(value))
