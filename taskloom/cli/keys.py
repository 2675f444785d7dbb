"""`taskloom keys`. These commands work on the database, so they need no key themselves."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from taskloom.cli import options as o
from taskloom.cli.servers import settings
from taskloom.cli.terminal import emit, emit_json, emit_table, moment, remark
from taskloom_contract.errors import ConfigError

if TYPE_CHECKING:
    from taskloom_service.db.store import Store

group = typer.Typer(name="keys", help="API keys, and rotating the secret key.")

T = TypeVar("T")


@group.callback()
def _find_the_database() -> None:
    from taskloom.cli.development import adopt_local_stack

    adopt_local_stack()


@group.command()
def create(
    tenant: Annotated[str, typer.Option(help="Whose tasks the key reaches.")] = "default",
    scope: Annotated[
        list[str] | None,
        typer.Option(help="A glob for tools' `auth_scopes`. Repeatable. Default: all."),
    ] = None,
    name: Annotated[str, typer.Option(help="Who holds it: its actor in the audit.")] = "",
    role: Annotated[
        list[str] | None,
        typer.Option(help="viewer, submitter, approver or admin. Repeatable. Default: admin."),
    ] = None,
) -> None:
    """Create a key and print it. It is not shown again."""
    from taskloom_service.auth.keys import create_key

    emit(_on_store(lambda store: create_key(store, tenant, scope or ["*"], name, role or ())))
    remark("Keep this key; only its hash is stored. From now on the API wants a key.")


@group.command("list")
def list_keys(as_json: o.AsJson = False) -> None:
    """List keys, without their secrets."""
    from taskloom_service.auth import keys

    found = _on_store(keys.list_keys)
    if as_json:
        return emit_json(found)
    rows = (
        (k.id, k.tenant_id, ",".join(k.roles), ",".join(k.scopes), moment(k.created_at),
         k.name or "")
        for k in found
    )  # fmt: skip
    headings = ("id", "tenant", "roles", "scopes", "created", "name")
    return emit_table(headings, rows, empty="No keys.")


@group.command()
def revoke(key_id: Annotated[str, typer.Argument(help="As `keys list` shows it.")]) -> None:
    """Revoke a key."""
    from taskloom_service.auth.keys import revoke_key

    _on_store(lambda store: revoke_key(store, key_id))
    emit("The key is revoked.")


@group.command()
def reencrypt() -> None:
    """Encrypt what is stored with TASKLOOM_SECRET_KEY, so that the secondary key can go."""
    from taskloom_service.auth import rotation

    if (current := settings()).secondary_secret_key is None:
        raise ConfigError("Set TASKLOOM_SECONDARY_SECRET_KEY to the old key, which opens it all.")
    found = _on_store(lambda store: rotation.reencrypt(store.db, current))
    if found.unreadable:
        raise ConfigError(
            f"{found.values:,} values are encrypted anew, and neither key opens "
            f"{found.unreadable:,} others. Run this again with their key as the secondary one."
        )
    emit(f"{found.values:,} values are encrypted anew. All that is stored is under the first key.")
    if not found.values:
        remark("If TASKLOOM_SECRET_KEY is still the old key, swap the two, and run this again.")


def _on_store(work: "Callable[[Store], Awaitable[T]]") -> T:
    import asyncio

    from taskloom_service.db.store import open_store

    async def perform() -> T:
        async with open_store(settings()) as store:
            return await work(store)

    return asyncio.run(perform())
