"""Whether a model can be used, found out by using it."""

from planner.messages import Message
from planner.models.client import ModelClient
from planner.models.errors import ProviderError
from planner.models.exchange import Request
from planner.models.llm import LLM

TIMEOUT_S = 30
OUTPUT_TOKENS = 16


async def diagnose(client: ModelClient, llm: LLM) -> ProviderError | None:
    """Make one tiny request. A listing of models would not show a spent quota or a refused key."""
    small: dict[str, object] = {"timeout_s": min(llm.timeout_s, TIMEOUT_S)}
    # A thinking budget among the parameters must stay below the output limit.
    if not llm.params:
        small["max_output_tokens"] = OUTPUT_TOKENS
    try:
        await client.complete(llm.model_copy(update=small), Request([Message("user", "Say OK.")]))
    except ProviderError as error:
        return None if error.kind == "truncated" else error
    return None
