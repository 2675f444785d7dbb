"""Sending one request to one model. The caller handles retries, fallbacks and budgets."""

import asyncio
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import structlog

from taskloom_planner import spans
from taskloom_planner.providers.chat import schema_tools
from taskloom_planner.providers.chat.body import write_body
from taskloom_planner.providers.chat.dialect import Dialect
from taskloom_planner.providers.chat.request import ChatRequest, Route
from taskloom_planner.providers.endpoints import Endpoint, locate
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.exchange import Channel, Completion, ModelRequest, OnChunk
from taskloom_planner.providers.failures import failure, refusal
from taskloom_planner.providers.llm import LLM
from taskloom_planner.providers.prices import PriceList

if TYPE_CHECKING:
    from taskloom_planner.providers.sdk_clients import SdkClients
    from taskloom_planner.providers.transport import Transport

__all__ = ["Completion", "ModelClient", "ModelRequest"]

log = structlog.get_logger(__name__)


class ModelClient:
    """Shared by one event loop's tasks. `base_url` redirects all models, and sends no real key."""

    def __init__(self, *, base_url: str | None = None) -> None:
        self._base_url = base_url
        self._transport: Transport | None = None
        self._sdk_clients: SdkClients | None = None
        self._routes: dict[Hashable, Route] = {}

    async def complete(
        self, llm: LLM, request: ModelRequest, on_chunk: OnChunk | None = None
    ) -> Completion:
        """Raises `ProviderError` unless the reply is whole and has text or tool calls.

        `on_chunk` gets the text as it arrives, if `llm.stream` is set. Cancelling closes the
        connection, which makes the provider stop.
        """
        route = self._route(llm)
        at = route.endpoint
        with spans.chat(at.provider, at.model, at.url, llm.max_output_tokens) as span:
            completion = await self._complete(route, llm, request, on_chunk)
            spans.note_usage(span, completion.usage)
            return completion

    async def _complete(
        self, route: Route, llm: LLM, request: ModelRequest, on_chunk: OnChunk | None
    ) -> Completion:
        on_chunk = on_chunk if llm.stream else None
        if llm.tool_mode == "native":
            completion = await _ask(route, llm, request, on_chunk)
        else:
            completion = await _ask_by_schema(route, llm, request, on_chunk)
        if not (completion.message.tool_calls or completion.message.content.strip()):
            what = "replied with neither an answer nor a tool call"
            raise failure(route.endpoint, "empty", what, usage=completion.usage)
        return completion

    def warm_up(self, llms: Iterable[LLM]) -> None:
        """Do the slow imports and look-ups now, so that they do not block the event loop later."""
        for llm in llms:
            # A misconfigured model fails its own tasks later, and must not stop other agents.
            with suppress(ProviderError):
                if llm.client is None or self._base_url:
                    self._route(llm)
                else:
                    # Call the user's client factory later, on the loop that its client binds to.
                    PriceList(Endpoint("", llm.model))
                    self._users_clients()
            self.warm_up(llm.fallbacks)

    async def aclose(self) -> None:
        transport, sdk_clients = self._transport, self._sdk_clients
        self._transport, self._sdk_clients, self._routes = None, None, {}
        if sdk_clients:
            await sdk_clients.aclose()
        if transport:
            await transport.aclose()

    def _route(self, llm: LLM) -> Route:
        key = llm.model, llm.base_url, llm.api_key, llm.client
        if (route := self._routes.get(key)) is None:
            if llm.client is not None and not self._base_url:
                endpoint, connection = self._users_clients().connect(llm)
            else:
                given = self._base_url
                endpoint = Endpoint(given, llm.model, key="unused") if given else locate(llm)
                connection = self._connections().to(endpoint)
            route = Route(endpoint, connection, Dialect.of(endpoint), PriceList(endpoint))
            self._routes[key] = route
        return route

    def _connections(self) -> "Transport":
        if self._transport is None:
            from taskloom_planner.providers.transport import Transport

            self._transport = Transport()
        return self._transport

    def _users_clients(self) -> "SdkClients":
        if self._sdk_clients is None:
            from taskloom_planner.providers.sdk_clients import SdkClients

            self._sdk_clients = SdkClients()
        return self._sdk_clients


async def _ask(
    route: Route,
    llm: LLM,
    request: ModelRequest,
    on_chunk: OnChunk | None,
    *,
    explained: bool = False,
) -> Completion:
    """Send the request. If the model refuses an optional field, send it again without."""
    deadline = asyncio.get_running_loop().time() + llm.timeout_s
    dialect = route.dialect
    while True:
        body = write_body(llm, route.endpoint.model, dialect, request, explained=explained)
        outcome = await ChatRequest(route, llm, request, body, on_chunk).run(deadline)
        if isinstance(outcome, Completion):
            break
        if not (unsupported := dialect.unsupported_fields(outcome.error_body, body.fields)):
            raise refusal(route.endpoint, outcome.error_body, outcome.headers)
        dialect = dialect.without(unsupported)
    # Remember the refused fields only after a success, so that a misread error does not change the
    # requests of other tasks.
    if learnt := dialect.refused - route.dialect.refused:
        route.dialect = route.dialect.without(learnt)
        log.warning("model.fields_left_out", model=route.endpoint.model, fields=sorted(learnt))
    return outcome


async def _ask_by_schema(
    route: Route, llm: LLM, request: ModelRequest, on_chunk: OnChunk | None
) -> Completion:
    rewritten = schema_tools.rewrite(request)
    if not request.tools:
        return await _ask(route, llm, rewritten, on_chunk)

    def reasoning_only(channel: Channel, text: str) -> None:
        if on_chunk and channel == "reasoning":
            on_chunk(channel, text)

    completion = await _ask(route, llm, rewritten, reasoning_only, explained=True)
    message = completion.message
    if not message.tool_calls:
        message = schema_tools.interpret(message, request)
    if on_chunk and message.content:
        on_chunk("answer", message.content)
    return replace(completion, message=message)
