"""`taskloom keys`. These commands work on the database, so they need no key themselves."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any, TypeVar

import typer

from taskloom.cli import options as o
from taskloom.cli.servers import settings
from taskloom.cli.terminal import emit, emit_json, emit_table, moment, remark

group = typer.Typer(name="keys", help="Create and revoke API keys.")

T = TypeVar("T")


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
    emit(_with_keys(lambda keys, store: keys.create_key(store, tenant, scope or ["*"], name)))
    remark("Keep this key; only its hash is stored. From now on the API wants a key.")


@group.command("list")
def list_keys(as_json: o.AsJson = False) -> None:
    """List keys, without their secrets."""
    found = _with_keys(lambda keys, store: keys.list_keys(store))
    if as_json:
        return emit_json(found)
    rows = ((k.id, k.tenant_id, ",".join(k.scopes), moment(k.created_at), k.name) for k in found)
    return emit_table(("id", "tenant", "scopes", "created", "name"), rows, empty="No keys.")


@group.command()
def revoke(key_id: Annotated[str, typer.Argument(help="As `keys list` shows it.")]) -> None:
    """Revoke a key."""
    _with_keys(lambda keys, store: keys.revoke_key(store, key_id))
    emit("The key is revoked.")


def _with_keys(work: Callable[[Any, Any], Awaitable[T]]) -> T:
    import asyncio

    configured = settings()
    from task_service import keys
    from task_service.store import open_store

    async def perform() -> T:
        async with open_store(configured) as store:
            return await work(keys, store)

    return asyncio.run(perform())
