"""One tool call on its way through the stages, and the record that it leaves."""

import base64
import hashlib
import re
import time
from dataclasses import dataclass, field

from taskloom_contract.resources import Artifact, Failure, Usage
from taskloom_contract.values import Json, JsonObject, clean_text, clip, plain
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal.host import Record
from taskloom_planner.journal.replay import Step
from taskloom_planner.tools.result import CallFailed, ToolResult

FINISHED = "tool.finished"

_UNNAMEABLE = re.compile(r"[^A-Za-z0-9_.-]")


@dataclass(frozen=True)
class CallRequest:
    """What a model or a planner asked for. `arguments` may not be JSON."""

    name: str
    arguments: str
    from_model: bool = False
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
    args: JsonObject | None = None
    """As they stand after repairs and edits."""
    tries: int = 0
    cached: bool = False
    artifacts: list[Artifact] = field(default_factory=list)
    read_artifacts: bool = False
    started: float = field(default_factory=time.monotonic)

    def shown(self) -> JsonObject:
        return {"tool": self.name, "args": self.redactor.value(self.args)}

    def succeeded(self, result: Json, images: Json = None) -> Record:
        outcome = {"result": self.redactor.value(result)}
        return self._record(outcome | {"images": images} if images else outcome)

    def failed(self, failure: CallFailed) -> Record:
        message = self.redactor.text(clean_text(failure.message))
        code = clip(self.redactor.text(clean_text(failure.code)), 64)
        error: Json = {"code": code, "message": message}
        return self._record({"error": error, "error_class": failure.error_class or code})

    def _record(self, outcome: JsonObject) -> Record:
        data: JsonObject = {
            **self.shown(),
            **outcome,
            "latency_ms": round((time.monotonic() - self.started) * 1000, 1),
            "retries": max(self.tries - 1, 0),
            "cached": self.cached,
            "artifacts": [plain(artifact) for artifact in self.artifacts],
        }
        usage = Usage(tool_calls=1) if self.tries else Usage(cache_hits=1) if self.cached else None
        return Record(FINISHED, data, usage)


def result_of(data: JsonObject) -> ToolResult:
    """A finished call as the planner gets it: from its record, the first time and on replay."""
    if error := data.get("error"):
        return ToolResult(error=Failure.model_validate(error))
    images = data.get("images", [])
    assert isinstance(images, list)
    return ToolResult(data.get("result"), tuple(base64.b64decode(str(i)) for i in images))
