"""The kinds of delivery, and who receives each."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

# The table has no column for the kind. Every release marks a Celery reply with this receiver.
_STORED_FOR_CELERY = "celery:"


class DeliveryKind(Enum):
    WEBHOOK = auto()
    CELERY_REPLY = auto()
    """A task's outcome, for Celery's result backend and the request's callbacks."""


@dataclass(frozen=True)
class Receiver:
    """Deliveries are claimed by receiver, so that a slow one delays no other."""

    kind: DeliveryKind
    origin: str = ""
    """Of a webhook's URL."""

    @property
    def stored(self) -> str:
        return _STORED_FOR_CELERY if self.kind is DeliveryKind.CELERY_REPLY else self.origin

    @classmethod
    def from_stored(cls, stored: str) -> Self:
        if stored == _STORED_FOR_CELERY:
            return cls(DeliveryKind.CELERY_REPLY)
        return cls(DeliveryKind.WEBHOOK, stored)


CELERY = Receiver(DeliveryKind.CELERY_REPLY)
