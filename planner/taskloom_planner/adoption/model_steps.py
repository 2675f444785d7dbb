"""A framework's call to its own model, as a step."""

import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from pydantic_core import to_json

from taskloom_contract.resources import Usage
from taskloom_contract.values import Json, JsonObject, clean_text, clip
from taskloom_planner import spans
from taskloom_planner.adoption.provider_errors import provider_error
from taskloom_planner.context.transcript import of_exchange
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.journal.entries import records_of
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import ModelReplied, ShownMessage
from taskloom_planner.journal.spending import Need
from taskloom_planner.journal.step import Step, ms_since
from taskloom_planner.messages import Message, ToolSpec
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.providers.endpoints import Endpoint
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.exchange import Counts, ModelRequest, OnChunk
from taskloom_planner.providers.llm import LLM
from taskloom_planner.providers.prices import PriceList
from taskloom_planner.providers.reading import BYTES_PER_TOKEN
from taskloom_planner.turns import budgets, reservations, stored_replies
from taskloom_planner.turns.requests.writing import Request, RequestWriter
from taskloom_planner.turns.reservations import Planned, Reservation
from taskloom_planner.turns.retries import Retrier
from taskloom_planner.turns.streaming import ReplyStream


@dataclass(frozen=True)
class Answer:
    """A model's reply, in Taskloom's terms and in the framework's."""

    message: Message
    reasoning: str
    counts: Counts
    kept: Json
    model: str | None = None
    """The one that has answered, where the reply says."""


@dataclass(frozen=True)
class Turn:
    """A request that a framework wants to send. Neither function is called in a replay."""

    model: str
    url: str
    describe: Callable[[], ModelRequest]
    send: Callable[[OnChunk | None, int | None], Awaitable[Answer]]
    """It is given the output limit, where a budget has lowered that."""
    output_tools: Collection[str] = ()
    """A call of one of these is the answer."""
    max_output_tokens: int | None = None


@dataclass(frozen=True)
class Failure:
    step: Step
    llm: LLM
    error: ProviderError


class ModelSteps:
    """What the model calls of one attempt have in common."""

    def __init__(self, host: Host, llm: LLM, client: ModelClient, guard: Guard) -> None:
        self._host = host
        self.llm = llm
        self._client = client
        self.is_scripted = client.is_scripted
        self._guard = guard
        self._turns = budgets.TurnBudget(host)
        self._requests = RequestWriter(host.entries, guard.redactor)
        self._described: dict[str, Request] = {}
        self._shown = {m for turn in records_of(ModelReplied, host.entries) for m in turn.prompt}
        self._met: set[tuple[str, str]] = set()
        self.retrier = Retrier(host, client, guard.redactor)
        self.texts: set[str] = set()
        """Tools' results that are text. A framework sends those bare, and a journal quotes them."""
        self.latest: tuple[Turn, Message] | None = None

    async def perform(
        self, step: Step, turn: Turn, *, is_main: bool, on_failure: Callable[[Failure], None]
    ) -> ModelReplied:
        """Raises what the framework's model has raised, since the framework may have a fallback."""
        self._turns.take(step)
        await self._guard.apply_slow_verdicts()
        earlier = self._host.earlier_run
        if earlier and isinstance(recorded := earlier.reply(step.header), ModelReplied):
            return self._with_request(step, turn.describe(), recorded.changed(usage=Usage(turns=1)))
        budgets.check_spending(self._host.allowance)
        is_shown = is_main and not self._guard.holds_output
        stream = ReplyStream(
            self._host, step.key, self._guard.redactor, "answer" if is_shown else None
        )
        request, started = turn.describe(), time.monotonic()
        try:
            answer, usage = await self._send_if_paid_for(
                step, turn, request, stream.feed if self.llm.stream else None
            )
        except Exception as error:
            stream.withdraw()
            llm = self.llm.model_copy(update={"model": turn.model})
            failed = (
                error if isinstance(error, ProviderError) else provider_error(error, turn.model)
            )
            if failed:
                await self.retrier.note_failure(step, llm, failed, 0)
                on_failure(Failure(step, llm, failed))
            raise
        stream.flush()
        reply = self.record_of(step, turn.model, answer, usage.model_copy(update={"turns": 1}))
        if is_main and self._guard.holds_output and reply.kept:
            reply = _without_answer(reply, turn.output_tools)
        reply = reply.changed(latency_ms=ms_since(started))
        return self._with_request(step, request, reply)

    def need_of(self, llm: LLM, request: ModelRequest, url: str = "") -> Need:
        reservations.refuse_unpriced(self._host, llm, price_list := _prices(llm.model, url))
        return Planned(llm, request, _tokens(request), price_list).need()

    def record_of(self, step: Step, model: str, answer: Answer, usage: Usage) -> ModelReplied:
        if usage.unpriced_calls:
            self.retrier.refuse_if_budgeted(
                step, self.llm.model_copy(update={"model": model}), usage
            )
        redactor, message = self._guard.redactor, answer.message
        message = replace(message, content=clean_text(message.content))
        return ModelReplied(
            **stored_replies.stored(message, clean_text(answer.reasoning), redactor),
            model=clip(clean_text(model), 300),
            kept=stored_replies.echoed(answer.kept, redactor),
            usage=usage,
        )

    def charge(self, model: str, url: str, answer: Answer, sent_tokens: Callable[[], int]) -> Usage:
        """Where a provider reports no usage, the estimate errs high, so that a budget holds."""
        used = answer.counts
        used.input = used.input or sent_tokens()
        used.output = used.output or answer.message.tokens
        is_listed = answer.model and _prices(answer.model, url).knows(None)
        return self.price(answer.model if answer.model and is_listed else model, url, used)

    def price(self, model: str, url: str, used: Counts) -> Usage:
        return _prices(model, url).charge(self.llm.prices, used)

    def committed(self, key: str) -> None:
        if request := self._described.pop(key, None):
            self._requests.keep(request)

    def transcript(self) -> str:
        return (
            of_exchange(self.latest[0].describe().messages, self.latest[1]) if self.latest else ""
        )

    async def fill(self, step: Step, messages: Sequence[Message], schema: JsonObject) -> JsonObject:
        """Missing arguments are the framework's model's to supply, in its next turn."""
        return {}

    async def _send_if_paid_for(
        self, step: Step, turn: Turn, request: ModelRequest, on_chunk: OnChunk | None
    ) -> tuple[Answer, Usage]:
        host, limit = self._host, turn.max_output_tokens
        if not await host.spending.is_limited():
            return await self._send(turn, request, on_chunk)
        llm = self.llm.model_copy(update={"model": turn.model, "max_output_tokens": limit})
        need = self.need_of(llm, request, turn.url)
        async with Reservation(host.spending, step.key, need) as grant:
            lowered = grant.output if grant.lowered_by else None
            answer, usage = await self._send(turn, request, on_chunk, lowered)
            # The framework would take such a reply as whole.
            if grant.lowered_by and usage.output_tokens >= grant.output:
                cut = ProviderError("truncated", "The reply was cut off.", usage=usage)
                await self.retrier.note_failure(step, llm, cut, 0)
                raise budgets.cut_off(grant.lowered_by)
        return answer, usage

    async def _send(
        self,
        turn: Turn,
        request: ModelRequest,
        on_chunk: OnChunk | None,
        lowered: int | None = None,
    ) -> tuple[Answer, Usage]:
        if self.is_scripted:
            llm = self.llm.model_copy(update={"model": turn.model, "max_output_tokens": lowered})
            done = await self._client.complete(llm, request, on_chunk)
            return Answer(done.message, done.reasoning, Counts(), None), done.usage
        with spans.chat(None, turn.model, turn.url, None) as span:
            answer = await turn.send(on_chunk, lowered)
            if (limit := lowered or turn.max_output_tokens) and not answer.counts.output:
                answer.counts.output = min(answer.message.tokens, limit)
            usage = self.charge(turn.model, turn.url, answer, lambda: _tokens(request))
            spans.note_usage(span, usage)
        return answer, usage

    def _with_request(self, step: Step, request: ModelRequest, reply: ModelReplied) -> ModelReplied:
        messages = [self._as_recorded(message) for message in request.messages]
        shown = self._not_yet_shown(messages)
        sent, described = self._requests.describe(step.key, messages, request.tools, shown)
        self._described[str(step.key)] = described
        return reply.changed(prompt=shown, sent=sent)

    def _as_recorded(self, message: Message) -> Message:
        if message.role == "tool" and message.content in self.texts:
            return replace(message, content=to_json(message.content).decode())
        return message

    def _not_yet_shown(self, messages: Sequence[Message]) -> tuple[ShownMessage, ...]:
        told = [m for m in messages if m.role in ("system", "user")]
        new = [message for message in told if (message.role, message.content) not in self._met]
        self._met.update((message.role, message.content) for message in new)
        shown = stored_replies.shown_prompt(new, self._guard.redactor)
        shown = tuple(message for message in shown if message not in self._shown)
        self._shown.update(shown)
        return shown


def _without_answer(reply: ModelReplied, output_tools: Collection[str]) -> ModelReplied:
    """It is shown once the rules have judged it."""
    calls = (c.changed(arguments="{}") if c.name in output_tools else c for c in reply.tool_calls)
    return reply.changed(tool_calls=tuple(calls)) if reply.tool_calls else reply.changed(text="")


def is_priced(llm: LLM) -> bool:
    return _prices(llm.model, "").knows(llm.prices)


def _tokens(request: ModelRequest) -> int:
    tools: Sequence[ToolSpec] = request.tools
    return (
        sum(message.tokens for message in request.messages) + len(to_json(tools)) // BYTES_PER_TOKEN
    )


@lru_cache(maxsize=1024)
def _prices(model: str, url: str) -> PriceList:
    return PriceList(Endpoint(url, model))
