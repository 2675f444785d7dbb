"""An agent's guardrails, applied to one attempt at one task.

Model calls and tool calls use the guard inside their steps. Any check may raise `Halted`: to stop
the task, or to wait for a person. The step then runs again from its start, and the same check
returns the decision, also if its rule has since gone. With no rules, a check costs no commit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from taskloom_contract.values import Json, JsonObject
from taskloom_planner.guardrails.asking import Asking
from taskloom_planner.guardrails.deferred import DeferredChecks
from taskloom_planner.guardrails.evaluation import Evaluator, Ruling, stopped
from taskloom_planner.guardrails.rules import Guardrails, Rule
from taskloom_planner.guardrails.work import masked, subject_of
from taskloom_planner.journal import keys, parts, records
from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.halts import Halted, unreadable
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import Judged, Stage
from taskloom_planner.journal.replay import Journal
from taskloom_planner.journal.step import Step

T = TypeVar("T")
W = TypeVar("W", bound=Judged)


@dataclass(frozen=True)
class Checked(Generic[T]):
    value: T
    """What to go on with. A rule or a person may have changed it."""
    refusal: str | None = None
    """If set, the value is refused, and this says why."""
    rule: str | None = None


class Guard:
    def __init__(
        self, config: Guardrails, host: Host, journal: Journal, approvers: tuple[str, ...] = ()
    ) -> None:
        self.asking = Asking(approvers)
        self.redactor = config.redactor(host.tool_context)
        self.holds_output = any("output" in r.stages and r.mode == "enforce" for r in config.rules)
        """Whether a rule may still refuse or change the answer, which therefore must not stream."""
        self._rules = config.rules
        self._stages = {stage for rule in config.rules for stage in rule.stages}
        self.judges_results = "tool_result" in self._stages
        self.judges_output = "output" in self._stages
        self._host = host
        self._journal = journal
        self._evaluator = Evaluator(host, self.redactor)
        slow = [rule for rule in config.rules if rule.slow]
        self._deferred = DeferredChecks(slow, host, self._evaluator, self.asking)

    async def check_query(self, text: str) -> str:
        """The query as the planner may have it. Call it outside any step."""
        checked = await self._check_input(keys.QUERY, text)
        if checked.refusal is not None:
            await self._journal.halt(stopped(checked.rule, "input", checked.refusal).halt)
        return checked.value

    async def check_steering(self, number: int, text: str) -> str | None:
        """The text as the planner may have it, or `None` to drop it. Call it outside any step."""
        checked = await self._check_input(keys.steering(number), text)
        return checked.value if checked.refusal is None else None

    async def check_file(self, artifact_id: str, text: str) -> str:
        """A text file as the model may have it. Call it inside a step."""
        checked = await self._judged_input(keys.text_file(artifact_id), text)
        if checked.refusal is not None:
            raise stopped(checked.rule, "input", checked.refusal)
        return checked.value

    async def check_call(
        self, step: Step, tool: str, args: JsonObject, *, effect: bool
    ) -> Checked[JsonObject]:
        """Judge a call before it runs.

        With `effect` (a tool that is neither `pure` nor `read`, or a spawn), this first waits for
        every slow rule's verdict on what came before.
        """
        await self._deferred.apply(wait=effect)
        # A rule may say something else next time, and an approval is of the arguments it showed.
        if earlier := step.recorded(parts.MASKED):
            args = earlier.args
        if not self._has_say(step, "tool_call"):
            return Checked(args)
        checked = await self._check(step, "tool_call", args, tool, defer=not effect)
        assert isinstance(checked.value, dict)
        if checked.value != args and checked.refusal is None and not earlier:
            shown = self.redactor.fields(checked.value)
            await step.record(parts.MASKED, records.GuardrailMasked(tool=tool, args=shown))
        return Checked(checked.value, checked.refusal)

    def held(self, step: Step, kind: type[W]) -> W | None:
        """The step's work, if that is done and only the verdict on it is outstanding."""
        if (held := step.recorded(parts.HELD)) is None:
            return None
        if not isinstance(held.data, kind):
            raise Halted(unreadable(step.key))
        return held.data

    async def check_work(self, step: Step, work: W) -> Checked[W]:
        """Judge a tool's result or an answer. Work that has to wait for a person is `held`."""
        tool = work.tool if isinstance(work, records.ToolFinished) else None
        stage: Stage = "output" if tool is None else "tool_result"
        is_held = step.recorded(parts.HELD) is not None
        if stage not in self._stages and not is_held:
            return Checked(work)
        value, defer = subject_of(work), stage == "tool_result"
        if ruling := await self._rule_on(step, stage, value, tool, defer=defer):
            work = cast(W, masked(work, ruling.mask))
            if ruling.action in ("pause", "stop") and not is_held:
                await step.record(parts.HELD, records.GuardrailHeld.of(stage, work))
                work = cast(W, work.changed(usage=None))
        checked = await self._enforce(step, stage, value, tool, ruling, defer=defer)
        return Checked(work, checked.refusal)

    async def apply_slow_verdicts(self) -> None:
        """Act on those that are in, without waiting for the rest."""
        await self._deferred.apply(wait=False)

    async def finish(self) -> None:
        """Wait for every slow rule, and act on its verdict. Call it outside any step."""
        try:
            await self._deferred.finish()
        except Halted as halted:
            await self._journal.halt(halted.halt)

    def close(self) -> None:
        """Drop the checks in flight, as the attempt is over. The next one makes them again."""
        self._deferred.cancel()

    def _has_say(self, step: Step, stage: Stage) -> bool:
        """Whether a rule judges this stage, or one has asked a person about it before."""
        return stage in self._stages or step.recorded(parts.guard_pause(stage)) is not None

    async def _check_input(self, key: keys.StepKey, text: str) -> Checked[str]:
        try:
            with self._journal.following_tasks(False):
                return await self._judged_input(key, text)
        except Halted as halted:
            await self._journal.halt(halted.halt)

    async def _judged_input(self, key: keys.StepKey, text: str) -> Checked[str]:
        step, text = Step(self._host, Header(key)), self.redactor.text(text)
        if (found := step.recorded(parts.CHECKED)) is None:
            if not self._has_say(step, "input"):
                return Checked(text)
            now = await self._check(step, "input", text, None, defer=True)
            found = records.GuardrailChecked(stage="input", rule=now.rule, refusal=now.refusal)
            if now.value != text:
                found = found.changed(value=now.value)
            await step.record(parts.CHECKED, found)
        return Checked(text if found.value is None else found.value, found.refusal, found.rule)

    async def _check(
        self, step: Step, stage: Stage, value: Json, tool: str | None, *, defer: bool
    ) -> Checked[Json]:
        """`defer` lets slow rules run while the task goes on."""
        ruling = await self._rule_on(step, stage, value, tool, defer=defer)
        return await self._enforce(step, stage, value, tool, ruling, defer=defer)

    def _rules_for(self, stage: Stage, *, defer: bool) -> list[Rule]:
        return [r for r in self._rules if stage in r.stages and not (r.slow and defer)]

    async def _rule_on(
        self, step: Step, stage: Stage, value: Json, tool: str | None, *, defer: bool
    ) -> Ruling | None:
        """`None` if an earlier attempt has left the decision to a person."""
        if step.recorded(parts.guard_pause(stage)):
            return None
        return await self._evaluator.judge(self._rules_for(stage, defer=defer), stage, value, tool)

    async def _enforce(
        self,
        step: Step,
        stage: Stage,
        value: Json,
        tool: str | None,
        ruling: Ruling | None,
        *,
        defer: bool,
    ) -> Checked[Json]:
        if ruling:
            value = ruling.masked(value)
            if ruling.action == "stop":
                raise stopped(ruling.rule, stage, ruling.reason)
            if ruling.action == "retry":
                return Checked(value, ruling.reason, ruling.rule)
            if ruling.action == "pause":
                # Journalled, so that the person's decision holds whatever the rule says next time.
                shown = self.redactor.value(value)
                pause = records.GuardrailPaused(
                    stage=stage, rule=ruling.rule, reason=ruling.reason, value=shown
                )
                await step.record(parts.guard_pause(stage), pause)
        checked = Checked(value)
        if paused := step.recorded(parts.guard_pause(stage)):
            checked = await self._ask(step, tool, paused)
            if checked.value != paused.value:
                rules = self._rules_for(stage, defer=defer)
                checked = await self._judge_edit(rules, checked.value, tool)
        if defer and checked.refusal is None:
            await self._deferred.add(step, stage, self.redactor.value(checked.value), tool)
        return checked

    async def _judge_edit(
        self, rules: Sequence[Rule], args: Json, tool: str | None
    ) -> Checked[Json]:
        """Arguments that a person wrote are judged too. A pause counts as approved."""
        ruling = await self._evaluator.judge(rules, "tool_call", args, tool)
        if ruling.action == "stop":
            raise stopped(ruling.rule, "tool_call", ruling.reason)
        refusal = ruling.reason if ruling.action == "retry" else None
        return Checked(ruling.masked(args), refusal, ruling.rule)

    async def _ask(
        self, step: Step, tool: str | None, paused: records.GuardrailPaused
    ) -> Checked[Json]:
        stage, rule, value = paused.stage, paused.rule, paused.value
        question = self.asking.question(rule, stage, paused.reason, tool, value)
        answer = await step.ask(parts.guard_approval(stage), question)
        if answer.approve:
            edited = answer.args if stage == "tool_call" else None
            return Checked(value if edited is None else edited)
        denied = f"It was denied. {paused.reason}"
        if stage == "output" and not answer.feedback:
            raise stopped(rule, stage, denied)
        return Checked(value, self.redactor.text(answer.feedback or denied), rule)
