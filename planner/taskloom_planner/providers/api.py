"""The interface that each API's folder implements."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from taskloom_contract.requests import Tier
from taskloom_contract.values import JsonObject
from taskloom_planner.messages import Message
from taskloom_planner.providers.dialect import OUTPUT_SCHEMA, Dialect
from taskloom_planner.providers.exchange import Counts, ModelRequest, OnChunk
from taskloom_planner.providers.failures import ErrorBody
from taskloom_planner.providers.llm import LLM

Ending = Literal["none", "whole", "paused", "cut_off", "declined", "malformed", "broken"]
"""`none`: the reply has not said how it ends. Only `whole` and `paused` can be used."""


@dataclass(slots=True)
class Call:
    """All that decides the body of one HTTP request."""

    llm: LLM
    dialect: Dialect
    request: ModelRequest
    tier: Tier = "standard"

    @property
    def streams(self) -> bool:
        is_direct = self.tier in ("standard", "flex")
        return self.llm.stream and is_direct and "stream" not in self.dialect.refused

    @property
    def temperature(self) -> float | None:
        is_set = "temperature" in self.llm.model_fields_set
        return self.llm.temperature if is_set or self.dialect.default_temperature else None

    @property
    def output_schema(self) -> JsonObject | None:
        """For the provider to enforce. The prompt has it in any case."""
        return None if OUTPUT_SCHEMA in self.dialect.refused else self.request.output_schema

    @property
    def provider_tools(self) -> tuple[str | JsonObject, ...]:
        return self.llm.provider_tools if self.request.provider_tools else ()


@dataclass(slots=True)
class Body:
    content: bytes
    fields: Collection[str]
    """The optional things in it, by the names that `Dialect.refused` has for them."""


class Reader(Protocol):
    """Builds a reply from a stream's events, or from one document.

    It takes any JSON without raising: a field of the wrong type counts as absent.
    """

    recognised: bool
    """Something has come that belongs to this API."""
    is_over: bool
    """The API's last event has come."""
    error: object

    def take(self, document: object) -> None: ...

    def close(self) -> None: ...

    @property
    def ending(self) -> tuple[Ending, str]:
        """With the provider's own word for it."""

    @property
    def counts(self) -> Counts: ...

    @property
    def size(self) -> int:
        """How many characters the model has written."""

    @property
    def reasoning(self) -> str: ...

    def message(self, model: str, tool_names: Mapping[str, str]) -> Message: ...


@dataclass(frozen=True)
class Api:
    path: str
    write: Callable[[Call], Body]
    reader: Callable[[OnChunk | None], Reader]
    refused_fields: Callable[[ErrorBody, Collection[str]], set[str]]
    """Of the fields that were sent, those that this error asks to leave out."""
    chat_only_params: frozenset[str] = frozenset()
    """The `params` of chat completions for which this API has nothing."""
