"""Slow rules, evaluated beside the run.

What is to be checked is journalled before the run goes on, and so is the verdict once it is in.
An attempt that finds the first without the second makes the check again.
"""

import asyncio
import hashlib
from collections.abc import Sequence
from typing import cast

from pydantic_core import to_json

from taskloom_contract.values import Json, JsonObject
from taskloom_planner.guardrails.evaluation import Evaluator, stopped
from taskloom_planner.guardrails.rules import Rule, Stage
from taskloom_planner.journal.halts import LeaseLost
from taskloom_planner.journal.host import Host, Question, Record, Stamp
from taskloom_planner.journal.replay import Step

_DEFERRED = "guardrail.deferred"


class DeferredChecks:
    def __init__(self, rules: Sequence[Rule], host: Host, evaluator: Evaluator) -> None:
        self._rules = rules
        self._host = host
        self._evaluator = evaluator
        self._open: dict[str, tuple[bool, asyncio.Task[JsonObject | None]]] = {}
        """By key: whether the check is enforced, and its verdict to come."""
        for key, entry in host.entries.items():
            if entry.type == _DEFERRED:
                verdict = self._step(key).recorded("verdict")
                if verdict is None or verdict["verdict"] != "allow":
                    self._start(key)

    async def add(self, step: Step, stage: Stage, value: Json, tool: str | None) -> None:
        if not (modes := sorted({rule.mode for rule in self._rules if stage in rule.stages})):
            return
        # A step that runs again after a crash may produce something else, which needs a new check.
        digest = hashlib.sha256(to_json([stage, value])).hexdigest()[:16]
        for mode in modes:
            part = f"guard.{mode}.{digest}"
            if step.recorded(part) is None:
                data: JsonObject = {"stage": stage, "mode": mode, "tool": tool, "value": value}
                await step.record(part, Record(_DEFERRED, data))
                self._start(f"{step.key}/{part}")

    async def apply(self, *, wait: bool) -> None:
        """Act on the enforced verdicts that are in, or with `wait` on all. Raises `Halted`."""
        while self._open:
            for key, (enforce, task) in list(self._open.items()):
                if task.done():
                    if enforce:
                        await self._act(key, task.result())
                    self._open.pop(key, None)
            running = [task for enforce, task in self._open.values() if enforce]
            if not (wait and running):
                return
            await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)

    async def finish(self) -> None:
        await self.apply(wait=True)
        if self._open:
            await asyncio.wait([task for _, task in self._open.values()])

    def cancel(self) -> None:
        for _, task in self._open.values():
            task.cancel()

    def _step(self, key: str) -> Step:
        entry = self._host.entries[key]
        return Step(self._host, Stamp(key, entry.identity, entry.reads))

    def _start(self, key: str) -> None:
        enforced = self._host.entries[key].data["mode"] == "enforce"
        self._open[key] = enforced, asyncio.create_task(self._verdict(key))

    async def _verdict(self, key: str) -> JsonObject | None:
        """`None` if the task is no longer ours."""
        step, asked = self._step(key), self._host.entries[key].data
        # A stop holds until someone retries the task, since it may come from a rule's outage.
        stop = f"stop.{self._host.job.retries}"
        if found := step.recorded("verdict") or step.recorded(stop):
            return found
        stage, tool = cast(Stage, asked["stage"]), cast(str | None, asked["tool"])
        rules = [r for r in self._rules if stage in r.stages and r.mode == asked["mode"]]
        ruling = await self._evaluator.judge(rules, stage, asked["value"], tool)
        action, reason = ruling.action, ruling.reason
        if action in ("redact", "retry"):
            action, reason = "stop", f"It is slow, so its {action} came too late. {reason}".strip()
        data: JsonObject = {
            "stage": stage,
            "verdict": action,
            "rule": ruling.rule,
            "reason": reason,
        }
        try:
            return await step.record(
                stop if action == "stop" else "verdict", Record("guardrail.checked", data)
            )
        except LeaseLost:
            return None

    async def _act(self, key: str, found: JsonObject | None) -> None:
        if found is None:
            raise LeaseLost
        rule, stage, reason = found["rule"], found["stage"], found["reason"]
        if found["verdict"] == "stop":
            raise stopped(rule, stage, reason)
        if found["verdict"] == "pause":
            asked = self._host.entries[key].data
            question = approval(
                rule, stage, reason, cast(str | None, asked["tool"]), asked["value"]
            )
            answer = await self._step(key).ask("approval", question)
            if not answer["approve"]:
                raise stopped(rule, stage, answer.get("feedback") or f"It was denied. {reason}")


def approval(rule: Json, stage: Json, reason: Json, tool: str | None, value: Json) -> Question:
    """A call's arguments are shown as they are, and anything else under the name of its stage."""
    args = value if stage == "tool_call" and isinstance(value, dict) else {str(stage): value}
    return Question("approval", "guardrail", tool=tool, args=args, detail=f"{rule}: {reason}")
