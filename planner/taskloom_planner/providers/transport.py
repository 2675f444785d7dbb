"""Taskloom's own connections to models, on aiohttp. An SDK's layers would triple a call's CPU."""

import asyncio
import io
import os
import ssl
import sys
import urllib.request
from collections.abc import Mapping
from functools import cache

import aiohttp
import httpx2
from yarl import URL

from taskloom_planner.providers.connection import Connection, Upload
from taskloom_planner.providers.endpoints import Endpoint
from taskloom_planner.providers.errors import ProviderError

MAX_CONNECTIONS = 10_000
CONNECT_TIMEOUT_S = 30

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_STALE_CONNECTIONS = 3
_CHAT_PATH = "/chat/completions"


class Transport:
    """Connections to all endpoints, pooled by host. They belong to the loop that first sends."""

    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None

    def to(self, endpoint: Endpoint) -> Connection:
        try:
            return _DirectConnection(self, endpoint)
        except (ValueError, OSError) as error:
            raise ProviderError(
                "missing_configuration",
                f"The network settings are unusable ({type(error).__name__}). "
                "Check HTTPS_PROXY, HTTP_PROXY, ALL_PROXY, NO_PROXY and SSL_CERT_FILE.",
            ) from None

    @property
    def session(self) -> aiohttp.ClientSession:
        if self._session is None:
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=MAX_CONNECTIONS, keepalive_timeout=30),
                timeout=aiohttp.ClientTimeout(sock_connect=CONNECT_TIMEOUT_S),
                cookie_jar=aiohttp.DummyCookieJar(),
            )
        return self._session

    async def aclose(self) -> None:
        if self._session is not None:
            await self._session.close()


class _DirectConnection:
    def __init__(self, transport: Transport, endpoint: Endpoint) -> None:
        self._transport = transport
        self._base = URL(endpoint.url)
        self._headers = _headers(endpoint)
        self._anthropic_headers = _for_anthropic(self._headers, endpoint)
        self._proxy = _proxy_for(self._base)
        self._tls: ssl.SSLContext | bool = True
        if "https" in (self._base.scheme, self._proxy and self._proxy.scheme):
            self._tls = _certificates(os.getenv("SSL_CERT_FILE"), os.getenv("SSL_CERT_DIR"))
        self._last = "", self._base

    async def request(
        self, method: str, path: str, body: bytes | Upload | None = None
    ) -> "_DirectResponse":
        url = self._url(path)
        headers = self._anthropic_headers if path.startswith("/messages") else self._headers
        if isinstance(body, Upload):
            headers = {name: value for name, value in headers.items() if name != "content-type"}
        if sys.version_info >= (3, 12):
            # From this Python, aiohttp writes at once. Let the loop see which connections closed.
            await asyncio.sleep(0)
        tries_left = _STALE_CONNECTIONS
        while True:
            try:
                response = await self._transport.session.request(
                    method,
                    url,
                    data=_form(body) if isinstance(body, Upload) else body,
                    headers=headers,
                    allow_redirects=False,
                    proxy=self._proxy,
                    ssl=self._tls,
                )
                break
            except aiohttp.ClientError as error:
                # A pooled connection may have closed just now. A body that never left goes again.
                never_left = isinstance(error.__cause__, aiohttp.ClientConnectionResetError)
                if not (never_left and tries_left):
                    raise
                tries_left -= 1
        # It promises to keep a connection alive, and closes it after a stream.
        if response.headers.get("server") == "llama.cpp":
            self._headers["connection"] = self._anthropic_headers["connection"] = "close"
        return _DirectResponse(response)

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


def _proxy_for(url: URL) -> URL | None:
    """A proxy from the environment cannot reach a model on this machine."""
    if url.host in _LOOPBACK or urllib.request.proxy_bypass(f"{url.host}:{url.port}"):
        return None
    proxies = urllib.request.getproxies()
    if not (given := proxies.get(url.scheme) or proxies.get("all")):
        return None
    proxy = URL(given if "://" in given else f"http://{given}")
    if proxy.scheme not in ("http", "https") or not proxy.host:
        raise ValueError("no HTTP proxy")
    return proxy


@cache
def _certificates(*_sources: str | None) -> ssl.SSLContext:
    """Loaded once for each setting of the environment, and not for each host."""
    return httpx2.create_ssl_context()
