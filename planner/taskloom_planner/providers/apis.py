"""The three APIs, and which of them a model is called through."""

import re

from taskloom_contract.requests import Tier
from taskloom_planner.providers import chat, messages, responses
from taskloom_planner.providers.api import Api
from taskloom_planner.providers.endpoints import Endpoint
from taskloom_planner.providers.failures import ErrorBody
from taskloom_planner.providers.llm import LLM, ApiName

APIS: dict[ApiName, Api] = {"chat": chat.API, "responses": responses.API, "messages": messages.API}

_OWN_API: dict[str | None, ApiName] = {
    "openai": "responses",
    "azure": "responses",
    "anthropic": "messages",
}
_CHAT_ONLY_MODEL = re.compile(r"search-(preview|api)|audio")
_USE_RESPONSES = re.compile(r"v1/responses|responses (api|endpoint)", re.IGNORECASE)
_NO_RESPONSES = re.compile(
    r"(not|n't) (supported|available|enabled) (with|in|on|for|by) (the )?responses"
    r"|responses api is (not|enabled only)|operation is unsupported|model not supported",
    re.IGNORECASE,
)


def first_api(llm: LLM, endpoint: Endpoint, tier: Tier) -> ApiName:
    """The API to try, until the server says otherwise."""
    if api := llm.api or endpoint.only_api:
        return api
    if tier == "background" and endpoint.provider != "anthropic":
        api = "responses"
    elif llm.client is not None or (api := _OWN_API.get(endpoint.owner)) is None:
        return "chat"
    # An agent that was written for chat completions goes on working as it did.
    chat_params = APIS[api].chat_only_params.intersection(llm.params)
    return "chat" if chat_params or _CHAT_ONLY_MODEL.search(endpoint.model) else api


def api_asked_for(api: ApiName, error: ErrorBody) -> ApiName | None:
    """The other API to which this error sends the request, if any."""
    if error.status not in (400, 404):
        return None
    if api == "chat" and _USE_RESPONSES.search(error.message):
        return "responses"
    has_no_route = error.status == 404 and not re.search("item|model", error.message.lower())
    lacks_it = has_no_route or _NO_RESPONSES.search(error.message)
    return "chat" if api == "responses" and lacks_it else None
