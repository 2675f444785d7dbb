"""Getting a yes or no for a tool call, from a person or from the agent's callback."""

import asyncio
from collections.abc import Callable
from copy import deepcopy
from itertools import count

import structlog
from pydantic_core import to_json

from taskloom_contract.requests import Decision
from taskloom_contract.values import JsonObject, clip
from taskloom_planner.guardrails.redaction import MASK, Redactor
from taskloom_planner.journal import parts
from taskloom_planner.journal.host import Job, Question
from taskloom_planner.journal.records import ConfirmationDecided, Decided
from taskloom_planner.journal.step import Step
from taskloom_planner.threads import USER_ERRORS, in_thread
from taskloom_planner.tools.confirmation import Confirmation, ConfirmationRequest
from taskloom_planner.tools.result import CallFailed

log = structlog.get_logger()

CALLBACK_TIMEOUT_S = 60
MAX_NOTE_CHARS = 10_000

_OF_THE_CALL = parts.guard_approval("tool_call")
_OF_THE_RESULT = parts.guard_approval("tool_result")


async def confirm(
    step: Step,
    tool: str,
    args: JsonObject | None,
    rules: Confirmation,
    job: Job,
    redactor: Redactor,
    scopes: frozenset[str] = frozenset(),
) -> Decided:
    """Ask the agent's callback, or else a person, which halts the task until they have decided."""
    if rules.callback:
        decided = await _call_back(rules.callback, tool, args or {}, job, redactor)
        if decided.args and redactor.fields(decided.args) != decided.args:
            return decided  # The journal cannot hold its secret, so a later run asks again.
        return await step.record(parts.CALLBACK, decided)
    shown = None if args is None else redactor.fields(args)
    question = Question(
        "approval",
        "confirmation",
        tool,
        shown,
        expires_in_s=rules.expires_in_s,
        scopes=tuple(sorted(scopes)),
        approvers=rules.approvers,
    )
    return await step.ask(parts.CONFIRMATION, question)


async def assume_given(step: Step, tool: str) -> None:
    """Record a confirmation as given, where a recorded job runs again and nobody can be asked."""
    given = ConfirmationDecided(tool=tool, approve=True, feedback=None, args=None)
    await step.record(parts.CALLBACK, given)


def earlier_decision(step: Step) -> Decided | None:
    """A decision that was made stands, even if the rule that asked for it has since gone."""
    return step.recorded(parts.CONFIRMATION) or step.recorded(parts.CALLBACK)


async def _call_back(
    callback: Callable[[ConfirmationRequest], object],
    tool: str,
    args: JsonObject,
    job: Job,
    redactor: Redactor,
) -> ConfirmationDecided:
    request = ConfirmationRequest(
        tool, deepcopy(args), job.task_id, job.session_id, job.tenant_id, job.user_id
    )
    try:
        async with asyncio.timeout(CALLBACK_TIMEOUT_S) as limit:
            said = await in_thread(lambda: callback(request), "confirmation callback", limit)
        if not isinstance(said, bool | Decision):
            raise TypeError(f"return a bool or a Decision, not {type(said).__name__}")
        decision = Decision(approve=said) if isinstance(said, bool) else said
    except USER_ERRORS as error:
        log.error("confirmation.failed", task_id=job.task_id, trace=redactor.traceback(error))
        feedback = f"The confirmation callback failed with {type(error).__name__}."
        decision = Decision(approve=False, feedback=feedback)
    return ConfirmationDecided(
        tool=tool,
        approve=decision.approve,
        feedback=decision.feedback and redactor.text(decision.feedback),
        args=decision.args,
    )


def denial(decision: Decided) -> CallFailed:
    if decision.expired:
        return CallFailed("denied", "Nobody approved this call in time, so it did not run.")
    feedback = f" Feedback: {decision.feedback}" if decision.feedback else ""
    return CallFailed("denied", f"This call was denied, so it did not run.{feedback}")


def unmasked(edited: JsonObject, args: JsonObject, redactor: Redactor) -> JsonObject:
    """A person saw the arguments redacted. Those that came back as they were shown are kept."""
    shown = redactor.fields(args)
    kept = {name for name in args.keys() & shown.keys() if edited.get(name, MASK) == shown[name]}
    return {name: args[name] if name in kept else value for name, value in edited.items()}


def note_for_model(step: Step, redactor: Redactor, *, is_spawn: bool) -> str | None:
    """What those who let a call go ahead have changed and said."""
    found = [step.recorded(_OF_THE_CALL), earlier_decision(step)]
    if is_spawn:
        found.append(earlier_decision(step.under(parts.SPAWNED_JOB)))
    for run in count():
        if (decision := step.recorded(parts.uncertain(run))) is None:
            break
        found.append(decision)
    found.append(step.recorded(_OF_THE_RESULT))
    if not (given := [decision for decision in found if decision and decision.approve]):
        return None
    said = [f"Feedback: {decision.feedback}" for decision in given if decision.feedback]
    if edits := [decision.args for decision in given if decision.args is not None]:
        shown = to_json(redactor.fields(edits[-1])).decode()
        said.insert(0, f"Its arguments were changed to {shown}.")
    return clip(" ".join(["This call was approved.", *said]), MAX_NOTE_CHARS) if said else None
