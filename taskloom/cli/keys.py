"""`taskloom keys`. These commands work on the database, so they need no key themselves."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from taskloom.cli import options as o
from taskloom.cli.servers import settings
from taskloom.cli.terminal import emit, emit_json, emit_table, moment, remark

if TYPE_CHECKING:
    from taskloom_service.db.store import Store

group = typer.Typer(name="keys", help="Create and revoke API keys.")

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
    name: Annotated[str, typer.Option(help="What the key is for.")] = "",
) -> None:
    """Create a key and print it. It is not shown again."""
    from taskloom_service.auth.keys import create_key

    emit(_on_store(lambda store: create_key(store, tenant, scope or ["*"], name)))
    remark("Keep this key; only its hash is stored. From now on the API wants a key.")


@group.command("list")
def list_keys(as_json: o.AsJson = False) -> None:
    """List keys, without their secrets."""
    from taskloom_service.auth import keys

    found = _on_store(keys.list_keys)
    if as_json:
        return emit_json(found)
    rows = (
        (k.id, k.tenant_id, ",".join(k.scopes), moment(k.created_at), k.name or "") for k in found
    )
    return emit_table(("id", "tenant", "scopes", "created", "name"), rows, empty="No keys.")


@group.command()
def revoke(key_id: Annotated[str, typer.Argument(help="As `keys list` shows it.")]) -> None:
    """Revoke a key."""
    from taskloom_service.auth.keys import revoke_key

    _on_store(lambda store: revoke_key(store, key_id))
    emit("The key is revoked.")


def _on_store(work: "Callable[[Store], Awaitable[T]]") -> T:
    import asyncio

    from taskloom_service.db.store import open_store

    async def perform() -> T:
        async with open_store(settings()) as store:
            return await work(store)

    return asyncio.run(perform())
