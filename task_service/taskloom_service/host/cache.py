"""Cached replies and tool results. It is in SQL, so that flushing Redis costs no money."""

import hmac
import json
import secrets
from collections.abc import Mapping
from contextlib import suppress

from pydantic_core import from_json

from taskloom_contract.errors import Unavailable
from taskloom_contract.values import JsonObject
from taskloom_planner.journal.host import Job
from taskloom_service.db.database import as_json
from taskloom_service.service import Service

# An entry names its owner, so that it can be erased. A task that has been erased stores none.
_PUT = """
    INSERT INTO cache (tenant_id, key, value, expires_at, session_id, user_id)
    SELECT $1, $2, $3, now_s() + $4, session_id, user_id FROM tasks WHERE id = $5
    ON CONFLICT (tenant_id, key) DO UPDATE SET value = $3, expires_at = now_s() + $4,
        session_id = excluded.session_id, user_id = excluded.user_id"""


class SharedCache:
    def __init__(self, service: Service, job: Job, tool_context: Mapping[str, object]):
        self._db = service.store.db
        self._job = job
        try:
            context = json.dumps(dict(tool_context), sort_keys=True)
        except (TypeError, ValueError):
            # Live objects cannot be compared across workers, so such a task shares nothing.
            context = secrets.token_hex()
        self._scope = hmac.digest(service.vault.key_for("cache"), context.encode(), "sha256")

    async def get(self, key: str) -> JsonObject | None:
        sql = "SELECT value FROM cache WHERE tenant_id = $1 AND key = $2 AND expires_at > now_s()"
        with suppress(Unavailable):
            for row in await self._db.fetch(sql, self._job.tenant_id, self._scoped(key)):
                value: JsonObject = from_json(row["value"])
                return value
        return None

    async def put(self, key: str, value: JsonObject, ttl_s: float) -> None:
        with suppress(Unavailable):
            async with self._db.transaction(durable=False) as tx:
                await tx.execute(
                    _PUT,
                    self._job.tenant_id,
                    self._scoped(key),
                    as_json(value),
                    float(ttl_s),
                    self._job.task_id,
                )

    def _scoped(self, key: str) -> str:
        return hmac.digest(self._scope, key.encode(), "sha256").hex()
