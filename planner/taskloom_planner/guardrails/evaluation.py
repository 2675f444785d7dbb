"""Evaluating guardrail rules: all of a stage's rules run, and the strictest verdict wins."""

import asyncio
import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import structlog

from taskloom_contract.values import Json, clean_text, clip, plain
from taskloom_planner.django_connections import await_closing
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.guardrails.rules import Action, Rule, Subject, Verdict
from taskloom_planner.journal import records
from taskloom_planner.journal.halts import Failed, Halted
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import Stage
from taskloom_planner.threads import USER_ERRORS, in_thread

MAX_REASON_CHARS = 1000

log = structlog.get_logger()


@dataclass(frozen=True)
class Ruling:
    """The strictest enforced verdict, and a mask for the passages of all of them."""

    action: Action = "allow"
    rule: str = ""
    reason: str = ""
    mask: Redactor | None = None

    def masked(self, value: Json) -> Json:
        return self.mask.value(value) if self.mask else value


def stopped(rule: object, stage: object, reason: object) -> Halted:
    at = str(stage).replace("_", " ")
    return Halted(Failed("guardrail", f"The guardrail {rule!r} stopped the {at}: {reason}"))


class Evaluator:
    def __init__(self, host: Host, redactor: Redactor) -> None:
        self._host = host
        self._redactor = redactor

    async def judge(
        self, rules: Sequence[Rule], stage: Stage, value: Json, tool: str | None
    ) -> Ruling:
        """Ask the rules side by side, and report each verdict other than allow as an event."""
        verdicts = await asyncio.gather(*(self._ask(rule, stage, value, tool) for rule in rules))
        given = [(r, v) for r, v in zip(rules, verdicts, strict=True) if v.action != "allow"]
        # A reason may well quote what it objects to.
        quoted = Redactor((p for _, v in given for p in v.passages), known_shapes=False)
        enforced, passages = [Ruling()], list[str]()
        for rule, verdict in given:
            reason = quoted.text(self._redactor.text(clean_text(str(verdict.reason))))
            reason = clip(reason, MAX_REASON_CHARS)
            self._host.note(
                records.GuardrailDecided(
                    rule=rule.name,
                    stage=stage,
                    verdict=verdict.action,
                    mode=rule.mode,
                    reason=reason,
                )
            )
            if rule.mode == "enforce":
                enforced.append(Ruling(verdict.action, rule.name, reason))
                passages += verdict.passages
        top = max(enforced, key=lambda ruling: get_args(Action).index(ruling.action))
        mask = Redactor(passages, known_shapes=False) if passages else None
        return Ruling(top.action, top.rule, top.reason, mask)

    async def _ask(self, rule: Rule, stage: Stage, value: Json, tool: str | None) -> Verdict:
        job = self._host.job
        subject = Subject(
            stage=stage,
            value=self._redactor.value(plain(value)),
            tool=tool,
            agent=job.agent,
            task_id=job.task_id,
            tenant_id=job.tenant_id,
            user_id=job.user_id,
        )
        try:
            async with asyncio.timeout(rule.timeout_s) as limit:
                if inspect.iscoroutinefunction(rule.check):
                    verdict: object = await await_closing(rule.check(subject))
                else:
                    verdict = await in_thread(
                        lambda: rule.check(subject), f"rule {rule.name}", limit
                    )
        except (*USER_ERRORS, asyncio.CancelledError) as error:
            # A cancellation that is not of this task came from within the rule.
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            if limit.expired():
                return Verdict.stop(f"It gave no verdict within {rule.timeout_s:g} s.")
            trace = self._redactor.traceback(error)
            log.error("guardrail.crashed", task_id=job.task_id, rule=rule.name, trace=trace)
            return Verdict.stop(f"It raised {type(error).__name__}: {error}")
        if verdict is None:
            return Verdict.allow()
        if not isinstance(verdict, Verdict) or verdict.action not in get_args(Action):
            return Verdict.stop(
                f"It returned {type(verdict).__name__}. Return a `Verdict` or None."
            )
        return verdict
