"""Tool calls."""

from taskloom_contract.resources import Artifact, Failure
from taskloom_planner.journal.records.base import BaseRecord, Payload, PayloadObject


class ToolFinished(BaseRecord):
    """A call with its `result` or its `error`."""

    type = "tool.finished"
    tool: str
    name: str | None = None
    """Of a workflow's step."""
    args: PayloadObject | None
    result: Payload = None
    images: tuple[str, ...] = ()
    """In base64. Only the first release stores them here."""
    image_ids: tuple[str, ...] = ()
    files: tuple[Artifact, ...] = ()
    """For the model."""
    error: Failure | None = None
    error_class: str | None = None
    traceback: str | None = None
    """For the developer. No model gets it."""
    note: str | None = None
    """For the model: what was changed or said when the call was approved."""
    latency_ms: float | None = None
    retries: int | None = None
    cached: bool | None = None
    artifacts: tuple[Artifact, ...] = ()
    spilled: bool = False
    """`result` is a preview of an artifact."""
    whole_result: Payload = None
    """For a planner's own call, where `result` had to be cut to what a model can take."""
    difference: PayloadObject | None = None
    """What has changed since a planner's last such `tasks.wait`. It stands in place of `result`, so
    that an older worker cannot take it for the whole list."""
    kept: PayloadObject | None = None
    """What an adopted agent's framework needs besides the result. No event shows it."""

    def with_error(self, error: Failure) -> "ToolFinished":
        """The same call, with this in place of its result."""
        dropped = {"result", "images", "image_ids", "files", "whole_result", "traceback"}
        fields = {name: getattr(self, name) for name in self.model_fields_set - dropped}
        return self.model_validate(fields | {"error": error, "error_class": error.code})

    @property
    def by_host(self) -> bool:
        """Whether the host performed it: a `tasks.*` call, or a background tool's start."""
        return self.latency_ms is None


class ToolRefused(BaseRecord):
    """All the calls of one reply that were past `max_calls_per_reply`."""

    type = "tool.refused"
    tool: None
    count: int
    error: Failure
    error_class: str


class ToolIntended(BaseRecord):
    type = "tool.intended"
    tool: str
    args: PayloadObject | None
    idempotent: bool


class ToolPaused(BaseRecord):
    type = "tool.paused"
    tool: str
    part: str
    """Where the answer will be."""
    reason: str
    payload: Payload
    answer_schema: PayloadObject | None = None
    awaits: str | None = None
    """The name of a sleep or a signal. `reason` then says which it is."""


class ToolsUnavailable(BaseRecord):
    type = "tools.unavailable"
    name: str
    error_class: str
    retries: int
