"""Which calls may share a batch, and the way to their provider."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from taskloom_contract.resources import Usage
from taskloom_planner.providers.api import Call
from taskloom_planner.providers.apis import APIS
from taskloom_planner.providers.batches.anthropic import AnthropicBatch
from taskloom_planner.providers.batches.background import BackgroundResponse
from taskloom_planner.providers.batches.interface import BatchApi, Result
from taskloom_planner.providers.batches.openai import OpenAIBatch
from taskloom_planner.providers.batches.requests import Requests
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.providers.endpoints import Endpoint
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.llm import LLM, ApiName, Prices
from taskloom_planner.providers.loose_json import as_fields
from taskloom_planner.providers.prices import PriceList
from taskloom_planner.providers.reading import BYTES_PER_TOKEN
from taskloom_planner.providers.route import Route


class Pool(BaseModel):
    """Calls to one model with one key. It is stored, so it holds no secret."""

    model_config = ConfigDict(frozen=True)

    address: str
    key_hash: str
    api: ApiName
    model: str
    given_name: str
    """The model as the app names it, with any prefix for its provider."""
    queued_as: Literal["batch", "soonest", "2h", "8h"]

    @classmethod
    def of(cls, endpoint: Endpoint, call: Call) -> Self:
        return cls(
            address=endpoint.address,
            key_hash=_hash(endpoint),
            api=call.dialect.api,
            model=endpoint.model,
            given_name=call.llm.model,
            queued_as="batch" if call.tier == "batch" else call.llm.completion_window,
        )

    @property
    def is_batch(self) -> bool:
        return self.queued_as == "batch"


class Account:
    """A worker's access to the provider of one pool."""

    def __init__(self, pool: Pool, route: Route) -> None:
        self._pool = pool
        self._requests = Requests(route.connection)
        self._price_list = PriceList(replace(route.endpoint, model=pool.model))
        self._key = route.endpoint.key
        self.has_its_key = _hash(route.endpoint) == pool.key_hash
        """Otherwise the key may be a newer one of the same account."""

    def batch(self) -> BatchApi:
        if not self._pool.is_batch:
            return BackgroundResponse(self._requests)
        if self._pool.api == "messages":
            return AnthropicBatch(self._requests)
        return OpenAIBatch(self._requests, APIS[self._pool.api].path)

    def masked(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text

    def usage(self, result: Result, prices: Prices | None, sent_bytes: int) -> Usage | None:
        reader, queued_as = APIS[self._pool.api].reader(None), self._pool.queued_as
        reader.take(result.body)
        reader.close()
        if result.status != 200 or not ((used := reader.counts).input or reader.size):
            return None
        used.input = used.input or sent_bytes // BYTES_PER_TOKEN
        used.output = used.output or math.ceil(reader.size / BYTES_PER_TOKEN)
        # A server that knows nothing of the background has answered at once, at its usual price.
        is_discounted = queued_as == "batch" or as_fields(result.body).get("background")
        return self._price_list.charge(prices, used, queued_as if is_discounted else "")


class Accounts:
    """Finds a pool's credentials among those of the app's models."""

    def __init__(self, client: ModelClient, llms: Sequence[LLM]) -> None:
        self._client = client
        self._llms = llms
        self._found: dict[Pool, Account | None] = {}

    def of(self, pool: Pool) -> Account | None:
        if pool not in self._found:
            self._found[pool] = max(self._fitting(pool), key=lambda a: a.has_its_key, default=None)
        return self._found[pool]

    def _fitting(self, pool: Pool) -> Iterator[Account]:
        by_name = LLM(pool.given_name)  # A fork may name a model that no agent has.
        for llm in (*self._llms, by_name):
            try:
                route = self._client.route(llm)
            except ProviderError:
                continue
            if route.endpoint.address == pool.address:
                account = Account(pool, route)
                if account.has_its_key or (llm.model == pool.given_name and llm is not by_name):
                    yield account


def _hash(endpoint: Endpoint) -> str:
    credentials = f"taskloom pool {endpoint.key} {endpoint.other_credentials}"
    return hashlib.sha256(credentials.encode()).hexdigest()[:16]
