"""Testing whether a model takes a request, for `taskloom check` and the console."""

import re
from dataclasses import dataclass

from taskloom_planner.providers.client import ModelClient
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.exchange import ModelRequest
from taskloom_planner.providers.llm import LLM

TIMEOUT_S = 30
OUTPUT_TOKENS = 16


@dataclass(frozen=True)
class Diagnosis:
    fault: ProviderError | None = None
    priced: bool = True


async def diagnose(client: ModelClient, llm: LLM, request: ModelRequest) -> Diagnosis:
    """Ask for a tiny reply. A listing of models would not show a spent quota or a refused tool."""
    small: dict[str, object] = {"timeout_s": min(llm.timeout_s, TIMEOUT_S)}
    # `params` may set a thinking budget, and providers refuse an output limit below that budget.
    if not re.search("budget|tokens", str(llm.params), re.IGNORECASE):
        small["max_output_tokens"] = OUTPUT_TOKENS
    try:
        completion = await client.complete(llm.model_copy(update=small), request)
    except ProviderError as error:
        return Diagnosis(None if error.kind == "truncated" else error)
    return Diagnosis(priced=completion.priced)
