"""API keys. Only their hashes are stored."""

import asyncio
import hashlib
import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from fnmatch import fnmatchcase
from typing import Literal

from pydantic import Field, ValidationError
from pydantic_core import from_json

from taskloom_contract.errors import InvalidRequest, NotFound, Unauthorized, explain
from taskloom_contract.values import Frozen, Key, Name
from taskloom_service.db.database import Queries, as_json
from taskloom_service.db.store import Store
from taskloom_service.reads.views import moment

# An API process trusts a look-up for this long. Creating and revoking wait as long before they
# return, so a change is in force everywhere by then.
_TRUST_S = 0.25
_MAX_KNOWN = 10_000


@dataclass(frozen=True)
class Caller:
    tenant_id: str = "default"
    scopes: frozenset[str] | None = None
    """Globs. `None` is every scope."""

    def has(self, scopes: Iterable[str] | None) -> bool:
        held = self.scopes
        needed = ["*"] if scopes is None else scopes
        return held is None or all(any(fnmatchcase(s, glob) for glob in held) for s in needed)


class ApiKey(Frozen):
    id: str
    tenant_id: Name
    scopes: list[Key] = Field(max_length=200)
    name: Key | None
    created_at: datetime


async def create_key(store: Store, tenant: str, scopes: Iterable[str], name: str | None) -> str:
    try:
        key = ApiKey(
            id=secrets.token_hex(6),
            tenant_id=tenant,
            scopes=list(scopes),
            name=name or None,
            created_at=moment(time.time()),
        )
    except ValidationError as error:
        raise InvalidRequest(f"The key was not created: {explain(error)}.") from None
    secret = f"tl_{key.id}_{secrets.token_hex(24)}"
    async with store.db.transaction() as tx:
        await tx.execute(
            "INSERT INTO api_keys (id, tenant_id, digest, name, scopes, created_at) "
            "VALUES ($1, $2, $3, $4, $5, now_s())",
            key.id,
            key.tenant_id,
            _digest(secret),
            key.name,
            as_json(key.scopes),
        )
    await asyncio.sleep(_TRUST_S)
    return secret


async def list_keys(store: Store) -> list[ApiKey]:
    rows = await store.db.fetch(
        "SELECT id, tenant_id, scopes, name, created_at FROM api_keys "
        "WHERE revoked_at IS NULL ORDER BY created_at"
    )
    return [
        ApiKey(
            **{**row, "scopes": from_json(row["scopes"]), "created_at": moment(row["created_at"])}
        )
        for row in rows
    ]


async def revoke_key(store: Store, key_id: str) -> None:
    """The row stays, so revoking the last key does not open the API again."""
    async with store.db.transaction() as tx:
        sql = "UPDATE api_keys SET revoked_at = now_s() WHERE id = $1 RETURNING id"
        found = key_id.isalnum() and await tx.fetch(sql, key_id)
    if not found:
        raise NotFound("There is no key with that id. `taskloom keys list` shows the ids.")
    await asyncio.sleep(_TRUST_S)


class Keyring:
    """Tells who is calling."""

    def __init__(self, db: Queries) -> None:
        self._db = db
        self._known: dict[str | None, tuple[float, Caller]] = {}

    async def identify(self, key: str | None, *, local: bool) -> Caller:
        """`local` is a request from this machine that no foreign web page can have sent."""
        if key is None and not local:
            raise Unauthorized(
                "Without a key the API answers only on loopback, and to no other site's page. "
                "Create one with `taskloom keys create`, and send `Authorization: Bearer KEY`."
            )
        asked_at = time.monotonic()
        if (known := self._known.get(key)) and asked_at - known[0] < _TRUST_S:
            return known[1]
        caller = await (self._anyone() if key is None else self._holder(key))
        if len(self._known) >= _MAX_KNOWN:
            self._known.clear()
        self._known[key] = (asked_at, caller)
        return caller

    async def holder_of_id(self, key_id: str) -> Caller | None:
        """For a caller who has proved before that it holds the key. `None` once that is revoked."""
        return await self._unrevoked("id", key_id)

    async def _anyone(self) -> Caller:
        if await self._db.fetch("SELECT 1 FROM api_keys LIMIT 1"):
            raise Unauthorized(
                "This API wants a key. Send `Authorization: Bearer KEY`, or set TASKLOOM_API_KEY. "
                "`taskloom keys create` makes one."
            )
        return Caller()

    async def _holder(self, key: str) -> Caller:
        if holder := await self._unrevoked("digest", _digest(key)):
            return holder
        raise Unauthorized(
            "The API key is unknown or revoked. Create one with `taskloom keys create`."
        )

    async def _unrevoked(self, column: Literal["id", "digest"], value: str) -> Caller | None:
        sql = f"SELECT tenant_id, scopes FROM api_keys WHERE {column} = $1 AND revoked_at IS NULL"
        for row in await self._db.fetch(sql, value):
            return Caller(row["tenant_id"], frozenset(from_json(row["scopes"])))
        return None


def _digest(key: str) -> str:
    # A key has 192 random bits, so a slow hash would add nothing.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
