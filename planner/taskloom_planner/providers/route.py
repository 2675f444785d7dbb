"""What a worker knows about one model at one endpoint, and what it learns from refusals."""

import re
import time
from collections.abc import Collection
from dataclasses import replace

import structlog

from taskloom_contract.requests import Tier
from taskloom_planner.providers.api import Call
from taskloom_planner.providers.apis import APIS, api_asked_for, first_api
from taskloom_planner.providers.connection import Connection
from taskloom_planner.providers.dialect import ABOUT_ONE_REQUEST, Dialect
from taskloom_planner.providers.endpoints import Endpoint
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.failures import NO_SUCH_TIER, ErrorBody, failure
from taskloom_planner.providers.llm import APIS_OF_TIER, LLM, ApiName
from taskloom_planner.providers.prices import PriceList

log = structlog.get_logger(__name__)

# A job's tier applies only where it is likely to exist. A server of unknown make is given a try.
_USUAL_TIERS: dict[str | None, tuple[Tier, ...]] = {
    "openai": ("flex", "background", "batch"),
    "azure": ("background",),
    "anthropic": ("batch",),
    None: ("flex", "background", "batch"),
}
_STANDARD_ONLY = ("bedrock", "vertex", "foundry", "ollama")
_WORDS_OF_TIER = {
    "flex": re.compile(r"service_tier|\bflex\b"),
    "background": re.compile(rf"\bbackground(_options)?\b|completion_window|{NO_SUCH_TIER}"),
    "batch": re.compile(rf"batch api|{NO_SUCH_TIER}"),
}
_USERS_CONTENT = ("tools", "functions", "text", "response_format", "input", "messages", "metadata")
_ASK_AGAIN_AFTER_S = 3600


class Route:
    def __init__(
        self, endpoint: Endpoint, connection: Connection, *, scripted: bool = False
    ) -> None:
        self._scripted = scripted
        self.endpoint = endpoint
        self.connection = connection
        self.price_list = PriceList(endpoint)
        self._refused_at: dict[Tier, float] = {}
        self._warned_of: set[Tier] = set()
        self._dialects: dict[tuple[ApiName, bool], Dialect] = {}
        """By the API that is tried first, and whether the user has insisted on it."""

    def tier(self, llm: LLM, wanted: Tier | None) -> Tier:
        """A job's tier if the model has it, and otherwise the model's own, which it must have."""
        tier, provider = wanted or llm.tier, self.endpoint.provider
        if tier == "standard":
            return tier
        api = first_api(llm, self.endpoint, tier)
        lack = None
        if provider in _STANDARD_ONLY:
            lack = f"{provider} has only the standard tier"
        elif api not in APIS_OF_TIER[tier]:
            lack = f"it is called through the {api} API, not {' or '.join(APIS_OF_TIER[tier])}"
        if tier == llm.tier:
            if lack:
                raise failure(self.endpoint, "unsupported_tier", f"has no {tier} tier: {lack}")
            return tier
        if self.has_refused(tier):
            lack = "its provider has refused it"
        elif tier not in _USUAL_TIERS.get(provider, ()):
            lack = lack or f"{provider} is not known to have it"
        if lack and tier not in self._warned_of:
            self._warned_of.add(tier)
            log.warning("model.tier_not_used", model=llm.model, tier=tier, why=lack)
        return self.tier(llm, None) if lack else tier

    def has_refused(self, tier: Tier) -> bool:
        at = self._refused_at.get(tier)
        return at is not None and time.monotonic() - at < _ASK_AGAIN_AFTER_S

    def batch_wait_s(self, llm: LLM) -> float:
        """A test does not wait for other calls, unless it says how long."""
        is_default = "batch_wait_s" not in llm.model_fields_set
        return 0 if self._scripted and is_default else llm.batch_wait_s

    def dialect(self, llm: LLM, tier: Tier) -> Dialect:
        key = self._key(llm, tier)
        if (dialect := self._dialects.get(key)) is None:
            dialect = self._dialects[key] = Dialect.of(self.endpoint, key[0])
        return dialect

    def adapted(self, call: Call, sent: Collection[str], error: ErrorBody) -> Dialect | None:
        """The dialect in which a refused request may pass. Raises if its tier is refused."""
        dialect, tier = call.dialect, call.tier
        if _is_about(tier, error):
            raise self._refused_tier(tier, error)
        api = None if call.llm.api else api_asked_for(dialect.api, error)
        if api and api in APIS_OF_TIER[tier] and f"the {api} API" not in dialect.refused:
            return Dialect.of(self.endpoint, api).without({f"the {dialect.api} API"})
        refused = APIS[dialect.api].refused_fields(error, sent) - dialect.refused
        return dialect.without(refused) if refused else None

    def remember(self, call: Call) -> None:
        """After a success only, so that a misread error does not change other tasks' requests."""
        known, dialect = self.dialect(call.llm, call.tier), call.dialect
        if dialect is known:
            return
        refused = dialect.refused - ABOUT_ONE_REQUEST
        if dialect.api == known.api:
            refused |= known.refused
        if learnt := refused - known.refused:
            self._dialects[self._key(call.llm, call.tier)] = replace(dialect, refused=refused)
            learnt |= APIS[dialect.api].chat_only_params.intersection(call.llm.params)
            if f"the {known.api} API" in learnt:
                log.info("model.api_changed", model=dialect.model, api=dialect.api)
            if fields := sorted(learnt - {f"the {known.api} API"}):
                log.warning("model.fields_left_out", model=dialect.model, fields=fields)

    def _key(self, llm: LLM, tier: Tier) -> tuple[ApiName, bool]:
        return first_api(llm, self.endpoint, tier), llm.api is not None or tier == "background"

    def _refused_tier(self, tier: Tier, error: ErrorBody) -> ProviderError:
        self._refused_at[tier] = time.monotonic()
        return failure(
            self.endpoint, "unsupported_tier", f"refused the {tier} tier: {error.message}"
        )


def _is_about(tier: Tier, error: ErrorBody) -> bool:
    """An error may quote a user's schema or text, and those may have the tier's name in them."""
    if tier == "standard" or error.status not in (400, 404):
        return False
    if error.param.startswith(_USERS_CONTENT) or "schema" in error.message.lower():
        return False
    return bool(_WORDS_OF_TIER[tier].search(f"{error.code} {error.param} {error.message}".lower()))
