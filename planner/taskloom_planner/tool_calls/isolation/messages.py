"""What a worker and its child say to each other in one call, and how it is framed.

The child says `Started`, makes any number of `Request`s, and ends with an `Ending`.
"""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import cloudpickle

from taskloom_planner.guardrails.tracebacks import RaisedElsewhere
from taskloom_planner.tool_calls.output import Dumped

LENGTH = struct.Struct("!Q")


@dataclass(frozen=True)
class Order:
    function: Callable[..., object]
    args: tuple[object, ...]
    kwargs: dict[str, object]
    returns: Any
    """The annotation of its result."""
    exact: bool


@dataclass(frozen=True)
class Started:
    """The tool is loaded, and its own code is about to run."""


@dataclass(frozen=True)
class Request:
    """A use of `ctx`, which the worker performs."""

    method: Literal[
        "pause", "sleep", "wait_for", "emit_chunk", "upload", "download", "read_text", "list",
        "tool_context",
    ]  # fmt: skip
    arguments: dict[str, object]


@dataclass(frozen=True)
class Reply:
    value: Any = None
    error: BaseException | None = None


class Unwind(BaseException):
    """Stands in the child for a pause or a lost lease, which the worker raises when it is back."""


@dataclass(frozen=True)
class Failed:
    code: str
    message: str
    error_class: str | None
    raised: RaisedElsewhere | None
    is_retriable: bool


Ending: TypeAlias = Dumped | Failed | Unwind


def framed(message: Started | Request | Reply | Ending) -> bytes:
    body: bytes = cloudpickle.dumps(message)
    return LENGTH.pack(len(body)) + body
