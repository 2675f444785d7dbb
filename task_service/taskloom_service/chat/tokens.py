"""Tokens for end users. A token is its own terms, encrypted, so none is stored."""

import time
from dataclasses import dataclass, replace

from cryptography.fernet import InvalidToken
from pydantic import BaseModel

from taskloom_contract.access import NewToken, Token
from taskloom_contract.errors import InvalidRequest, TooLarge, Unauthorized
from taskloom_service.auth.callers import END_USER, Caller
from taskloom_service.reads.views import moment
from taskloom_service.service import Service

PREFIX = "tlu_"
MAX_CHARS = 6000
"""Proxies refuse a longer header."""

_PURPOSE = "chat tokens"


class _Sealed(BaseModel):
    terms: NewToken
    key_id: str | None
    expires_at: float


@dataclass(frozen=True)
class EndUser:
    caller: Caller
    """With the tenant and the scopes of the key that made the token."""
    terms: NewToken


def issue(service: Service, caller: Caller, new: NewToken) -> Token:
    if not service.vault.has_key:
        raise InvalidRequest(
            "A token is encrypted, and there is no key for that. Set TASKLOOM_SECRET_KEY.",
            code="no_secret_key",
        )
    for name in new.agents:
        service.catalog.agent(name)
    sealed = _Sealed(terms=new, key_id=caller.key_id, expires_at=time.time() + new.ttl_s)
    data = sealed.model_dump_json(exclude_defaults=True).encode()
    token = PREFIX + service.vault.cipher_for(_PURPOSE).encrypt(data).decode()
    if len(token) > MAX_CHARS:
        raise TooLarge(f"The token would be over {MAX_CHARS:,} characters. Give it less context.")
    return Token(token=token, expires_at=moment(sealed.expires_at))


async def identify(service: Service, token: str | None) -> EndUser:
    """A token ends with its time, or with the key that made it."""
    # Without a secret the vault's keys are public, and anyone could make a token with them.
    if not (token and token.startswith(PREFIX) and service.vault.has_key):
        raise Unauthorized(
            "The chat takes an end user's token, and no API key. Get one with `POST /v1/tokens`, "
            "and send `Authorization: Bearer TOKEN`."
        )
    try:
        data = service.vault.cipher_for(_PURPOSE).decrypt(token.removeprefix(PREFIX).encode())
    except InvalidToken:
        raise Unauthorized("The token is not valid. Get a new one.") from None
    sealed = _Sealed.model_validate_json(data)
    if time.time() >= sealed.expires_at:
        raise Unauthorized("The token has expired. Get a new one.", code="token_expired")
    if sealed.key_id is None:
        maker = await service.keyring.identify(None, local=True)
    elif (holder := await service.keyring.holder_of_id(sealed.key_id)) is None:
        raise Unauthorized("The key that made the token has been revoked. Get a new token.")
    else:
        maker = holder
    actor, roles = END_USER + sealed.terms.user_id, frozenset({"submitter"})
    return EndUser(replace(maker, actor=actor, via=maker.actor, roles=roles), sealed.terms)
