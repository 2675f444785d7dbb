"""The steps of a script: what the model replies, and how."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypedDict, Unpack

Request: TypeAlias = dict[str, Any]
"""A request in the form of a chat completion's body.

Unless it was sent just so, it also has `native`, the body as it was sent, and `via`.
"""


class ReplyOptions(TypedDict, total=False):
    times: int
    """Give this reply for so many script steps in a row."""
    delay: float
    """Seconds before the reply."""
    gate: str
    """Hold the reply until `model.open(gate)`."""
    fail: Sequence[int]
    """HTTP statuses for the first tries. 0 drops the connection."""
    headers: Mapping[str, str]
    """Sent with the failures and with a raw reply, such as `Retry-After`."""
    think: str
    """Reasoning before the reply. The next request must bring it back with the reply's calls."""


@dataclass(frozen=True)
class Use:
    name: str
    arguments: Mapping[str, object] | str


@dataclass(frozen=True)
class Raw:
    status: int
    content_type: str
    body: str


@dataclass(frozen=True)
class Reply:
    text: str | None = None
    uses: Sequence[Use] = ()
    call_id: str | None = None
    stalls_at: int | None = None
    raw: Raw | None = None
    times: int = 1
    delay: float = 0
    gate: str | None = None
    fail: Sequence[int] = ()
    headers: Mapping[str, str] = field(default_factory=dict)
    think: str | None = None


Step: TypeAlias = Reply | Callable[[Request], Reply]


def say(text: str, **options: Unpack[ReplyOptions]) -> Reply:
    """Answer with this text."""
    return Reply(text, **options)


def use(name: str, verbatim: str | None = None, /, **args: object) -> Use:
    """One tool call, for `call`. `verbatim` is sent in place of `args`, and need not be JSON.

    An argument `"$name"` becomes the latest value of the JSON field `name` in the conversation.
    """
    return Use(name, args if verbatim is None else verbatim)


def call(
    *uses: Use, text: str | None = None, call_id: str | None = None, **options: Unpack[ReplyOptions]
) -> Reply:
    """Call these tools in one reply. `call_id` gives them all one id, as some providers do."""
    return Reply(text, uses, call_id, **options)


def stall(text: str, then: str = "", *, gate: str = "never") -> Reply:
    """Stream `text`, and the rest only once the gate opens."""
    return Reply(text + then, stalls_at=len(text), gate=gate)


def raw(
    body: str,
    status: int = 200,
    content_type: str = "application/json",
    **options: Unpack[ReplyOptions],
) -> Reply:
    """Send exactly this."""
    return Reply(raw=Raw(status, content_type, body), **options)
