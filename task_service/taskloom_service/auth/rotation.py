"""Encrypting what is stored again, so that the secondary secret key can go."""

from dataclasses import dataclass

from taskloom_service.auth.vault import Vault
from taskloom_service.db.database import Database
from taskloom_service.settings import Settings

_BATCH = 200

# Each table's key, its encrypted column, and the rows that can have a value there.
_ENCRYPTED = (
    ("tasks", "id", "secrets", "unsettled"),
    ("kept_secrets", "task_id", "secrets", "true"),
    ("typed_secrets", "task_id || key", "secrets", "true"),
    ("schedules", "id", "secrets", "true"),
    ("webhooks", "id", "callbacks", "true"),
    ("queued_model_calls", "id", "content", "true"),
)


@dataclass
class Reencrypted:
    values: int = 0
    unreadable: int = 0
    """Neither key opens them."""


async def reencrypt(db: Database, settings: Settings) -> Reencrypted:
    """It goes round until it finds none, since a running task may copy an old value meanwhile."""
    found = Reencrypted()
    while True:
        before, found.unreadable = found.values, 0
        for table in _ENCRYPTED:
            await _reencrypt(db, settings, found, *table)
        if found.values == before:
            return found


async def _reencrypt(
    db: Database,
    settings: Settings,
    found: Reencrypted,
    table: str,
    key: str,
    column: str,
    only: str,
) -> None:
    both = Vault(settings.secret_key, settings.secondary_secret_key)
    new = Vault(settings.secret_key)
    listed = await db.fetch(
        f"SELECT {key} AS id FROM {table} WHERE {only} AND {column} IS NOT NULL"
    )
    read = f"SELECT {key} AS id, {column} AS value FROM {table} WHERE {key} = ANY($1)"
    write = f"UPDATE {table} SET {column} = $3 WHERE {key} = $1 AND {column} = $2"
    for start in range(0, len(listed), _BATCH):
        for row in await db.fetch(read, [each["id"] for each in listed[start : start + _BATCH]]):
            if not row["value"] or new.decrypt(row["value"]) is not None:
                continue
            if (data := both.decrypt(row["value"])) is None:
                found.unreadable += 1
                continue
            async with db.transaction() as tx:
                await tx.execute(write, row["id"], row["value"], new.encrypt(data))
            found.values += 1
