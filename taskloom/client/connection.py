"""Requests to one API: what is tried again, and what a refusal becomes."""

import math
import os
import ssl
import time
import uuid
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing, suppress
from typing import Any, TypeVar
from urllib.parse import quote

import httpx2
from pydantic import BaseModel, ValidationError

from taskloom.client.uploads import Upload
from taskloom.client.wire import Wire
from taskloom_contract import errors
from taskloom_contract.access import ACTOR_HEADER
from taskloom_contract.backoff import Backoff
from taskloom_contract.certificates import trusted_certificates
from taskloom_contract.errors import ConfigError, InvalidRequest, TaskloomError, Unavailable
from taskloom_contract.proxies import proxy_for
from taskloom_contract.resources import Artifact, Event
from taskloom_contract.values import clean_text

DEFAULT_URL = "http://127.0.0.1:8000"
SILENCE_S = 30.0
"""How long a reply may take, beyond the time for which it was asked to wait."""

M = TypeVar("M", bound=BaseModel)

_REFUSALS = {
    kind.status: kind
    for kind in (
        errors.Unauthorized, errors.Forbidden, errors.NotFound, errors.Conflict, errors.TooLarge,
        errors.InvalidRequest, errors.Overloaded, errors.Unavailable,
    )
} | {408: errors.Unavailable}  # fmt: skip
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout)
_FROM_A_GATEWAY = (502, 503, 504)
_BACKOFF = Backoff(first_s=0.1, longest_s=3)


def checked(kind: type[M], /, **fields: object) -> M:
    """A request body. Fields that are `None` stay unset."""
    try:
        return kind.model_validate({k: v for k, v in fields.items() if v is not None})
    except ValidationError as error:
        raise InvalidRequest(f"The request is not valid: {errors.explain(error)}.") from None


def route(template: str, identifier: str) -> str:
    """Fill in an identifier so that it can only ever be one segment of the path."""
    if not isinstance(identifier, str) or not identifier:
        raise InvalidRequest(f"{identifier!r} is no identifier. Pass the id as a string.")
    return template.format(quote(clean_text(identifier), safe="").replace(".", "%2E"))


class Outage:
    """Paces the tries at one request, and knows when to give up."""

    def __init__(self, wire: Wire, patience_s: float, deadline: float = math.inf) -> None:
        self._wire = wire
        self._patience_s = patience_s
        self._deadline = deadline
        self._pauses = iter(_BACKOFF)
        self._since: float | None = None

    async def pause_or_raise(self, error: TaskloomError) -> None:
        now = time.monotonic()
        self._since = self._since or now
        left = min(self._since + self._patience_s, self._deadline) - now
        if left <= 0:
            raise error from None
        await self._wire.sleep(min(left, next(self._pauses)))


class Connection:
    def __init__(
        self,
        wire: Callable[..., Wire],
        url: str | None,
        api_key: str | None,
        retry_s: float,
        outage_s: float,
        actor: str | None = None,
    ) -> None:
        address = _address(url)
        self.url = _without_login(address)
        self.wire = wire(
            base_url=address,
            headers=_credentials(api_key or os.environ.get("TASKLOOM_API_KEY", ""), actor),
            timeout=httpx2.Timeout(SILENCE_S, connect=5),
            # Every wait holds a connection, so a cap would make one wait queue behind others.
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=20),
            verify=_certificates(address),
            proxy=proxy_for(self.url),
            trust_env=False,
        )
        self._retry_s = retry_s
        self._outage_s = outage_s
        self._reached = False

    async def get(self, kind: type[M], path: str, **query: object) -> M:
        given = {name: clean_text(v) if isinstance(v, str) else v for name, v in query.items()}
        params = {name: value for name, value in given.items() if value is not None}
        return self._read(kind, await self.send("GET", path, params=params))

    async def post(
        self, kind: type[M], path: str, body: BaseModel | None = None, **options: Any
    ) -> M:
        return await self.write("POST", kind, path, body, **options)

    async def write(
        self,
        method: str,
        kind: type[M],
        path: str,
        body: BaseModel | None,
        *,
        headers: Mapping[str, bytes] | None = None,
    ) -> M:
        # With a key, the API applies the request once, however often `send` repeats it.
        once = {"Idempotency-Key": uuid.uuid4().hex.encode()}
        response = await self.send(
            method,
            path,
            content=body.model_dump_json(exclude_unset=True) if body else "{}",
            headers={"Content-Type": b"application/json", **once, **(headers or {})},
        )
        return self._read(kind, response)

    async def upload(self, upload: Upload, media_type: str | None) -> Artifact:
        if media_type and not (media_type.isascii() and media_type.isprintable()):
            raise InvalidRequest("An artifact's `type` is a media type, such as text/csv.")
        headers = {"Content-Type": media_type or "application/octet-stream"}
        headers |= {} if upload.size is None else {"Content-Length": str(upload.size)}
        response = await self.send(
            "POST",
            "/v1/artifacts",
            repeatable=upload.start is not None,
            params={"name": clean_text(upload.name)[-200:]},
            content=self.wire.body(upload.chunks),
            headers=headers,
        )
        return self._read(Artifact, response)

    async def send(
        self, method: str, path: str, *, repeatable: bool = True, **options: Any
    ) -> httpx2.Response:
        """Unless it is `repeatable`, a request that may have arrived is not sent again."""
        outage = Outage(self.wire, self._retry_s)
        while True:
            try:
                response = await self.wire.send(method, path, **options)
            except httpx2.InvalidURL as error:
                raise InvalidRequest(f"The request is not valid: {error}.") from None
            except httpx2.RequestError as error:
                if not repeatable and not isinstance(error, _NEVER_SENT):
                    raise self._unknown_outcome() from None
                await outage.pause_or_raise(self._unreachable(error))
                continue
            if response.is_success:
                return response
            refusal = self._refusal(response)
            if not (repeatable and isinstance(refusal, Unavailable)):
                raise refusal
            await outage.pause_or_raise(refusal)

    async def poll(self, kind: type[M], path: str, *, at_most_s: float, deadline: float) -> M:
        """One long poll, which outlasts a restart of the API."""
        outage = self._long_outage(deadline)
        while True:
            wait = round(max(0, min(at_most_s, deadline - time.monotonic())), 3)
            timeout = httpx2.Timeout(SILENCE_S + wait, connect=5)
            try:
                response = await self.wire.send("GET", path, params={"wait": wait}, timeout=timeout)
            except httpx2.RequestError as error:
                await outage.pause_or_raise(self._unreachable(error))
                continue
            if response.is_success:
                return self._read(kind, response)
            await outage.pause_or_raise(self._transient_refusal(response))

    async def listen(self, path: str, after: int | None) -> AsyncGenerator[Event, None]:
        """Events until the API closes the stream. After a break, those that were missed."""
        outage = self._long_outage()
        while True:
            headers = {} if after is None else {"Last-Event-ID": str(after)}
            try:
                async with aclosing(self.wire.listen(path, headers=headers)) as items:
                    async for item in items:
                        if isinstance(item, httpx2.Response):
                            trouble = self._transient_refusal(item)
                            break
                        outage = self._long_outage()
                        if item:
                            event = self._read(Event, item)
                            after = after if event.id is None else event.id
                            yield event
                    else:
                        return
            except httpx2.RequestError as error:
                trouble = self._unreachable(error)
            await outage.pause_or_raise(trouble)

    def _long_outage(self, deadline: float = math.inf) -> Outage:
        # An address that has never answered is more likely wrong than restarting.
        return Outage(self.wire, self._outage_s if self._reached else self._retry_s, deadline)

    def _read(self, kind: type[M], reply: httpx2.Response | str) -> M:
        try:
            found = kind.model_validate_json(reply if isinstance(reply, str) else reply.content)
        except ValidationError:
            raise self._not_the_api("its reply is not what the API sends") from None
        self._reached = True
        return found

    def _transient_refusal(self, response: httpx2.Response) -> TaskloomError:
        """The refusal, if waiting may end it. Any other is raised."""
        refusal = self._refusal(response)
        if not isinstance(refusal, Unavailable | errors.Overloaded):
            raise refusal
        return refusal

    def _refusal(self, response: httpx2.Response) -> TaskloomError:
        status = response.status_code
        with suppress(ValueError, KeyError, TypeError):
            problem = response.json()
            kind = _REFUSALS.get(status, TaskloomError)
            return kind(str(problem["detail"]), code=str(problem["code"]))
        if status in _FROM_A_GATEWAY:
            return Unavailable(f"{self.url} answers {status}. Check that the API behind it runs.")
        if status in (413, 429, 500):
            said = f"{self.url} answers {status} {response.reason_phrase}. See its log."
            return _REFUSALS.get(status, TaskloomError)(said)
        return self._not_the_api(f"it answers {status} {response.reason_phrase}")

    def _not_the_api(self, evidence: str) -> ConfigError:
        return ConfigError(
            f"{self.url} does not look like a Taskloom API: {evidence}. Set TASKLOOM_URL to the "
            f"API's address, such as {DEFAULT_URL}.",
            code="wrong_url",
        )

    def _unreachable(self, error: httpx2.RequestError) -> Unavailable:
        return Unavailable(
            f"Cannot reach the Taskloom API at {self.url} ({str(error) or type(error).__name__}). "
            "Start it with `taskloom dev` or `taskloom api`, or set TASKLOOM_URL to its address.",
            code="api_unreachable",
        )

    def _unknown_outcome(self) -> TaskloomError:
        return TaskloomError(
            f"The connection to {self.url} broke before the reply. The request may have taken "
            "effect, so look before you repeat it.",
            code="outcome_unknown",
        )


def _certificates(address: httpx2.URL) -> ssl.SSLContext:
    """Loading them takes 30 ms or more, so plain HTTP gets a context that trusts nobody."""
    if address.scheme == "https":
        return trusted_certificates()
    return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def is_usual_url(url: str) -> bool:
    """Whether a client that is given no URL has this one."""
    with suppress(ConfigError):
        return url == _without_login(_address(None))
    return False


def _without_login(address: httpx2.URL) -> str:
    return str(address.copy_with(userinfo=b"")).rstrip("/")


def _address(url: str | None) -> httpx2.URL:
    with suppress(httpx2.InvalidURL, UnicodeError):
        address = httpx2.URL((url or os.environ.get("TASKLOOM_URL") or DEFAULT_URL).strip())
        usable_port = 0 < (address.port or 80) < 2**16
        if address.scheme in ("http", "https") and address.host and usable_port:
            return address
    raise ConfigError(
        f"The API's address must be an http or https URL, such as {DEFAULT_URL}. "
        "Correct TASKLOOM_URL, or the URL that you pass.",
        code="wrong_url",
    )


def _credentials(api_key: str, actor: str | None) -> dict[str, bytes]:
    api_key = api_key.strip()
    if not (api_key.isascii() and api_key.isprintable()):
        raise ConfigError("The API key has characters that no key has. Copy it again.")
    headers = {"Authorization": f"Bearer {api_key}".encode()} if api_key else {}
    return headers if actor is None else headers | {ACTOR_HEADER: as_header(actor, "An actor")}


def as_header(text: str, what: str) -> bytes:
    if not (0 < len(text) <= 200 and text.isprintable() and text == text.strip()):
        raise InvalidRequest(
            f"{what} has 1 to 200 printable characters, and no space at either end."
        )
    return text.encode()
