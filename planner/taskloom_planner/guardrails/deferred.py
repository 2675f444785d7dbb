"""Slow rules, which are evaluated while the task goes on.

What is to be checked is journalled before the task goes on, and so is the verdict once it is in.
An attempt that finds the first without the second makes the check again.
"""

import asyncio
import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import to_json

from taskloom_contract.values import Json
from taskloom_planner.guardrails.asking import Asking
from taskloom_planner.guardrails.evaluation import Evaluator, stopped
from taskloom_planner.guardrails.rules import Rule
from taskloom_planner.journal import parts
from taskloom_planner.journal.halts import LeaseLost
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import GuardrailChecked, GuardrailDeferred, Stage
from taskloom_planner.journal.step import Step


class _Check(NamedTuple):
    step: Step
    asked: GuardrailDeferred
    verdict: asyncio.Task[GuardrailChecked | None]
    """`None` if the task is no longer ours."""

    @property
    def enforced(self) -> bool:
        return self.asked.mode == "enforce"


class DeferredChecks:
    def __init__(
        self, rules: Sequence[Rule], host: Host, evaluator: Evaluator, asking: Asking
    ) -> None:
        self._asking = asking
        self._rules = rules
        self._host = host
        self._evaluator = evaluator
        self._open: dict[StepKey, _Check] = {}
        for _, header, record in host.entries.values():
            if isinstance(record, GuardrailDeferred):
                step = Step(host, header)
                if (found := step.recorded(parts.VERDICT)) is None or found.verdict != "allow":
                    self._start(step, record)

    async def add(self, step: Step, stage: Stage, value: Json, tool: str | None) -> None:
        if not (modes := sorted({rule.mode for rule in self._rules if stage in rule.stages})):
            return
        # A step that runs again after a crash may produce something else, which needs a new check.
        digest = hashlib.sha256(to_json([stage, value])).hexdigest()[:16]
        for mode in modes:
            if step.recorded(part := parts.deferred(mode, digest)) is None:
                asked = GuardrailDeferred(stage=stage, mode=mode, tool=tool, value=value)
                self._start(step.under(part), await step.record(part, asked))

    async def apply(self, *, wait: bool) -> None:
        """Act on the enforced verdicts that are in, or with `wait` on all. Raises `Halted`."""
        while self._open:
            for key, check in list(self._open.items()):
                if check.verdict.done():
                    if check.enforced:
                        await _enforce(check, self._asking)
                    self._open.pop(key, None)
            running = [check.verdict for check in self._open.values() if check.enforced]
            if not (wait and running):
                return
            await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)

    async def finish(self) -> None:
        await self.apply(wait=True)
        if self._open:
            await asyncio.wait([check.verdict for check in self._open.values()])

    def cancel(self) -> None:
        for check in self._open.values():
            check.verdict.cancel()

    def _start(self, step: Step, asked: GuardrailDeferred) -> None:
        self._open[step.key] = _Check(step, asked, asyncio.create_task(self._judge(step, asked)))

    async def _judge(self, step: Step, asked: GuardrailDeferred) -> GuardrailChecked | None:
        # A stop holds until someone retries the task, since it may come from a rule's outage.
        stop = parts.stop_verdict(self._host.job.retries)
        if found := step.recorded(parts.VERDICT) or step.recorded(stop):
            return found
        rules = [r for r in self._rules if asked.stage in r.stages and r.mode == asked.mode]
        ruling = await self._evaluator.judge(rules, asked.stage, asked.value, asked.tool)
        action, reason = ruling.action, ruling.reason
        if action in ("redact", "retry"):
            action, reason = "stop", f"It is slow, so its {action} came too late. {reason}".strip()
        found = GuardrailChecked(stage=asked.stage, verdict=action, rule=ruling.rule, reason=reason)
        try:
            return await step.record(stop if action == "stop" else parts.VERDICT, found)
        except LeaseLost:
            return None


async def _enforce(check: _Check, asking: Asking) -> None:
    if (found := check.verdict.result()) is None:
        raise LeaseLost
    if found.verdict == "stop":
        raise stopped(found.rule, found.stage, found.reason)
    if found.verdict == "pause":
        asked = check.asked
        question = asking.question(found.rule, found.stage, found.reason, asked.tool, asked.value)
        answer = await check.step.ask(parts.VERDICT_APPROVAL, question)
        if not answer.approve:
            why = answer.feedback or f"It was denied. {found.reason}"
            raise stopped(found.rule, found.stage, why)
