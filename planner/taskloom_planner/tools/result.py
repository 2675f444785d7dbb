"""The outcome of a tool call."""

from dataclasses import dataclass, field
from typing import Any

from pydantic_core import to_json

from taskloom_contract.resources import Artifact, Failure
from taskloom_planner.messages import Message, ToolCall

MAX_IMAGES = 8
MAX_IMAGE_BYTES = 5_000_000
RAN_ALL_THE_SAME = ("guardrail", "invalid_result")
"""Errors of a call whose tool may have done its work, and whose result was only not passed on."""


@dataclass(frozen=True)
class ToolResult:
    """What a planner gets from a call. A tool may return one, to show `images` or `files`."""

    data: Any = None
    images: tuple[bytes, ...] = ()
    error: Failure | None = None
    files: tuple[Artifact, ...] = field(default=(), kw_only=True)
    note: str | None = field(default=None, kw_only=True)
    """What was changed or said when the call was approved."""

    @property
    def finish(self) -> str | None:
        """The task's answer, if `data` has a `_finish` that is neither null nor false.

        Text in `_finish` is the answer. Otherwise the answer is the rest of `data`, as JSON.
        """
        marker = self.data.get("_finish") if isinstance(self.data, dict) else None
        if marker is None or marker is False:
            return None
        if isinstance(marker, str) and marker.strip():
            return marker
        rest = {key: value for key, value in self.data.items() if key != "_finish"}
        return to_json(rest or marker).decode()

    def to_text(self) -> str:
        """The data, or `{"error": {"code", "message"}}`, as JSON. A `note` goes beside either."""
        return self._as_text(self.data)

    def _as_text(self, data: Any) -> str:
        shown = {"error": self.error.model_dump()} if self.error else data
        if self.note:
            shown = {"note": self.note, **(shown if self.error else {"result": data})}
        return to_json(shown).decode()

    def to_message(self, call: ToolCall) -> Message:
        return Message(
            "tool", self.to_text(), tool_call_id=call.id, images=self.images, files=self.files
        )


@dataclass(frozen=True)
class LongToolResult(ToolResult):
    """`data` is whole, for a planner's code. Its text, which is for a model, is shortened."""

    shortened: Any = None

    def to_text(self) -> str:
        return self._as_text(self.shortened)


class CallFailed(Exception):
    """Ends a call with an error for the model. The task goes on.

    `raised` is what the user's code raised, for its traceback.
    """

    def __init__(
        self,
        code: str,
        message: str,
        *,
        error_class: str | None = None,
        raised: BaseException | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.error_class = error_class or (None if raised is None else type(raised).__name__)
        self.raised = raised
