"""API keys. Only their hashes are stored."""

import asyncio
import hashlib
import secrets
import time
from collections.abc import Iterable
from datetime import datetime
from typing import Literal, cast

from pydantic import Field, ValidationError
from pydantic_core import from_json

from taskloom_contract.access import Role
from taskloom_contract.errors import InvalidRequest, NotFound, Unauthorized, explain
from taskloom_contract.values import Frozen, Key, Name
from taskloom_service.auth.audit import Action
from taskloom_service.auth.callers import ADMIN, END_USER, Caller
from taskloom_service.db.database import Queries, as_json
from taskloom_service.db.store import Store
from taskloom_service.reads.views import moment

# An API process trusts a look-up for this long. Creating and revoking wait as long before they
# return, so a change is in force everywhere by then.
_TRUST_S = 0.25
_MAX_KNOWN = 10_000


_COMMAND_LINE = "command line"
# Before the digest of a key that is not an admin's. It hides the key from the first release, which
# knows no roles and would let it do everything.
_LIMITED = "limited:"


class ApiKey(Frozen):
    id: str
    tenant_id: Name
    scopes: list[Key] = Field(max_length=200)
    name: Key | None
    roles: list[Role]
    created_at: datetime


async def create_key(
    store: Store, tenant: str, scopes: Iterable[str], name: str | None, roles: Iterable[str] = ()
) -> str:
    # Without roles, any name passes, as it has since the first release.
    if name and (name != name.strip() or name.startswith(END_USER)) and roles:
        raise InvalidRequest(
            f"A key's name is its actor. Give it no space at either end, and no {END_USER} first."
        )
    try:
        key = ApiKey(
            id=secrets.token_hex(6),
            tenant_id=tenant,
            scopes=list(scopes),
            name=name or None,
            roles=cast(list[Role], sorted(set(roles)) or ["admin"]),
            created_at=moment(time.time()),
        )
    except ValidationError as error:
        raise InvalidRequest(f"The key was not created: {explain(error)}.") from None
    secret = f"tl_{key.id}_{secrets.token_hex(24)}"
    async with store.db.transaction() as tx:
        await tx.execute(
            "INSERT INTO api_keys (id, tenant_id, digest, name, scopes, roles, created_at) "
            "VALUES ($1, $2, $3, $4, $5, $6, now_s())",
            key.id,
            key.tenant_id,
            ("" if "admin" in key.roles else _LIMITED) + _digest(secret),
            key.name,
            as_json(key.scopes),
            as_json(key.roles),
        )
        created = Action.plain(Caller(key.tenant_id, actor=_COMMAND_LINE), "key.create")
        await created.store(tx, key_id=key.id, name=key.name, roles=key.roles, scopes=key.scopes)
    await asyncio.sleep(_TRUST_S)
    return secret


async def list_keys(store: Store) -> list[ApiKey]:
    rows = await store.db.fetch(
        "SELECT * FROM api_keys WHERE revoked_at IS NULL ORDER BY created_at"
    )
    return [
        ApiKey(
            id=row["id"],
            tenant_id=row["tenant_id"],
            scopes=from_json(row["scopes"]),
            name=row["name"],
            roles=from_json(row["roles"] or '["admin"]'),
            created_at=moment(row["created_at"]),
        )
        for row in rows
    ]


async def revoke_key(store: Store, key_id: str) -> None:
    """The row stays, so revoking the last key does not open the API again."""
    async with store.db.transaction() as tx:
        sql = "UPDATE api_keys SET revoked_at = now_s() WHERE id = $1 RETURNING tenant_id, name"
        if not (found := await tx.fetch(sql, key_id) if key_id.isalnum() else ()):
            raise NotFound("There is no key with that id. `taskloom keys list` shows the ids.")
        revoked = Action.plain(Caller(found[0]["tenant_id"], actor=_COMMAND_LINE), "key.revoke")
        await revoked.store(tx, key_id=key_id, name=found[0]["name"])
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
        return await self._unrevoked("id", [key_id])

    async def _anyone(self) -> Caller:
        if await self._db.fetch("SELECT 1 FROM api_keys LIMIT 1"):
            raise Unauthorized(
                "This API wants a key. Send `Authorization: Bearer KEY`, or set TASKLOOM_API_KEY. "
                "`taskloom keys create` makes one."
            )
        return Caller()

    async def _holder(self, key: str) -> Caller:
        if holder := await self._unrevoked("digest", [_digest(key), _LIMITED + _digest(key)]):
            return holder
        raise Unauthorized(
            "The API key is unknown or revoked. Create one with `taskloom keys create`."
        )

    async def _unrevoked(self, column: Literal["id", "digest"], values: list[str]) -> Caller | None:
        sql = f"SELECT * FROM api_keys WHERE {column} = ANY($1) AND revoked_at IS NULL"
        for row in await self._db.fetch(sql, values):
            return Caller(
                row["tenant_id"],
                frozenset(from_json(row["scopes"])),
                frozenset(from_json(row["roles"])) if row["roles"] else ADMIN,
                actor=row["name"] or f"key:{row['id']}",
                key_id=row["id"],
            )
        return None


def _digest(key: str) -> str:
    # A key has 192 random bits, so a slow hash would add nothing.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
