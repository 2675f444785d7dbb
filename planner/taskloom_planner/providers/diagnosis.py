"""Testing whether a model can be used, for `taskloom check` and the console."""

from taskloom_planner.messages import Message
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.exchange import ModelRequest
from taskloom_planner.providers.llm import LLM

TIMEOUT_S = 30
OUTPUT_TOKENS = 16


async def diagnose(client: ModelClient, llm: LLM) -> ProviderError | None:
    """Make one tiny request. A listing of models would not show a spent quota or a refused key."""
    small: dict[str, object] = {"timeout_s": min(llm.timeout_s, TIMEOUT_S)}
    # `params` may set a thinking budget, and providers refuse an output limit below that budget.
    if not llm.params:
        small["max_output_tokens"] = OUTPUT_TOKENS
    try:
        await client.complete(
            llm.model_copy(update=small), ModelRequest([Message("user", "Say OK.")])
        )
    except ProviderError as error:
        return None if error.kind == "truncated" else error
    return None
