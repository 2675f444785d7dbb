"""Taskloom's own connections to models, on aiohttp. An SDK's layers would triple a call's CPU."""

import asyncio
import io
import os
import ssl
import sys
from collections.abc import AsyncIterator, Mapping
from functools import partial
from http.cookiejar import CookieJar, DefaultCookiePolicy

import aiohttp
import httpx2
from yarl import URL

from taskloom_contract.certificates import trusted_certificates
from taskloom_contract.errors import ConfigError
from taskloom_contract.proxies import proxy_for
from taskloom_planner.providers.connection import Connection, Response, Upload
from taskloom_planner.providers.endpoints import Endpoint
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.pool import Pool, SilenceWatch

MAX_CONNECTIONS = 10_000
CONNECT_TIMEOUT_S = 30

_STALE_CONNECTIONS = 3
_CHAT_PATH = "/chat/completions"


class Transport:
    """Connections to all endpoints, pooled by host. They belong to the loop that first sends."""

    def __init__(self) -> None:
        self._pool: Pool | None = None
        self._session: aiohttp.ClientSession | None = None
        self._tunnels: dict[str, httpx2.AsyncClient] = {}

    def to(self, endpoint: Endpoint) -> Connection:
        try:
            return _DirectConnection(self, endpoint)
        except ConfigError as error:
            raise ProviderError("missing_configuration", error.message) from None
        except (ValueError, OSError) as error:
            raise ProviderError(
                "missing_configuration",
                f"The network settings are unusable ({type(error).__name__}). "
                "Check HTTPS_PROXY, HTTP_PROXY, ALL_PROXY, NO_PROXY and SSL_CERT_FILE.",
            ) from None

    @property
    def pool(self) -> Pool:
        if self._pool is None:
            self._pool = Pool(MAX_CONNECTIONS)
        return self._pool

    @property
    def session(self) -> aiohttp.ClientSession:
        if self._session is None:
            self._session = aiohttp.ClientSession(
                connector=self.pool,
                timeout=aiohttp.ClientTimeout(sock_connect=CONNECT_TIMEOUT_S),
                cookie_jar=aiohttp.DummyCookieJar(),
            )
        return self._session

    def tunnel(self, proxy: str) -> httpx2.AsyncClient:
        """Through a SOCKS proxy, which aiohttp cannot use."""
        if proxy not in self._tunnels:
            self._tunnels[proxy] = httpx2.AsyncClient(
                proxy=proxy,
                trust_env=False,
                verify=trusted_certificates(),
                timeout=httpx2.Timeout(None, connect=CONNECT_TIMEOUT_S),
                limits=httpx2.Limits(max_connections=MAX_CONNECTIONS),
                cookies=CookieJar(DefaultCookiePolicy(allowed_domains=())),
            )
        return self._tunnels[proxy]

    async def aclose(self) -> None:
        for tunnel in self._tunnels.values():
            await tunnel.aclose()
        if self._session is not None:
            await self._session.close()


class _DirectConnection:
    def __init__(self, transport: Transport, endpoint: Endpoint) -> None:
        self._transport = transport
        self._base = URL(endpoint.url)
        self._headers = _headers(endpoint)
        self._anthropic_headers = _for_anthropic(self._headers, endpoint)
        self._proxy = URL(proxy) if (proxy := proxy_for(endpoint.url)) else None
        self._tls: ssl.SSLContext | bool = True
        if "https" in (self._base.scheme, self._proxy and self._proxy.scheme):
            self._tls = trusted_certificates()
        self._last = "", self._base
        self._watch = SilenceWatch(self._base)

    async def request(
        self,
        method: str,
        path: str,
        body: bytes | Upload | None = None,
        *,
        deadline: float | None = None,
    ) -> Response:
        url = self._url(path)
        headers = self._anthropic_headers if path.startswith("/messages") else self._headers
        if isinstance(body, Upload):
            headers = {name: value for name, value in headers.items() if name != "content-type"}
        if self._proxy and self._proxy.scheme.startswith("socks"):
            tunnel = self._transport.tunnel(str(self._proxy))
            return await _through(tunnel, method, str(url), headers, body)
        send = partial(self._send, method, url, headers, body)
        if deadline is None:
            response = await send()
        else:
            response = await self._watch.send(self._transport.pool, send, deadline)
        # It promises to keep a connection alive, and closes it after a stream.
        if response.headers.get("server") == "llama.cpp":
            self._headers["connection"] = self._anthropic_headers["connection"] = "close"
        return _DirectResponse(response)

    async def _send(
        self, method: str, url: URL, headers: Mapping[str, str], body: bytes | Upload | None
    ) -> aiohttp.ClientResponse:
        if sys.version_info >= (3, 12):
            # From this Python, aiohttp writes at once. Let the loop see which connections closed.
            await asyncio.sleep(0)
        tries_left = _STALE_CONNECTIONS
        while True:
            try:
                return await self._transport.session.request(
                    method,
                    url,
                    data=_form(body) if isinstance(body, Upload) else body,
                    headers=headers,
                    allow_redirects=False,
                    proxy=self._proxy,
                    ssl=self._tls,
                )
            except aiohttp.ClientError as error:
                # A pooled connection may have closed just now. A body that never left goes again.
                never_left = isinstance(error.__cause__, aiohttp.ClientConnectionResetError)
                if not (never_left and tries_left):
                    raise
                tries_left -= 1

    def _url(self, path: str) -> URL:
        if path != self._last[0]:
            base, more = self._base, URL(path)
            start = base.path.rstrip("/").removesuffix(_CHAT_PATH)
            url = base.with_path(start + more.path).with_query({**base.query, **more.query})
            self._last = path, url
        return self._last[1]


class _DirectResponse:
    def __init__(self, response: aiohttp.ClientResponse) -> None:
        self._response = response
        self.status = response.status
        self.headers: Mapping[str, str] = response.headers
        self.read = response.content.readany

    @property
    def has_arrived(self) -> bool:
        return self._response.content.is_eof()

    async def aclose(self) -> None:
        self._response.release()


class HttpxResponse:
    has_arrived = False

    def __init__(self, response: httpx2.Response, pieces: AsyncIterator[bytes]) -> None:
        self._pieces = pieces
        self.status = response.status_code
        self.headers: Mapping[str, str] = response.headers
        self.aclose = response.aclose

    async def read(self) -> bytes:
        return await anext(self._pieces, b"")


async def _through(
    tunnel: httpx2.AsyncClient,
    method: str,
    url: str,
    headers: Mapping[str, str],
    body: bytes | Upload | None,
) -> HttpxResponse:
    if isinstance(body, Upload):
        files = {"file": (body.name, body.content)}
        request = tunnel.build_request(method, url, headers=headers, data=body.fields, files=files)
    else:
        request = tunnel.build_request(method, url, headers=headers, content=body)
    response = await tunnel.send(request, stream=True)
    return HttpxResponse(response, response.aiter_bytes())


def _form(upload: Upload) -> aiohttp.FormData:
    form = aiohttp.FormData(upload.fields, quote_fields=False)
    form.add_field("file", io.BytesIO(upload.content), filename=upload.name)
    return form


def _headers(endpoint: Endpoint) -> dict[str, str]:
    headers = {
        "content-type": "application/json",
        "accept-encoding": "identity",
        "user-agent": "taskloom",
    }
    if endpoint.key:
        headers["authorization"] = f"Bearer {endpoint.key}"
    if endpoint.provider == "azure":
        headers["api-key"] = endpoint.key
    # These variables of OpenAI's SDK go with that key only.
    if endpoint.provider == "openai" or endpoint.key_source == "OPENAI_API_KEY":
        given = [line.partition(":")[::2] for line in _variable("CUSTOM_HEADERS").splitlines()]
        given.append(("openai-organization", _variable("ORG_ID")))
        given.append(("openai-project", _variable("PROJECT_ID")))
        for name, value in given:
            if name.strip() and value.strip():
                headers.setdefault(name.strip().lower(), value.strip())
    return headers


def _for_anthropic(headers: dict[str, str], endpoint: Endpoint) -> dict[str, str]:
    """Some gateways read only `authorization`, so they get the key in both forms."""
    headers = headers | {"anthropic-version": "2023-06-01"}
    if endpoint.key:
        headers["x-api-key"] = endpoint.key
    if endpoint.provider == "anthropic":
        headers.pop("authorization", None)
    return headers


def _variable(name: str) -> str:
    return os.environ.get(f"OPENAI_{name}", "")
