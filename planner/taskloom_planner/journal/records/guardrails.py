"""What guardrails decide, and what they keep back meanwhile."""

from typing import Literal, Self, TypeAlias

from pydantic import model_validator

from taskloom_planner.journal.records.base import BaseRecord, Payload, PayloadObject
from taskloom_planner.journal.records.model import ModelReplied
from taskloom_planner.journal.records.planner import AnswerChecked
from taskloom_planner.journal.records.tools import ToolFinished

Stage = Literal["input", "tool_call", "tool_result", "output"]

Judged: TypeAlias = ToolFinished | ModelReplied | AnswerChecked
"""Work that rules judge after it has been paid for."""


class GuardrailDecided(BaseRecord):
    type = "guardrail.decided"
    rule: str
    stage: Stage
    verdict: str
    mode: str
    reason: str


class GuardrailChecked(BaseRecord):
    """An input's check has `refusal` and `value`. A slow rule's has `verdict` and `reason`."""

    type = "guardrail.checked"
    stage: Stage
    rule: str | None
    refusal: str | None = None
    value: str | None = None
    """The text, if a rule has changed it."""
    verdict: str | None = None
    reason: str = ""


class GuardrailDeferred(BaseRecord):
    type = "guardrail.deferred"
    stage: Stage
    mode: str
    tool: str | None
    value: Payload


class GuardrailPaused(BaseRecord):
    type = "guardrail.paused"
    stage: Stage
    rule: str
    reason: str
    value: Payload


class GuardrailMasked(BaseRecord):
    type = "guardrail.masked"
    tool: str
    args: PayloadObject


class GuardrailHeld(BaseRecord):
    """Work whose verdict is outstanding. It is kept so that it is not done again."""

    type = "guardrail.held"
    stage: Stage
    data: Judged

    @classmethod
    def of(cls, stage: Stage, work: Judged) -> Self:
        """The work's usage is charged now, and so not again when it is released."""
        return cls(stage=stage, data=work.changed(usage=None), usage=work.usage)

    @model_validator(mode="before")
    @classmethod
    def _by_stored_type(cls, given: object) -> object:
        if not (isinstance(given, dict) and "type" in given):
            return given
        kinds = {kind.type: kind for kind in (ToolFinished, ModelReplied, AnswerChecked)}
        kind = kinds.get(given["type"])
        return {**given, "data": kind and kind.model_validate(given.get("data"))}

    def to_json(self) -> str:
        own = self.model_dump_json(include={"stage", "usage"}, exclude_none=True)
        return f'{own[:-1]},"type":"{self.data.type}","data":{self.data.to_json()}}}'
