"""Taking secrets out of text before it is stored, shown or sent to a model."""

from collections.abc import Iterable, Mapping
from typing import Self

from taskloom_contract.values import Json, JsonObject, clean_text
from taskloom_planner.guardrails import shapes
from taskloom_planner.guardrails.literals import Literals, secrets_in
from taskloom_planner.guardrails.tracebacks import format_traceback

MASK = "[REDACTED]"
MAX_TRACEBACK_CHARS = 20_000


class Redactor:
    """Replaces the given strings, and with `known_shapes` well-known credentials, by `MASK`."""

    def __init__(self, secrets: Iterable[str] = (), *, known_shapes: bool = True) -> None:
        strings = set(secrets) - {""}
        self._literals = Literals(strings) if strings else None
        self._shapes = known_shapes
        self._shortest = min([shapes.SHORTEST, *map(len, strings)])

    @classmethod
    def of(cls, tool_context: Mapping[str, object], *, known_shapes: bool = True) -> Self:
        return cls(secrets_in(tool_context) if tool_context else (), known_shapes=known_shapes)

    def text(self, text: str) -> str:
        if len(text) < self._shortest or not (spans := self._spans(text, 0)):
            return text
        return _masked(text, spans, 0, len(text))[0]

    def value(self, value: Json) -> Json:
        """Redact every string, keys included. Pass only a payload, never a whole journal record."""
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, dict):
            return self.fields(value)
        if isinstance(value, list):
            return [self.value(item) for item in value]
        return value

    def fields(self, value: JsonObject) -> JsonObject:
        return {self.text(key): self.value(item) for key, item in value.items()}

    def traceback(self, error: BaseException, *, messages: bool = True) -> str:
        """For the developer. A long one loses its middle."""
        text = self.text(clean_text(format_traceback(error, messages=messages)))
        if len(text) <= MAX_TRACEBACK_CHARS:
            return text
        half = MAX_TRACEBACK_CHARS // 2 - 50
        return f"{text[:half]}\n… [{len(text) - 2 * half:,} characters cut] …\n{text[-half:]}"

    def stream(self) -> "RedactedStream":
        return RedactedStream(self)

    def _spans(self, text: str, start: int) -> list[tuple[int, int]]:
        spans = shapes.spans(text, start) if self._shapes else []
        return sorted(spans + self._literals.spans(text, start) if self._literals else spans)

    def _undecided_from(self, text: str, start: int) -> int:
        at = shapes.undecided_from(text, start) if self._shapes else len(text)
        return min(at, self._literals.undecided_from(text, start)) if self._literals else at


class RedactedStream:
    """Redacts text that comes in chunks. It holds back only a tail that may begin a secret."""

    def __init__(self, redactor: Redactor) -> None:
        self._redactor = redactor
        self._text = ""
        self._held = 0
        """The start of the suffix of `_text` that may begin a secret. Earlier text is context."""
        self._done = 0
        """How much of `_text` has been returned, unchanged or masked."""

    def feed(self, text: str) -> str:
        """Add a chunk, and return the text that is now safe to show, which may be empty."""
        self._text += text
        return self._release(self._redactor._undecided_from(self._text, self._held))

    def flush(self) -> str:
        """Return the remaining text, at the end of the stream."""
        return self._release(len(self._text))

    def _release(self, until: int) -> str:
        if until == self._held:
            return ""
        spans = self._redactor._spans(self._text, self._held)
        shown, done = _masked(self._text, spans, self._done, until)
        dropped = max(0, until - shapes.LOOKBEHIND)
        self._text, self._held, self._done = self._text[dropped:], until - dropped, done - dropped
        return shown


def _masked(text: str, spans: list[tuple[int, int]], done: int, until: int) -> tuple[str, int]:
    """Mask the spans in `text[done:until]`. Return the result, and the index that it reaches.

    Overlapping spans get one mask.
    """
    pieces = []
    for start, end in spans:
        if start >= until:
            break
        if start >= done:
            pieces += [text[done:start], MASK]
        done = max(done, end)
    return "".join(pieces) + text[done:until], max(done, until)
