"""A planner's own steps, and where each step of a planner with branches was asked for."""

from taskloom_planner.journal.records.base import BaseRecord, Fields, Payload


class Progress(BaseRecord):
    type = "progress"
    text: str
    details: Payload


class StepFinished(BaseRecord):
    type = "step.finished"
    name: str
    result: Payload
    result_class: str | None = None
    """As `module:name`, where a workflow's function has no annotation to say it."""
    latency_ms: float


class PlannerRaised(BaseRecord):
    type = "planner.raised"
    error_class: str
    traceback: str


class AnswerChecked(BaseRecord):
    type = "answer.checked"
    text: str
    output: Payload
    feedback: str | None = None


class ReadsMade(Fields):
    """How often one branch has read the inbox under one name."""

    branch: str
    name: str | None
    count: int


class StepPlaced(BaseRecord):
    """Committed before the step does anything, so that its key is never given to another call.

    Another is committed if a replay gives the step to a call in another place.
    """

    type = "step.placed"
    branch: str
    name: str | None
    number: int
    """Counts the steps of this kind in this branch and under this name."""
    inputs: str
    """A digest of what the call was given."""
    objects: tuple[str, ...] = ()
    """Digests of the objects that a step's function has captured, or of a `Given`'s parts."""
    timed: bool
    """Whether timing may have affected which calls the planner has made."""
    branched_after: int = 0
    """In a workflow, the `seq` of the latest result that it had when it started this branch."""
    timed_out: dict[str, float] = {}  # noqa: RUF012
    """The steps that a timer may have cancelled since the last placing, with their seconds."""
    reads: tuple[ReadsMade, ...] = ()
    """Reads that found nothing are not stored. These stand for those since the last placing."""
