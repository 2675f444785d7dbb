"""What the scripted model needs of each API that it serves."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeAlias

from taskloom.testing.prompt_cache import InputTokens, PromptCache
from taskloom.testing.steps import Reply, Request

Json: TypeAlias = dict[str, Any]
Via: TypeAlias = Literal["direct", "background", "batch"]

_CHUNK_CHARS = 7


class BadRequest(Exception):
    """The scripted model refuses this request."""

    def __init__(
        self, message: str, code: str = "invalid_request_error", status: int = 400
    ) -> None:
        super().__init__(message)
        self.code = code
        self.status = status


@dataclass(slots=True)
class Turn:
    """A request that was accepted, and what its script replies."""

    number: int
    native: Json
    size: int
    via: Via
    reply: Reply
    calls: list[Json]
    """The reply's tool calls, in chat form."""
    fails_with: int | None

    @property
    def thought_tokens(self) -> int:
        return len(self.reply.think or "") // 4

    @property
    def output_tokens(self) -> int:
        arguments = sum(len(call["function"]["arguments"]) + 20 for call in self.calls)
        return (len(self.reply.text or "") + arguments) // 4 + 1 + self.thought_tokens


@dataclass(slots=True)
class Answer:
    """An HTTP response. Status 0 drops the connection."""

    status: int
    body: str
    content_type: str = "application/json"
    headers: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, value: Json, status: int = 200) -> "Answer":
        return cls(status, json.dumps(value))

    def parsed(self) -> Json:
        """The body as an object, which a `raw` reply need not be."""
        try:
            value = json.loads(self.body)
        except ValueError:
            value = None
        return value if isinstance(value, dict) else {"error": {"message": self.body}}


class Api(Protocol):
    """Each of the modules `chat`, `responses` and `messages`."""

    NAME: str
    TOO_LONG: str

    def read(self, native: Json) -> Request:
        """The request in chat form. Raises `BadRequest` if the provider would refuse it."""

    def count(self, turn: Turn, cache: PromptCache) -> InputTokens: ...

    def whole(self, turn: Turn, tokens: InputTokens) -> Json: ...

    def streamed(self, turn: Turn, whole: Json) -> tuple[str, str]:
        """The stream in two pieces: what is sent before `stall` waits, and the rest."""

    def error(self, status: int, message: str, code: str) -> Json: ...


def require(holds: object, refusal: str) -> None:
    if not holds:
        raise BadRequest(refusal)


def check_fields(
    value: Json, where: str, required: Collection[str], optional: Collection[str]
) -> None:
    for name in required:
        require(value.get(name) is not None, f"{where}{name}: Field required")
    for name in value:
        if name not in required and name not in optional:
            raise BadRequest(f"{where}{name}: Extra inputs are not permitted", "unknown_parameter")


def pieces(text: str) -> list[str]:
    return [text[at : at + _CHUNK_CHARS] for at in range(0, len(text), _CHUNK_CHARS)]


def named_events(events: Iterable[Json | None]) -> tuple[str, str]:
    """Server-sent events named by their type: those before the None, and those after it."""
    lines = [f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" if e else "" for e in events]
    stall = lines.index("") if "" in lines else 0
    return "".join(lines[:stall]), "".join(lines[stall:])


def stalled_pieces(text: str, stalls_at: int | None) -> list[str | None]:
    """The text's pieces, with a None where the stream stalls."""
    if stalls_at is None:
        return [*pieces(text)]
    return [*pieces(text[:stalls_at]), None, *pieces(text[stalls_at:])]
