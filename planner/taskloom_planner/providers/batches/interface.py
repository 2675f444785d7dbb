"""What each provider's way of answering later has in common."""

from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self

from taskloom_planner.providers.failures import ErrorBody

CLOCK_SKEW_S = 300
"""How far a provider's clock may be behind the database's."""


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
    since: float
    others: Collection[str]
    """The provider's ids of batches that are known not to be this one."""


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


class BatchApi(Protocol):
    """One batch. Every method may raise `BatchError`."""

    @property
    def has_ended(self) -> bool:
        """As of the last `send` or `refresh`."""

    @property
    def is_over_quota(self) -> bool:
        """It has ended unstarted, because the account has too much queued."""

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
