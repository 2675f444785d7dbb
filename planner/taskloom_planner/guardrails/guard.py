"""An agent's guardrails, applied to one attempt at one task.

The model and the toolkit call the guard inside their steps. Any of those calls may raise `Halted`:
to stop the task, or to wait for a person. The step then runs again from its start, and the same
call returns the decision, also if its rule has since gone. With no rules, a call costs no commit.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from taskloom_contract.values import Json, JsonObject
from taskloom_planner.guardrails.deferred import DeferredChecks, approval
from taskloom_planner.guardrails.evaluation import Evaluator, Ruling, stopped
from taskloom_planner.guardrails.rules import Guardrails, Rule, Stage
from taskloom_planner.journal.halts import Halted
from taskloom_planner.journal.host import Host, Record, Stamp
from taskloom_planner.journal.replay import Journal, Step

Producer: TypeAlias = Callable[[], Awaitable[Record]]
"""Does the paid work of a step, and returns its record with secrets already redacted."""

CHECKED_QUERY = "query/checked"
"""The journal's key for the check of the query. It has a `value` if a rule changed the text."""

_HELD = "guard.held"
_MASKED = "guard.masked"


@dataclass(frozen=True)
class CheckedCall:
    args: JsonObject
    """What to run the tool with. A rule or a person may have changed them, so validate these."""
    feedback: str | None = None
    """If set, do not run the tool, and give this to the model as the call's error."""


@dataclass(frozen=True)
class Checked:
    record: Record
    """What to commit. It has no usage if that was counted when the work was held."""
    feedback: str | None = None
    """If set, the result or answer is refused: the model gets this instead, and goes on."""


@dataclass(frozen=True)
class _Outcome:
    value: Json
    rule: Json = None
    refusal: str | None = None


class Guard:
    def __init__(self, config: Guardrails, host: Host, journal: Journal) -> None:
        self.redactor = config.redactor(host.tool_context)
        self.holds_output = any("output" in r.stages and r.mode == "enforce" for r in config.rules)
        """Whether a rule may still refuse or change the answer, which therefore must not stream."""
        self._rules = config.rules
        self._stages = {stage for rule in config.rules for stage in rule.stages}
        self._host = host
        self._journal = journal
        self._evaluator = Evaluator(host, self.redactor)
        slow = [rule for rule in config.rules if rule.slow]
        self._deferred = DeferredChecks(slow, host, self._evaluator)
        self._steerings = 0

    async def check_query(self, text: str) -> str:
        """The query as the planner may have it. Call it outside any step."""
        checked = await self._check_input("query", text)
        if checked.refusal is not None:
            await self._journal.halt(stopped(checked.rule, "input", checked.refusal).halt)
        return str(checked.value)

    async def check_steering(self, text: str) -> str | None:
        """The text as the planner may have it, or `None` to drop it. Call it outside any step."""
        self._steerings += 1
        checked = await self._check_input(f"steering.{self._steerings}", text)
        return str(checked.value) if checked.refusal is None else None

    async def check_call(
        self, step: Step, tool: str, args: JsonObject, *, effect: bool
    ) -> CheckedCall:
        """Judge a call before it runs.

        With `effect` (a tool that is neither `pure` nor `read`, or a spawn), this first waits for
        every slow rule's verdict on what came before.
        """
        await self._deferred.apply(wait=effect)
        # A rule may say something else next time, and an approval is of the arguments it showed.
        if masked := step.recorded(_MASKED):
            assert isinstance(masked["args"], dict)
            args = masked["args"]
        if not self._has_say(step, "tool_call"):
            return CheckedCall(args)
        outcome = await self._decide(step, "tool_call", args, tool, defer=not effect)
        assert isinstance(outcome.value, dict)
        if outcome.value != args and outcome.refusal is None and not masked:
            data: JsonObject = {"tool": tool, "args": self.redactor.value(outcome.value)}
            await step.record(_MASKED, Record("guardrail.masked", data))
        return CheckedCall(outcome.value, outcome.refusal)

    def holds(self, step: Step) -> bool:
        """Whether the step's work is done, and only the verdict on it is outstanding."""
        return step.recorded(_HELD) is not None

    async def check_result(
        self, step: Step, tool: str, produce: Producer, *, keys: Sequence[str] = ("result", "error")
    ) -> Checked:
        """Run the tool through `produce`, unless its result is held already, and judge that.

        Rules see the first of `keys` that is set in the record's data, and redact all of them.
        """
        return await self._check_work(step, "tool_result", tool, produce, keys, lambda _: True)

    async def check_answer(
        self,
        step: Step,
        produce: Producer,
        *,
        keys: Sequence[str] = ("output", "text"),
        is_answer: Callable[[JsonObject], bool] = lambda _: True,
    ) -> Checked:
        """Like `check_result`, for a model's reply. Only one that `is_answer` is judged.

        Wrap every model turn in it, since a slow rule's verdict takes effect here too.
        """
        await self._deferred.apply(wait=False)
        return await self._check_work(step, "output", None, produce, keys, is_answer)

    async def settle(self) -> None:
        """Wait for every slow rule, and act on its verdict. Call it outside any step."""
        try:
            await self._deferred.finish()
        except Halted as halted:
            await self._journal.halt(halted.halt)

    def close(self) -> None:
        """Drop the checks in flight, as the attempt is over. The next one makes them again."""
        self._deferred.cancel()

    def _has_say(self, step: Step, stage: Stage) -> bool:
        """Whether a rule judges this stage, or one has put it to a person before."""
        return stage in self._stages or step.recorded(f"guard.{stage}") is not None

    async def _check_input(self, key: str, text: str) -> _Outcome:
        # Parts with no numbered step, so a deploy may add or remove rules under running tasks.
        step = Step(self._host, Stamp(key))
        if (found := step.recorded("checked")) is None:
            text = self.redactor.text(text)
            if not self._has_say(step, "input"):
                return _Outcome(text)
            try:
                outcome = await self._decide(step, "input", text, None, defer=True)
            except Halted as halted:
                await self._journal.halt(halted.halt)
            data: JsonObject = {"stage": "input", "rule": outcome.rule, "refusal": outcome.refusal}
            if outcome.value != text:
                data["value"] = outcome.value
            found = await step.record("checked", Record("guardrail.checked", data))
        refusal = None if found["refusal"] is None else str(found["refusal"])
        return _Outcome(found.get("value", self.redactor.text(text)), found["rule"], refusal)

    async def _check_work(
        self,
        step: Step,
        stage: Stage,
        tool: str | None,
        produce: Producer,
        keys: Sequence[str],
        applies: Callable[[JsonObject], bool],
    ) -> Checked:
        if (held := step.recorded(_HELD)) is not None:
            assert isinstance(held["data"], dict)
            record = Record(str(held["type"]), held["data"])
        else:
            record = await produce()
            if stage not in self._stages or not applies(record.data):
                return Checked(record)

        async def keep(ruling: Ruling) -> None:
            nonlocal record
            masked = {key: ruling.masked(record.data[key]) for key in keys if key in record.data}
            record = replace(record, data={**record.data, **masked})
            if held is None and ruling.action in ("pause", "stop"):
                kept: JsonObject = {"stage": stage, "type": record.type, "data": record.data}
                await step.record(_HELD, Record("guardrail.held", kept, record.usage))
                record = replace(record, usage=None)

        value = next((record.data[key] for key in keys if record.data.get(key) is not None), None)
        outcome = await self._decide(step, stage, value, tool, defer=stage != "output", keep=keep)
        return Checked(record, outcome.refusal)

    async def _decide(
        self,
        step: Step,
        stage: Stage,
        value: Json,
        tool: str | None,
        *,
        defer: bool,
        keep: Callable[[Ruling], Awaitable[None]] | None = None,
    ) -> _Outcome:
        """`defer` lets slow rules run beside the task. `keep` is called before any halt."""
        part = f"guard.{stage}"
        rules = [r for r in self._rules if stage in r.stages and not (r.slow and defer)]
        if (paused := step.recorded(part)) is None:
            ruling = await self._evaluator.judge(rules, stage, value, tool)
            value = ruling.masked(value)
            if keep:
                await keep(ruling)
            if ruling.action == "stop":
                raise stopped(ruling.rule, stage, ruling.reason)
            if ruling.action == "retry":
                return _Outcome(value, ruling.rule, ruling.reason)
            if ruling.action == "pause":
                # Journalled, so that the person's decision holds whatever the rule says next time.
                data: JsonObject = {"stage": stage, "rule": ruling.rule, "reason": ruling.reason}
                data["value"] = self.redactor.value(value)
                paused = await step.record(part, Record("guardrail.paused", data))
        outcome = _Outcome(value)
        if paused is not None:
            outcome = await self._ask(step, stage, tool, paused)
            if outcome.value != paused["value"]:
                outcome = await self._judge_edit(rules, outcome.value, tool)
        if defer and outcome.refusal is None:
            await self._deferred.add(step, stage, self.redactor.value(outcome.value), tool)
        return outcome

    async def _judge_edit(self, rules: Sequence[Rule], args: Json, tool: str | None) -> _Outcome:
        """Arguments that a person wrote are judged too. A pause counts as approved."""
        ruling = await self._evaluator.judge(rules, "tool_call", args, tool)
        if ruling.action == "stop":
            raise stopped(ruling.rule, "tool_call", ruling.reason)
        refusal = ruling.reason if ruling.action == "retry" else None
        return _Outcome(ruling.masked(args), ruling.rule, refusal)

    async def _ask(
        self, step: Step, stage: Stage, tool: str | None, paused: JsonObject
    ) -> _Outcome:
        rule, reason, value = paused["rule"], paused["reason"], paused["value"]
        answer = await step.ask(
            f"guard.{stage}.approval", approval(rule, stage, reason, tool, value)
        )
        if answer["approve"]:
            edited = answer.get("args") if stage == "tool_call" else None
            return _Outcome(value if edited is None else edited)
        feedback = answer.get("feedback")
        if stage == "output" and not feedback:
            raise stopped(rule, stage, f"It was denied. {reason}")
        return _Outcome(
            value, rule, self.redactor.text(str(feedback or f"It was denied. {reason}"))
        )
