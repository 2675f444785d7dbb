"""What stands between valid arguments and a run: guardrails, then confirmation."""

import asyncio
from collections.abc import Callable
from copy import deepcopy

import structlog

from taskloom_contract.requests import Decision
from taskloom_contract.values import JsonObject
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.journal.host import Host, Question, Record, Stamp
from taskloom_planner.journal.replay import Step
from taskloom_planner.tool_calls.execution import in_thread
from taskloom_planner.tools.confirmation import Confirmation, ConfirmationRequest
from taskloom_planner.tools.result import CallFailed

log = structlog.get_logger()

CALLBACK_TIMEOUT_S = 60


class Clearance:
    """Each method returns the arguments to go on with. They may be changed, so validate them."""

    def __init__(self, host: Host, guard: Guard, confirmation: Confirmation) -> None:
        self._host = host
        self._guard = guard
        self._confirmation = confirmation

    async def clear(
        self, step: Step, tool: str, args: JsonObject, *, effect: bool, confirm: bool
    ) -> JsonObject:
        args = await self._guarded(step, tool, args, effect)
        # A decision that was made stands, even if the rule that asked for it has since gone.
        part, decision = "confirmation", step.recorded("confirmation") or step.recorded("callback")
        if decision is None:
            if not confirm:
                return args
            decision = await self._decide(step, tool, args)
        if not decision["approve"]:
            raise _denied(decision)
        if isinstance(edited := decision.get("args"), dict):
            return await self.clear_edit(step, part, tool, edited, effect=effect)
        return args

    async def clear_edit(
        self, step: Step, part: str, tool: str, args: JsonObject, *, effect: bool
    ) -> JsonObject:
        """Judge the arguments that came with the decision in `part`."""
        return await self._guarded(self.within(step, part), tool, args, effect)

    def within(self, step: Step, part: str) -> Step:
        """A place for the parts of a second check in one step, apart from those of the first."""
        stamp = step.stamp
        return Step(self._host, Stamp(f"{stamp.key}/{part}", stamp.identity, stamp.reads))

    async def _guarded(self, step: Step, tool: str, args: JsonObject, effect: bool) -> JsonObject:
        checked = await self._guard.check_call(step, tool, args, effect=effect)
        if checked.feedback is not None:
            raise CallFailed("guardrail", f"A guardrail refused this call: {checked.feedback}")
        return checked.args

    async def _decide(self, step: Step, tool: str, args: JsonObject) -> JsonObject:
        if callback := self._confirmation.callback:
            return await step.record("callback", await self._call_back(callback, tool, args))
        shown = self._guard.redactor.value(args)
        assert isinstance(shown, dict)
        expires_in_s = self._confirmation.expires_in_s
        question = Question("approval", "confirmation", tool, shown, expires_in_s=expires_in_s)
        return await step.ask("confirmation", question)

    async def _call_back(
        self, callback: Callable[[ConfirmationRequest], object], tool: str, args: JsonObject
    ) -> Record:
        job, redactor = self._host.job, self._guard.redactor
        request = ConfirmationRequest(
            tool, deepcopy(args), job.task_id, job.session_id, job.tenant_id, job.user_id
        )
        try:
            async with asyncio.timeout(CALLBACK_TIMEOUT_S):
                said = await in_thread(lambda: callback(request))
            if not isinstance(said, bool | Decision):
                raise TypeError(f"return a bool or a Decision, not {type(said).__name__}")
            decision = Decision(approve=said) if isinstance(said, bool) else said
        except (Exception, SystemExit) as error:
            log.error("confirmation.failed", task_id=job.task_id, trace=redactor.trace(error))
            feedback = f"The confirmation callback failed with {type(error).__name__}."
            decision = Decision(approve=False, feedback=feedback)
        data: JsonObject = {
            "tool": tool,
            "approve": decision.approve,
            "feedback": redactor.value(decision.feedback),
            "args": redactor.value(decision.args),
        }
        return Record("confirmation.decided", data)


def _denied(decision: JsonObject) -> CallFailed:
    if decision.get("expired"):
        return CallFailed("denied", "Nobody approved this call in time, so it did not run.")
    feedback = f" Feedback: {decision['feedback']}" if decision.get("feedback") else ""
    return CallFailed("denied", f"This call was denied, so it did not run.{feedback}")
