"""A user's own SDK client as a connection, so that its hooks and credentials apply."""

import importlib
from collections.abc import AsyncIterator, Callable
from typing import Any

import httpx2
from pydantic_core import from_json, to_json

from taskloom_planner.providers.connection import Connection, Upload
from taskloom_planner.providers.endpoints import Endpoint, check_api, provider_at
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.llm import LLM, SDK_CLIENTS, cloud_of, sdk_of
from taskloom_planner.providers.transport import CONNECT_TIMEOUT_S, HttpxResponse

_ABOUT_THE_SDK = ("x-stainless", "user-agent", "anthropic-version")
_NO_READ_TIMEOUT = httpx2.Timeout(None, connect=CONNECT_TIMEOUT_S)


class SdkClients:
    """Owns the clients that it has made from a user's functions."""

    def __init__(self) -> None:
        self._made: dict[Callable[[], object], Any] = {}

    def connect(self, llm: LLM) -> tuple[Endpoint, Connection]:
        client = self._make(llm.client) if callable(llm.client) else llm.client
        is_anthropic = sdk_of(client) == "anthropic"
        check_api(llm, client)
        url, key = str(client.base_url), getattr(client, "api_key", None)
        endpoint = Endpoint(
            url,
            llm.model,
            (is_anthropic and cloud_of(client)) or provider_at(url),
            key if isinstance(key, str) else "",
            "the credentials of LLM(client=...)",
            "messages" if is_anthropic else None,
            _other_credentials(client),
        )
        return endpoint, _SdkConnection(client, is_anthropic=is_anthropic)

    async def aclose(self) -> None:
        for client in self._made.values():
            await client.close()

    def _make(self, factory: Callable[[], object]) -> Any:
        if factory not in self._made:
            try:
                client = factory()
            except Exception as error:
                cause = f"{type(error).__name__}: {error}".rstrip(".")
                message = f"The function in LLM(client=...) raised {cause}. Correct it."
                raise ProviderError("missing_configuration", message) from error
            if not sdk_of(client):
                raise ProviderError(
                    "missing_configuration",
                    f"The function in LLM(client=...) returned {type(client).__name__}. "
                    f"Return {SDK_CLIENTS}.",
                )
            self._made[factory] = client
        return self._made[factory]


def _other_credentials(client: Any) -> str:
    sent = {**client.default_query, **client.default_headers, **client.auth_headers}
    own = {
        name: value
        for name, value in sent.items()
        if isinstance(value, str) and not name.lower().startswith(_ABOUT_THE_SDK)
    }
    return repr(sorted(own.items()))


class _SdkConnection:
    """Both SDKs have the same methods for a request that has no typed form."""

    def __init__(self, client: Any, *, is_anthropic: bool) -> None:
        self._client = client
        self._sdk = importlib.import_module("anthropic" if is_anthropic else "openai")
        self._prefix = "/v1" if is_anthropic else ""

    async def request(
        self,
        method: str,
        path: str,
        body: bytes | Upload | None = None,
        *,
        deadline: float | None = None,
    ) -> HttpxResponse:
        try:
            # Not as bytes: the clients for Azure, Bedrock and Vertex read the model from the body.
            fields = from_json(body) if isinstance(body, bytes) else None
            if path == "/messages" and fields and fields.get("stream"):
                return await self._stream_messages(fields)
            response = await self._send(method, self._prefix + path, fields, body)
        except self._sdk.APIStatusError as refusal:
            response = refusal.response
        return HttpxResponse(response, response.aiter_bytes())

    async def _send(
        self, method: str, path: str, fields: object, body: bytes | Upload | None
    ) -> httpx2.Response:
        options: dict[str, object] = {"max_retries": 0, "timeout": _NO_READ_TIMEOUT}
        given: dict[str, object] = {"cast_to": httpx2.Response, "options": options}
        if method != "DELETE":
            given |= {"stream": True, "stream_cls": self._sdk.AsyncStream[object]}
        if fields is not None:
            given["body"] = fields
        elif isinstance(body, Upload):
            given |= {"body": dict(body.fields), "files": [("file", (body.name, body.content))]}
            options["headers"] = {"Content-Type": "multipart/form-data"}
        response: httpx2.Response = await getattr(self._client, method.lower())(path, **given)
        return response

    async def _stream_messages(self, fields: dict[str, Any]) -> HttpxResponse:
        """Through the SDK's own decoder, since Bedrock does not send server-sent events."""
        named = {name: fields.pop(name) for name in ("model", "max_tokens", "messages", "stream")}
        client = self._client.with_options(max_retries=0, timeout=_NO_READ_TIMEOUT)
        stream = await client.messages.create(**named, extra_body=fields)

        async def events() -> AsyncIterator[bytes]:
            try:
                async for event in stream:
                    yield b"data: %s\n\n" % to_json(event.to_dict(mode="json", warnings=False))
            except self._sdk.APIStatusError as error:
                yield b"event: error\ndata: %s\n\n" % to_json(error.body or str(error))

        return HttpxResponse(stream.response, events())
