"""A user's own SDK client as a connection, so that its hooks and credentials apply."""

from collections.abc import Callable, Mapping
from typing import Any

import httpx2
from pydantic_core import from_json

from taskloom_planner.providers.connection import JSON, Connection
from taskloom_planner.providers.endpoints import Endpoint, provider_at
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.llm import LLM, is_async_client
from taskloom_planner.providers.transport import CONNECT_TIMEOUT_S

_NO_READ_TIMEOUT = httpx2.Timeout(None, connect=CONNECT_TIMEOUT_S)


class SdkClients:
    """Owns the clients that it has made from a user's functions."""

    def __init__(self) -> None:
        self._made: dict[Callable[[], object], Any] = {}

    def connect(self, llm: LLM) -> tuple[Endpoint, Connection]:
        client = self._make(llm.client) if callable(llm.client) else llm.client
        url, source = str(client.base_url), "the key of LLM(client=...)"
        endpoint = Endpoint(url, llm.model, provider_at(url), client.api_key or "", source)
        return endpoint, _OpenAIConnection(client)

    async def aclose(self) -> None:
        for client in self._made.values():
            await client.close()

    def _make(self, factory: Callable[[], object]) -> Any:
        if factory not in self._made:
            try:
                client = factory()
            except Exception as error:
                message = f"The function in LLM(client=...) failed: {error}. Correct it."
                raise ProviderError("missing_configuration", message) from error
            if not is_async_client(client):
                raise ProviderError(
                    "missing_configuration",
                    f"The function in LLM(client=...) returned {type(client).__name__}. "
                    "Return an AsyncOpenAI or an AsyncAzureOpenAI.",
                )
            self._made[factory] = client
        return self._made[factory]


class _OpenAIConnection:
    def __init__(self, client: Any) -> None:
        self._client = client

    async def request(
        self, method: str, path: str, body: bytes | None = None, content_type: str = JSON
    ) -> "_SdkResponse":
        import openai

        try:
            # Not as bytes: the Azure client reads the deployment's name from the body.
            response = await self._client.post(
                path,
                body=from_json(body or b"{}"),
                cast_to=httpx2.Response,
                options={"max_retries": 0, "timeout": _NO_READ_TIMEOUT},
                stream=True,
                stream_cls=openai.AsyncStream[object],
            )
        except openai.APIStatusError as refusal:
            response = refusal.response
        return _SdkResponse(response)


class _SdkResponse:
    has_arrived = False

    def __init__(self, response: httpx2.Response) -> None:
        self._pieces = response.aiter_bytes()
        self.status = response.status_code
        self.headers: Mapping[str, str] = response.headers
        self.aclose = response.aclose

    async def read(self) -> bytes:
        return await anext(self._pieces, b"")
