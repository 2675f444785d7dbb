"""Who is at the console, and whether a form was sent from one of its own pages."""

import base64
import secrets
from urllib.parse import urlsplit

from cryptography.fernet import Fernet, InvalidToken
from fastapi import Request

from taskloom_contract.errors import Forbidden, Unauthorized
from taskloom_service.auth.keys import Caller
from taskloom_service.service import Service
from taskloom_service.web.middleware import bearer, is_local

COOKIE = "taskloom_console"
LIFETIME_S = 12 * 3600


class Passes:
    """A pass is a key's id, sealed. It opens the console only, and only while the key stands."""

    def __init__(self, service: Service) -> None:
        self._service = service
        # Without a secret the vault's keys are public, and anyone could seal a pass with them.
        shared = service.settings.secret_key is not None
        secret = service.vault.key_for("console") if shared else secrets.token_bytes(32)
        self._seal = Fernet(base64.urlsafe_b64encode(secret))

    async def issue(self, key: str) -> str:
        await self._service.keyring.identify(key, local=False)
        _, key_id, _ = key.split("_")
        return self._seal.encrypt(key_id.encode()).decode().rstrip("=")

    async def identify(self, request: Request) -> Caller:
        key = bearer(request.headers)
        if key is None and (holder := await self._holder(request.cookies.get(COOKIE))):
            return holder
        local = is_local(request.scope, request.headers)
        return await self._service.keyring.identify(key, local=local)

    async def _holder(self, sealed: str | None) -> Caller | None:
        if not sealed:
            return None
        try:
            key_id = self._seal.decrypt(f"{sealed}==".encode(), ttl=LIFETIME_S).decode()
        except InvalidToken:
            return None
        if holder := await self._service.keyring.holder_of_id(key_id):
            return holder
        raise Unauthorized("The key that you signed in with has been revoked.")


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
