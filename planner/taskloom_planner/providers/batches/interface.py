"""What each provider's way of answering later has in common."""

import math
import re
from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self

from taskloom_planner.providers.failures import ErrorBody

CLOCK_SKEW_S = 300
"""How far a provider's clock may be from the database's."""

_NAMES_A_LINE = re.compile(r"requests[.\[]\d")


class Line(NamedTuple):
    call_id: str
    body: bytes


class Result(NamedTuple):
    """What the request would have got if it had been sent directly."""

    status: int
    body: object

    @classmethod
    def error(cls, status: int, message: str, code: str = "", param: str = "") -> Self:
        return cls(status, {"error": {"message": message, "code": code, "param": param}})


@dataclass(frozen=True)
class MaybeSent:
    """A batch whose sender died, or lost its connection, before it had the provider's id."""

    name: str
    call_ids: Collection[str]
    at_least: int
    """How many of those calls were certainly in it."""
    sent_at: float
    others: Collection[str]
    """The provider's ids of batches that are known not to be this one."""


@dataclass(frozen=True)
class FullQueue:
    """The account has too much queued, so the provider has not started the batch."""

    token_limit: float = math.inf


@dataclass(frozen=True)
class BadLine:
    """The provider has turned the whole batch down for some of its lines, or for its size."""


class BatchError(Exception):
    """A request about a batch has failed. A status of 0 means that no response came."""

    def __init__(self, error: ErrorBody) -> None:
        super().__init__(f"{error.status or 'no answer'}: {error.message}")
        self.error = error

    @property
    def is_refusal(self) -> bool:
        """The provider has done nothing, and would do nothing the next time."""
        status = self.error.status
        return status == 501 or (300 <= status < 500 and status not in (408, 409, 429))

    @property
    def may_have_arrived(self) -> bool:
        return not self.is_refusal and self.error.status != 429

    @property
    def obstacle(self) -> FullQueue | BadLine | None:
        """If this is the answer to sending a batch."""
        error = self.error
        if error.status == 429 and not error.is_about_credit:
            return FullQueue()
        if error.status == 413 or (error.status == 400 and _NAMES_A_LINE.search(error.message)):
            return BadLine()
        return None


class BatchApi(Protocol):
    """One batch. Every method may raise `BatchError`."""

    @property
    def has_ended(self) -> bool:
        """As of the last `send` or `refresh`."""

    @property
    def obstacle(self) -> FullQueue | BadLine | None:
        """Why it has ended unstarted, if it may pass later or in parts."""

    async def send(self, name: str, lines: Sequence[Line]) -> str:
        """Returns the provider's id."""

    async def find(self, batch: MaybeSent) -> str | None:
        """Its id, or `None` if the provider does not have it, or cannot be asked."""

    async def refresh(self, remote_id: str) -> None: ...

    def results(self, name: str) -> AsyncIterator[tuple[str, Result]]:
        """By call id, once it has ended. A call may be missing."""

    def missing(self) -> Result:
        """The result of the calls that have none of their own."""

    async def cancel(self, remote_id: str) -> None: ...

    async def clean_up(self, name: str, remote_id: str | None) -> None:
        """Delete all that the provider has stored for it."""
