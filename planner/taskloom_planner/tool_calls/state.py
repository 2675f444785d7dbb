"""What is known of one tool call as it goes through its stages, and the record that it leaves."""

import hashlib
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from taskloom_contract.resources import Artifact, Failure, Usage
from taskloom_contract.values import Json, JsonObject, clean_text, clip
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal.records import ToolFinished
from taskloom_planner.journal.step import Step, ms_since
from taskloom_planner.tools.result import CallFailed

_ONE_RUN, _CACHE_HIT = Usage(tool_calls=1), Usage(cache_hits=1)
_UNNAMEABLE = re.compile(r"[^A-Za-z0-9_.-]")


@dataclass(frozen=True)
class CallRequest:
    """What a model or a planner asked for. `arguments` may not be JSON."""

    name: str
    arguments: str
    made_by: Literal["model", "planner", "job", "workflow"]
    confirmed: bool = False
    """A spawner has taken this call through guardrails and confirmation."""

    @property
    def identity(self) -> str:
        digest = hashlib.sha256(self.arguments.encode(errors="replace")).hexdigest()
        return f"{_UNNAMEABLE.sub('?', self.name[:64])} {digest[:12]}"


@dataclass
class CallState:
    step: Step
    request: CallRequest
    redactor: Redactor
    name: str
    is_judged: bool = False
    """Rules will see its error, and not the messages of a traceback, which therefore has none."""
    args: JsonObject | None = None
    """As they stand after repairs and edits."""
    tries: int = 0
    cached: bool = False
    is_replayed: bool = False
    """Its outcome is that of an earlier run."""
    artifacts: list[Artifact] = field(default_factory=list)
    is_private: bool = False
    """It has read the session's files, or has waited."""
    kept: JsonObject | None = None
    """For an adopted agent's framework."""
    started: float = field(default_factory=time.monotonic)

    @property
    def shown_args(self) -> JsonObject | None:
        return None if self.args is None else self.redactor.fields(self.args)

    def succeeded(
        self, result: Json, images: Sequence[str] = (), files: Sequence[Artifact] = ()
    ) -> ToolFinished:
        record = self._record(result=self.redactor.value(result))
        record = record.changed(files=tuple(files)) if files else record
        return record.changed(images=tuple(images)) if images else record

    def failed(self, failure: CallFailed) -> ToolFinished:
        message = self.redactor.text(clean_text(failure.message))
        code = clip(self.redactor.text(clean_text(failure.code)), 64)
        error = Failure(code=code, message=message)
        record = self._record(error=error, error_class=failure.error_class or code)
        if failure.raised is None:
            return record
        trace = self.redactor.traceback(failure.raised, messages=not self.is_judged)
        return record.changed(traceback=trace)

    def _record(self, **outcome: Any) -> ToolFinished:
        if self.kept:
            outcome["kept"] = self.kept
        return ToolFinished(
            tool=self.name,
            args=self.shown_args,
            **outcome,
            latency_ms=ms_since(self.started),
            retries=max(self.tries - 1, 0),
            cached=self.cached,
            artifacts=tuple(self.artifacts),
            usage=_ONE_RUN if self.tries else _CACHE_HIT if self.cached else None,
        )
