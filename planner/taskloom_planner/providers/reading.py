"""Judging what has come from a model: it is a whole reply, or an error that says why not."""

import math

from taskloom_contract.resources import Usage
from taskloom_planner.providers import wire
from taskloom_planner.providers.api import Call, Ending
from taskloom_planner.providers.apis import APIS
from taskloom_planner.providers.errors import Kind, ProviderError
from taskloom_planner.providers.exchange import Completion, OnChunk
from taskloom_planner.providers.failures import ErrorBody, failure, refusal
from taskloom_planner.providers.route import Route

BYTES_PER_TOKEN = 3
"""For providers that report no usage. It errs high, so that a budget still holds."""

_FAILURES: dict[Ending, tuple[Kind, str]] = {
    "cut_off": ("truncated", "was cut off at its output limit"),
    "declined": ("refused_request", "declined to answer: {}"),
    "malformed": ("bad_reply", "ended its reply in a way that cannot be used: {}"),
    "broken": ("provider", "stopped early: {}"),
}
_MOST_CHARS_PER_TOKEN = 10
_OLLAMA_LEAST_WINDOW = 1024


class Reading:
    """One reply to one request. `sent_bytes` is `None` if its usage has been booked already."""

    def __init__(
        self, route: Route, call: Call, sent_bytes: int | None, on_chunk: OnChunk | None
    ) -> None:
        self._route = route
        self._call = call
        self._sent_bytes = sent_bytes
        self.reader = APIS[call.dialect.api].reader(on_chunk)

    def completion(self) -> Completion:
        reader, call = self.reader, self._call
        self.raise_its_error()
        ending, reason = reader.ending
        if found := _FAILURES.get(ending):
            raise self.failure(found[0], found[1].format(reason))
        if call.dialect.provider == "ollama":
            self._refuse_if_cut()
        message = reader.message(call.dialect.model, wire.tool_names(call.request.tools).incoming)
        usage, reasoning = self._usage(), reader.reasoning.strip()
        return Completion(
            message, reasoning, usage, call.dialect.api, call.tier, ending == "paused"
        )

    def raise_its_error(self) -> None:
        if error := self.reader.error:
            raise refusal(self._route.endpoint, ErrorBody.read(error), {}, self._spent())

    def failure(self, kind: Kind, what: str, remedy: str | None = None) -> ProviderError:
        return failure(self._route.endpoint, kind, what, remedy=remedy, usage=self._spent())

    def _usage(self) -> Usage:
        if self._sent_bytes is None:
            return Usage()
        used, messages = self.reader.counts, self._call.request.messages
        if not used.input:
            used.input = self._sent_bytes // BYTES_PER_TOKEN
            # The body's size would count an image's base64 as text, and overestimate.
            if any(message.images or message.documents for message in messages):
                used.input = sum(message.tokens for message in messages)
        if not used.output:
            estimate = math.ceil(self.reader.size / BYTES_PER_TOKEN)
            used.output = min(estimate, self._call.llm.max_output_tokens or estimate)
        return self._route.price_list.charge(self._call.llm.prices, used)

    def _spent(self) -> Usage | None:
        has_begun = self.reader.recognised or self.reader.counts.input
        return self._usage() if has_begun and self._sent_bytes is not None else None

    def _refuse_if_cut(self) -> None:
        """Ollama drops what does not fit its window, and shows it only in the count of tokens."""
        read = self.reader.counts.input
        chars = sum(len(message.content) for message in self._call.request.messages)
        if read >= _OLLAMA_LEAST_WINDOW and chars > _MOST_CHARS_PER_TOKEN * read:
            raise failure(
                self._route.endpoint,
                "context_overflow",
                f"read only {read:,} tokens of a prompt of {chars:,} characters",
                remedy="Raise OLLAMA_CONTEXT_LENGTH where Ollama runs.",
                usage=self._spent(),
                context_limit=read,
            )
