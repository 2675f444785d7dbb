"""Testing whether a model takes a request, for `taskloom check` and the console."""

import re
from dataclasses import dataclass

from taskloom_planner.providers.client import ModelClient
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.exchange import ModelRequest
from taskloom_planner.providers.llm import LLM, ApiName

TIMEOUT_S = 30
OUTPUT_TOKENS = 16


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
        completion = await client.complete(brief, request)
    except ProviderError as error:
        if error.kind != "truncated":
            return Diagnosis(error)
        priced = not (error.usage and error.usage.unpriced_calls)
        return Diagnosis(priced=priced, api=_certain_api(client, brief))
    return Diagnosis(priced=completion.priced, api=completion.api)


def _certain_api(client: ModelClient, llm: LLM) -> ApiName | None:
    """A reply that was cut off names no API, and a server may have sent it on from `chat`."""
    api = client.route(llm).dialect(llm, "standard").api
    return api if llm.api or api != "chat" else None
