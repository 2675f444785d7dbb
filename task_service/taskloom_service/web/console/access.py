"""Who is at the console, and whether a form was sent from one of its own pages."""

import secrets
from urllib.parse import urlsplit

from cryptography.fernet import InvalidToken
from fastapi import Request
from pydantic import SecretStr

from taskloom_contract.errors import Forbidden, Unauthorized
from taskloom_service.auth.callers import Caller
from taskloom_service.auth.vault import Vault
from taskloom_service.service import Service
from taskloom_service.web.middleware import bearer, is_local

COOKIE = "taskloom_console"
LIFETIME_S = 12 * 3600

_END = "INSERT INTO ended_passes (id, expires_at) VALUES ($1, now_s() + $2) ON CONFLICT DO NOTHING"


class Passes:
    """A pass is a key's id, sealed. It opens the console only, and only while the key stands."""

    def __init__(self, service: Service) -> None:
        self._service = service
        # Without a secret the vault's keys are public, and anyone could seal a pass with them.
        vault = service.vault if service.vault.has_key else Vault(SecretStr(secrets.token_hex(32)))
        self._seal = vault.cipher_for("console")

    async def issue(self, key: str) -> str:
        holder = await self._service.keyring.identify(key, local=False)
        content = f"{holder.key_id} {secrets.token_hex(12)}"
        return self._seal.encrypt(content.encode()).decode().rstrip("=")

    async def end(self, request: Request) -> None:
        """A copy of the cookie stops working too."""
        if content := self._content(request):
            async with self._service.store.db.transaction() as tx:
                await tx.execute(_END, content, 2.0 * LIFETIME_S)

    async def identify(self, request: Request) -> Caller:
        key = bearer(request.headers)
        if key is None and (content := self._content(request)):
            return await self._holder(content)
        local = is_local(request.scope, request.headers)
        return await self._service.keyring.identify(key, local=local)

    def _content(self, request: Request) -> str | None:
        sealed = request.cookies.get(COOKIE, "")
        padded = sealed + "=" * (-len(sealed) % 4)
        try:
            return self._seal.decrypt(padded.encode(), ttl=LIFETIME_S).decode()
        except InvalidToken:
            return None

    async def _holder(self, content: str) -> Caller:
        if await self._service.store.db.fetch("SELECT 1 FROM ended_passes WHERE id = $1", content):
            raise Unauthorized("You have signed out.")
        if holder := await self._service.keyring.holder_of_id(content.partition(" ")[0]):
            return holder
        raise Unauthorized("The key that you signed in with has been revoked.")


def identity_of(caller: Caller) -> str:
    return caller.key_id or "none"


def refuse_if_another(caller: Caller, page_is_for: str | None) -> None:
    """All tabs share the cookie, so a page may have been made for an earlier sign-in."""
    if page_is_for not in (None, identity_of(caller)):
        raise Forbidden(
            "Another tab has signed in with another key, so this page does nothing more. Reload "
            "it to go on with that key.",
            code="signed_in_again",
        )


def refuse_foreign(request: Request) -> None:
    """SameSite is not enough: another port or subdomain counts as the same site."""
    if site := request.headers.get("sec-fetch-site"):
        own = site == "same-origin"
    else:
        # Browsers send that header only over HTTPS and to loopback.
        try:
            own = urlsplit(request.headers.get("origin", "")).netloc == request.headers.get("host")
        except ValueError:
            own = False
    if not own:
        raise Forbidden(
            "This form was not sent from the console, so nothing was done. Open the console and "
            "send it from there. A proxy in between must pass on the Host header.",
            code="cross_site",
        )
