"""Every part that a step can have: its name in the key, and the type of its record.

A part is committed while its step is still under way, so it outlives a crash in that step.
`retries` counts the task's retries, each of which starts those parts afresh.
"""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeAlias, TypeVar

from taskloom_planner.journal import records
from taskloom_planner.journal.keys import StepKey

R_co = TypeVar("R_co", bound=records.Record, covariant=True)


@dataclass(frozen=True, slots=True)
class Part(Generic[R_co]):
    name: str
    holds: type[R_co] | tuple[type[R_co], ...]


def place(moves: int) -> Part[records.StepPlaced]:
    return Part(f"place.{moves}" if moves else "place", records.StepPlaced)


# Of a model call.
MEMORY = Part("memory", records.MemoryRecalled)


def memory_summary(through: float) -> Part[records.MemorySummarized]:
    return Part(f"memory-summary.{through}", records.MemorySummarized)


def context_summary(groups: int) -> Part[records.ContextSummarized]:
    return Part(f"summary.{groups}", records.ContextSummarized)


@lru_cache(maxsize=64)
def model_try(retries: int, number: int) -> Part[records.ModelRefused]:
    return Part(f"try.{retries}.{number}", records.ModelRefused)


def model_wait(retries: int, number: int) -> Part[records.ModelWaiting]:
    return Part(f"wait.{retries}.{number}", records.ModelWaiting)


def overflow(retries: int, number: int) -> Part[records.ContextOverflowed]:
    return Part(f"overflow.{retries}.{number}", records.ContextOverflowed)


# Under a summary.
DEGRADED: Part[records.MemoryDegraded | records.ContextDegraded] = Part(
    "degraded", (records.MemoryDegraded, records.ContextDegraded)
)


# Under a try, a summary or a repair.
@lru_cache(maxsize=64)
def queued(number: int) -> Part[records.ModelQueued]:
    return Part(f"queued.{number}", records.ModelQueued)


def dequeued(number: int) -> Part[records.ModelDequeued]:
    return Part(f"dequeued.{number}", records.ModelDequeued)


# Of a tool call. `run` counts how often its tool has been started.
REPAIR = Part("repair", records.ModelFilled)
CONFIRMATION = Part("confirmation", records.ApprovalDecided)
CALLBACK = Part("callback", records.ConfirmationDecided)
WAIT_TIMEOUT = Part("timeout", records.WaitTimed)
SPAWNED_JOB = Part("job", records.Unknown)
"""Has no record of its own. Under it are the checks of a tool that is spawned as a job."""


def intent(run: int) -> Part[records.ToolIntended]:
    return Part(f"intent:{run}", records.ToolIntended)


def paused(run: int) -> Part[records.ToolPaused]:
    return Part(f"paused:{run}", records.ToolPaused)


def uncertain(run: int) -> Part[records.ApprovalDecided]:
    return Part(f"uncertain:{run}", records.ApprovalDecided)


def pause_answer(number: int) -> Part[records.InputReceived]:
    return Part(f"pause:{number}", records.InputReceived)


def answer_to(pause: records.ToolPaused) -> Part[records.InputReceived]:
    return Part(pause.part, records.InputReceived)


WaitEnding: TypeAlias = records.SleepEnded | records.SignalTaken | records.WaitExpired
_WAIT_ENDINGS = (records.SleepEnded, records.SignalTaken, records.WaitExpired)


def tool_wait(reason: str, name: str, number: int) -> Part[WaitEnding]:
    return Part(f"{reason}.{_digest(name)}.{number}", _WAIT_ENDINGS)


def ending_of(pause: records.ToolPaused) -> Part[WaitEnding]:
    return Part(pause.part, _WAIT_ENDINGS)


def checks_of(identity: str) -> Part[records.Unknown]:
    """Has no record of its own. A workflow's step keeps its key when its arguments change, and
    what was approved for the old ones must not hold for the new."""
    return Part(f"checks.{_digest(identity)}", records.Unknown)


# Of a question.
ANSWER = Part("answer", records.InputReceived)

# Of a map.
MAP_STARTED = Part("started", records.MapStarted)
MAP_LISTED = Part("listed", records.MapListed)


def map_page(first: int) -> Part[records.MapCollected]:
    return Part(f"page.{first}", records.MapCollected)


# Of whatever guardrails check.
CHECKED = Part("checked", records.GuardrailChecked)
HELD = Part("guard.held", records.GuardrailHeld)
MASKED = Part("guard.masked", records.GuardrailMasked)


def guard_pause(stage: records.Stage) -> Part[records.GuardrailPaused]:
    return Part(f"guard.{stage}", records.GuardrailPaused)


def guard_approval(stage: records.Stage) -> Part[records.ApprovalDecided]:
    return Part(f"guard.{stage}.approval", records.ApprovalDecided)


def deferred(mode: str, digest: str) -> Part[records.GuardrailDeferred]:
    return Part(f"guard.{mode}.{digest}", records.GuardrailDeferred)


# Under a `deferred` part.
VERDICT = Part("verdict", records.GuardrailChecked)
VERDICT_APPROVAL = Part("approval", records.ApprovalDecided)


def stop_verdict(retries: int) -> Part[records.GuardrailChecked]:
    return Part(f"stop.{retries}", records.GuardrailChecked)


# Of the keys that have no number.
RECALLED: Part[records.VectorMemoryRecalled | records.VectorMemoryFailed] = Part(
    "recalled", (records.VectorMemoryRecalled, records.VectorMemoryFailed)
)


def stored(task_id: str) -> Part[records.VectorMemoryStored | records.VectorMemoryFailed]:
    """By task, because a fork copies the journal and has an answer of its own to store."""
    return Part(f"stored.{task_id}", (records.VectorMemoryStored, records.VectorMemoryFailed))


def source_failure(number: int) -> Part[records.ToolsUnavailable]:
    return Part(f"failure:{number}", records.ToolsUnavailable)


def grant(server: str, number: int) -> Part[records.InputReceived]:
    return Part(f"grant.{server}.{number}", records.InputReceived)


def unknown_agent(retries: int, number: int) -> Part[records.AgentUnknown]:
    return Part(f"unknown.{retries}.{number}", records.AgentUnknown)


def workflow_retry(retries: int) -> Part[records.WorkflowRetried]:
    return Part(f"retry.{retries}", records.WorkflowRetried)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def is_about_a_call(key: StepKey) -> bool:
    """Whether a guardrail's approval holds a call that has yet to run, and so can be edited."""
    return key.parts[-1:] == (guard_approval("tool_call").name,)
