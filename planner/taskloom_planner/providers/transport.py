"""Sending a finished body through the OpenAI SDK. Importing this takes about a second."""

import asyncio
import os
import ssl
import sys
from collections.abc import Awaitable, Callable
from functools import cache

import aiohttp
import httpx2
import openai
from pydantic_core import from_json

from taskloom_planner.providers.endpoints import Endpoint, provider_at
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.llm import LLM

MAX_CONNECTIONS = 10_000
CONNECT_TIMEOUT_S = 30

Send = Callable[[bytes], Awaitable[httpx2.Response]]
"""Returns once the headers have come, whatever the status. The caller closes the response."""

_LOOPBACK = ("all://localhost", "all://127.0.0.1", "all://[::1]")
_STALE_CONNECTIONS = 3
_PATH = "/chat/completions"
_NO_READ_TIMEOUT = httpx2.Timeout(None, connect=CONNECT_TIMEOUT_S)


class Transport:
    """Connections to all endpoints, pooled by host. They belong to the loop that first sends."""

    def __init__(self) -> None:
        self._made: dict[Callable[[], object], openai.AsyncOpenAI] = {}
        try:
            self._http = openai.DefaultAioHttpClient(
                limits=httpx2.Limits(max_connections=MAX_CONNECTIONS, keepalive_expiry=30),
                follow_redirects=False,
                verify=_certificates(os.getenv("SSL_CERT_FILE"), os.getenv("SSL_CERT_DIR")),
                # A proxy from the environment cannot reach a model on this machine.
                mounts=dict.fromkeys(_LOOPBACK),
            )
        except (ValueError, OSError, httpx2.InvalidURL) as error:
            raise ProviderError(
                "missing_configuration",
                f"The network settings are unusable ({type(error).__name__}). "
                "Check HTTPS_PROXY, HTTP_PROXY, ALL_PROXY, NO_PROXY and SSL_CERT_FILE.",
            ) from None

    def to(self, endpoint: Endpoint) -> Send:
        """The SDK's `post` builds URL and headers anew for each call, which doubles its cost."""
        base = httpx2.URL(endpoint.url)
        url = base.copy_with(path=base.path.rstrip("/").removesuffix(_PATH) + _PATH)
        headers = httpx2.Headers(self._headers(endpoint))
        # Past the client's layers for cookies, redirects and hooks, none of which is wanted here.
        wire = self._http._transport_for_url(url)
        extensions = {"timeout": {"connect": CONNECT_TIMEOUT_S}}

        async def send(body: bytes) -> httpx2.Response:
            # As a read stream, the body leaves Host and Content-Length to aiohttp, which is faster.
            request = httpx2.Request(
                "POST", url, headers=headers, stream=httpx2.ByteStream(body), extensions=extensions
            )
            request.read()
            response = await _deliver(wire, request)
            # It promises to keep a connection alive, and closes it after a stream.
            if response.headers.get("server") == "llama.cpp":
                headers["connection"] = "close"
            return response

        return send

    def through_client(self, llm: LLM) -> tuple[Endpoint, Send]:
        """A user's client takes the SDK's whole path, so that its hooks and credentials apply."""
        client: openai.AsyncOpenAI = self._make(llm.client) if callable(llm.client) else llm.client

        async def send(body: bytes) -> httpx2.Response:
            try:
                # Not as bytes: the Azure client reads the deployment's name from the body.
                return await client.post(
                    _PATH,
                    body=from_json(body),
                    cast_to=httpx2.Response,
                    options={"max_retries": 0, "timeout": _NO_READ_TIMEOUT},
                    stream=True,
                    stream_cls=openai.AsyncStream[object],
                )  # type: ignore[return-value]
            except openai.APIStatusError as refusal:
                return refusal.response

        url = str(client.base_url)
        source = "the key of LLM(client=...)"
        return Endpoint(url, llm.model, provider_at(url), client.api_key or "", source), send

    async def aclose(self) -> None:
        for client in self._made.values():
            await client.close()
        await self._http.aclose()

    def _headers(self, endpoint: Endpoint) -> dict[str, str]:
        headers = {
            "content-type": "application/json",
            "accept-encoding": "identity",
            "user-agent": f"taskloom OpenAI/Python {openai.__version__}",
        }
        if endpoint.key:
            headers["authorization"] = f"Bearer {endpoint.key}"
        if endpoint.provider == "azure":
            headers["api-key"] = endpoint.key
        if endpoint.provider == "openai" or endpoint.key_source == "OPENAI_API_KEY":
            # Organisation, project and custom headers from the environment go with that key only.
            sdk = openai.AsyncOpenAI(
                base_url=endpoint.url, api_key=endpoint.key or "none", http_client=self._http
            )
            for name, value in sdk.default_headers.items():
                if isinstance(value, str) and not name.lower().startswith(("x-stainless", "auth")):
                    headers.setdefault(name.lower(), value)
        return headers

    def _make(self, factory: Callable[[], object]) -> openai.AsyncOpenAI:
        if factory not in self._made:
            try:
                client = factory()
            except Exception as error:
                message = f"The function in LLM(client=...) failed: {error}. Correct it."
                raise ProviderError("missing_configuration", message) from error
            if not isinstance(client, openai.AsyncOpenAI):
                raise ProviderError(
                    "missing_configuration",
                    f"The function in LLM(client=...) returned {type(client).__name__}. "
                    "Return an AsyncOpenAI or an AsyncAzureOpenAI.",
                )
            self._made[factory] = client
        return self._made[factory]


@cache
def _certificates(*_sources: str | None) -> ssl.SSLContext:
    """Loaded once for each setting of the environment, and not for each host and proxy."""
    return httpx2.create_ssl_context()


async def _deliver(wire: httpx2.AsyncBaseTransport, request: httpx2.Request) -> httpx2.Response:
    """A pooled connection may have closed just now. A body that never left is sent again."""
    if sys.version_info >= (3, 12):
        # From this Python, aiohttp writes at once. Let the loop first see which connections closed.
        await asyncio.sleep(0)
    for _ in range(_STALE_CONNECTIONS):
        try:
            return await wire.handle_async_request(request)
        except httpx2.TransportError as error:
            cause = error.__cause__ and error.__cause__.__cause__
            if not isinstance(cause, aiohttp.ClientConnectionResetError):
                raise
    return await wire.handle_async_request(request)
