"""Testing whether a model takes a request, for `taskloom check` and the console."""

import asyncio
import re
from dataclasses import dataclass

from taskloom_planner.providers.batches.interface import BatchError
from taskloom_planner.providers.batches.requests import Requests
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.exchange import ModelRequest
from taskloom_planner.providers.failures import failure
from taskloom_planner.providers.llm import LLM, ApiName
from taskloom_planner.providers.route import Route

TIMEOUT_S = 30
OUTPUT_TOKENS = 16
TEST_QUERY = "This is a test of the connection. Say OK."


@dataclass(frozen=True)
class Diagnosis:
    fault: ProviderError | None = None
    priced: bool = True
    api: ApiName | None = None

    @property
    def success(self) -> str:
        return f"It answers through the {self.api} API" if self.api else "It answers"


async def diagnose(client: ModelClient, llm: LLM, request: ModelRequest) -> Diagnosis:
    """Ask for a tiny reply. A listing of models would not show a spent quota or a refused tool."""
    small: dict[str, object] = {"timeout_s": min(llm.timeout_s, TIMEOUT_S)}
    # `params` may set a thinking budget, and providers refuse an output limit below that budget.
    if not re.search("budget|tokens", str(llm.params), re.IGNORECASE):
        small["max_output_tokens"] = OUTPUT_TOKENS
    if llm.tier == "background":
        small["api"] = "responses"  # On the standard tier, another might be tried first.
    brief = llm.model_copy(update=small)
    try:
        client.check_tier(llm)
        if llm.tier in ("background", "batch"):
            await _check_queue(client.route(llm), llm)
        completion = await client.complete(brief, request)
    except ProviderError as error:
        if error.kind != "truncated":
            return Diagnosis(error)
        priced = not (error.usage and error.usage.unpriced_calls)
        return Diagnosis(priced=priced, api=_certain_api(client, brief))
    return Diagnosis(priced=completion.priced, api=completion.api)


async def _check_queue(route: Route, llm: LLM) -> None:
    """Raises if the server has no route for the tier. What is sent here queues nothing."""
    asked: tuple[str, str, bytes | None] = "POST", "/responses", b"{}"
    if llm.tier == "batch":
        is_messages = route.dialect(llm, "batch").api == "messages"
        asked = "GET", "/messages/batches?limit=1" if is_messages else "/batches?limit=1", None
    try:
        async with asyncio.timeout(TIMEOUT_S):
            await Requests(route.connection).json(*asked)
    except BatchError as failed:
        if failed.error.has_no_route:
            said = f"has no {llm.tier} tier: {asked[1].partition('?')[0]} is not there"
            raise failure(route.endpoint, "unsupported_tier", said) from None
    except TimeoutError:
        pass  # The request that follows reports this and any other fault.


def _certain_api(client: ModelClient, llm: LLM) -> ApiName | None:
    """A reply that was cut off names no API, and a server may have sent it on from `chat`."""
    api = client.route(llm).dialect(llm, "standard").api
    return api if llm.api or api != "chat" else None
