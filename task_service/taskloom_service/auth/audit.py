"""The audit entry that commits with a caller's change.

It outlives its task and any erasure, so it holds ids, names and numbers, and never a user's text.
"""

import json
from dataclasses import dataclass
from typing import Self

from pydantic_core import to_jsonable_python

from taskloom_contract.errors import Conflict
from taskloom_service.auth.callers import Caller
from taskloom_service.auth.vault import Vault
from taskloom_service.db.database import Transaction, as_json
from taskloom_service.db.journal import Fetching
from taskloom_service.db.unit import Unit
from taskloom_service.ids import derived_id, new_id

_STORE = """
    INSERT INTO audit (id, tenant_id, actor, via, action, task_id, details, digest, created_at)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8, now_s()) ON CONFLICT DO NOTHING RETURNING id"""


@dataclass(frozen=True)
class Action:
    caller: Caller
    name: str
    id: str
    """The id of its audit entry, and of what it creates, such as a fork."""
    digests: tuple[str, ...] = ()
    """They tell a repeat from another request with the same id. Empty if none can come."""

    @classmethod
    def plain(cls, caller: Caller, name: str) -> Self:
        return cls(caller, name, new_id())

    @classmethod
    def once(cls, caller: Caller, name: str, vault: Vault, *request: object) -> Self:
        """One that the caller's idempotency key, if it has one, keeps from being done twice."""
        if (key := caller.idempotency_key) is None:
            return cls.plain(caller, name)
        target = request[0] if request and isinstance(request[0], str) else ""
        text = json.dumps([name, caller.actor, to_jsonable_python(request)], sort_keys=True)
        return cls(
            caller,
            name,
            derived_id("action", caller.tenant_id, key, name, target),
            vault.digests("actions", text),
        )

    @classmethod
    def part_of(cls, caller: Caller, name: str, whole_id: str, task_id: str) -> Self:
        return cls(caller, name, derived_id("part", whole_id, task_id), (whole_id,))

    async def is_done(self, db: Fetching) -> bool:
        sql = "SELECT digest FROM audit WHERE id = $1"
        for row in await db.fetch(sql, self.id) if self.digests else ():
            if row["digest"] not in self.digests:
                raise Conflict(
                    "This idempotency key has been used for another request, which was carried "
                    "out. Use a new key for a new request.",
                    code="idempotency_conflict",
                )
            return True
        return False

    def note(self, unit: Unit, task_id: str, /, **details: object) -> None:
        if self.caller.actor is not None:
            unit.insert_row("audit", {**self._columns(task_id, details), "created_at": unit.tick()})

    async def store(
        self, tx: Transaction, task_id: str | None = None, /, **details: object
    ) -> bool:
        """False if it has been done before. A concurrent repeat waits for this transaction."""
        is_new = await tx.fetch(_STORE, *self._columns(task_id, details).values())
        return bool(is_new) or not await self.is_done(tx)

    def _columns(self, task_id: str | None, details: dict[str, object]) -> dict[str, object]:
        return {
            "id": self.id,
            "tenant_id": self.caller.tenant_id,
            "actor": self.caller.actor,
            "via": self.caller.via,
            "action": self.name,
            "task_id": task_id,
            "details": as_json({name: v for name, v in details.items() if v is not None}),
            "digest": self.digests[0] if self.digests else None,
        }
