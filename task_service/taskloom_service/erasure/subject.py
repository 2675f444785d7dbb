"""Whose data is to go."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Subject:
    tenant_id: str
    kind: Literal["user_id", "session_id"]
    """The column that holds `value`, in every table."""
    value: str
    through: float
    """Jobs that are accepted after this time are new data, and stay."""

    @property
    def where(self) -> str:
        return f"tenant_id = $1 AND {self.kind} = $2"

    @property
    def args(self) -> tuple[str, str]:
        return self.tenant_id, self.value
