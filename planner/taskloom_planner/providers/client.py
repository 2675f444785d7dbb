"""Sending one request to one model. The caller handles retries, fallbacks and budgets."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from taskloom_contract.requests import Tier
from taskloom_planner import spans
from taskloom_planner.providers import asking
from taskloom_planner.providers.api import Call
from taskloom_planner.providers.endpoints import Endpoint, locate, stand_in
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.exchange import Completion, ModelRequest, OnChunk
from taskloom_planner.providers.llm import LLM
from taskloom_planner.providers.prices import PriceList
from taskloom_planner.providers.route import Route

if TYPE_CHECKING:
    from taskloom_planner.providers.sdk_clients import SdkClients
    from taskloom_planner.providers.transport import Transport

__all__ = ["Completion", "ModelClient", "ModelRequest"]

MAX_ROUTES = 4096
"""A fork may name any model, and a planner may give each tenant its own key."""


class ModelClient:
    """Shared by one event loop's tasks. `base_url` redirects all models, and sends no real key."""

    def __init__(self, *, base_url: str | None = None) -> None:
        self._base_url = base_url
        self._transport: Transport | None = None
        self._sdk_clients: SdkClients | None = None
        self._routes: dict[Hashable, Route] = {}

    @property
    def is_scripted(self) -> bool:
        return self._base_url is not None

    async def complete(
        self,
        llm: LLM,
        request: ModelRequest,
        on_chunk: OnChunk | None = None,
        *,
        flex: bool | None = None,
    ) -> Completion:
        """Raises `ProviderError` unless the reply is whole and has text or tool calls.

        `on_chunk` gets the text as it arrives, if `llm.stream` is set. Cancelling closes the
        connection, which makes the provider stop. `flex` overrides `llm.tier`; for the tiers that
        answer later, see `turns/queued_calls.py`.
        """
        route = self.route(llm)
        is_flex = llm.tier == "flex" if flex is None else flex
        tier: Tier = "flex" if is_flex else "standard"
        call = Call(llm, route.dialect(llm, tier), asking.as_sent(llm, request), tier)
        at = route.endpoint
        with spans.chat(at.provider, at.model, at.url, llm.max_output_tokens) as span:
            reply = await asking.ask(route, call, asking.shown_as_sent(llm, request, on_chunk))
            reply = await asking.finished(route, call, request, reply, on_chunk)
            spans.note_usage(span, reply.usage)
            return reply

    def check_tier(self, llm: LLM) -> None:
        """Raises `ProviderError` if the endpoint is known not to have the model's tier."""
        self.route(llm).tier(llm, None)

    def warm_up(self, llms: Iterable[LLM]) -> None:
        """Do the slow imports and look-ups now, so that they do not block the event loop later."""
        for llm in llms:
            # A misconfigured model fails its own tasks later, and must not stop other agents.
            with suppress(ProviderError):
                if llm.client is None or self._base_url:
                    self.route(llm)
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

    def route(self, llm: LLM) -> Route:
        key = llm.model, llm.base_url, llm.api_key, llm.client, llm.api
        if (route := self._routes.get(key)) is None:
            if self._base_url:
                endpoint = stand_in(llm, self._base_url)
                route = Route(endpoint, self._connections().to(endpoint), scripted=True)
            elif llm.client is not None:
                route = Route(*self._users_clients().connect(llm))
            else:
                route = Route(endpoint := locate(llm), self._connections().to(endpoint))
            if len(self._routes) >= MAX_ROUTES:
                del self._routes[next(iter(self._routes))]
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
