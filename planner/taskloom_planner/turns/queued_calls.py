"""A request on the background or the batch tier. Its task waits for it on no worker.

The request is committed with a `queued.N` part, and the attempt halts. When the step runs again,
that part leads it to the reply. A request that is given up gets a `dequeued.N` part.
"""

import uuid
from dataclasses import dataclass, replace
from itertools import count
from typing import NoReturn, cast

from pydantic_core import from_json

from taskloom_contract.requests import Tier
from taskloom_planner import spans
from taskloom_planner.journal import parts
from taskloom_planner.journal.halts import ForProvider, Halted
from taskloom_planner.journal.host import Host, QueuedCall, ReturnedCall
from taskloom_planner.journal.records import EarlierFailure, ModelDequeued, ModelQueued
from taskloom_planner.journal.spending import BudgetName
from taskloom_planner.journal.step import Step
from taskloom_planner.providers import asking
from taskloom_planner.providers.api import Call
from taskloom_planner.providers.apis import APIS
from taskloom_planner.providers.batches.interface import Result
from taskloom_planner.providers.batches.pools import Pool
from taskloom_planner.providers.dialect import Dialect
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.exchange import Completion, ModelRequest, OnChunk
from taskloom_planner.providers.failures import ErrorBody, refusal
from taskloom_planner.providers.llm import LLM, ApiName
from taskloom_planner.providers.reading import Reading
from taskloom_planner.providers.route import Route
from taskloom_planner.turns import budgets, reservations
from taskloom_planner.turns.reservations import Planned


@dataclass(slots=True)
class Try:
    """One request for a step, to one of its models."""

    under: Step
    request: ModelRequest
    tokens: int
    llm: LLM
    fallback: int
    retries: int
    after: EarlierFailure | None
    lowered_by: BudgetName | None = None
    """Known once it is sent, or its queued reply is read."""


def open_call(under: Step) -> tuple[int, ModelQueued | None]:
    """The number of the request that is under way, and its record; or else the next number."""
    for number in count():
        record = under.recorded(parts.queued(number))
        if record is None or under.recorded(parts.dequeued(number)) is None:
            break
    return number, record


class QueuedCalls:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._last_took_s = 0.0

    async def queue(
        self, route: Route, this: Try, tier: Tier, dialect: Dialect | None = None
    ) -> NoReturn:
        host = self._host
        await host.spending.is_limited()
        if not route.price_list.knows(this.llm.prices):
            budgets.check_unpriced(host, this.llm)
        request = asking.as_sent(this.llm, replace(this.request, gap_s=self._last_took_s))
        call = Call(this.llm, dialect or route.dialect(this.llm, tier), request, tier)
        pool = Pool.of(route.endpoint, call)
        need = Planned(this.llm, this.request, this.tokens, route.price_list, pool.queued_as).need()
        grant = await host.spending.reserve(this.under.key.step, need)
        llm, prices = reservations.within(this.llm, grant), this.llm.prices
        call = replace(call, llm=llm)
        record = ModelQueued(
            call_id=str(uuid.uuid4()),
            model=llm.model,
            tier=tier,
            api=call.dialect.api,
            completion_window=llm.completion_window if tier == "background" else None,
            left_out=tuple(sorted(call.dialect.refused)),
            fallback=this.fallback,
            retries=this.retries,
            after=this.after,
            lowered_by=grant.lowered_by,
        )
        queued = QueuedCall(
            pool.model_dump_json(),
            APIS[call.dialect.api].write(call).content,
            route.batch_wait_s(llm) if tier == "batch" else None,
            llm.poll_s,
            prices.model_dump_json() if prices else None,
            *grant.reserved,
            grant.most_usd,
        )
        header = this.under.header.part(parts.queued(open_call(this.under)[0]).name)
        await self._host.call_queue.add(header, record, queued)
        raise Halted(ForProvider(record.call_id))

    async def collect(self, route: Route, this: Try, on_chunk: OnChunk | None) -> Completion | None:
        """The reply to the open request. `None` if it is given up, and another must be made."""
        number, record = open_call(this.under)
        assert record is not None
        queue, dequeued = self._host.call_queue, parts.dequeued(number)

        def given_up(reason: str) -> ModelDequeued:
            return ModelDequeued(call_id=record.call_id, reason=reason)

        while (found := await queue.look_up(record.call_id)) == "under_way":
            if self._host.allowance.unhurried_s > 0:
                raise Halted(ForProvider(record.call_id))
            if await queue.drop(this.under.header.part(dequeued.name), given_up("deadline")):
                return None
        if not isinstance(found, ReturnedCall):
            await this.under.record(dequeued, given_up("lost"))
            return None
        self._last_took_s, this.lowered_by = found.took_s, record.lowered_by
        call = _call_of(record, route, this)
        try:
            outcome = await _read(route, call, this, Result(*from_json(found.result)), on_chunk)
        except ProviderError:
            await this.under.record(dequeued, given_up("failed"))
            raise
        if isinstance(outcome, Completion):
            return outcome
        await this.under.record(dequeued, given_up("adapted"))
        return await self.queue(route, this, call.tier, outcome)


def _call_of(record: ModelQueued, route: Route, this: Try) -> Call:
    """As it was made, although a release may have changed the agent's model since."""
    endpoint = route.endpoint
    if record.model != this.llm.model:
        endpoint = replace(endpoint, model=record.model)
    dialect = Dialect.of(endpoint, cast(ApiName, record.api)).without(record.left_out)
    return Call(this.llm, dialect, asking.as_sent(this.llm, this.request), cast(Tier, record.tier))


async def _read(
    route: Route, call: Call, this: Try, result: Result, on_chunk: OnChunk | None
) -> Completion | Dialect:
    """The reply, or the dialect in which the request may pass."""
    if result.status != 200:
        error = ErrorBody.read(result.body, result.status)
        sent = APIS[call.dialect.api].write(call).fields
        if (dialect := route.adapted(call, sent, error)) is None:
            raise refusal(route.endpoint, error, {})
        return dialect
    reading = Reading(route, call, None, asking.shown_as_sent(call.llm, this.request, on_chunk))
    reading.reader.take(result.body)
    reading.reader.close()
    at, llm = route.endpoint, call.llm
    with spans.chat(at.provider, call.dialect.model, at.url, llm.max_output_tokens) as span:
        if span.is_recording():
            queued_as = Pool.of(at, call).queued_as
            spans.note_usage(
                span, route.price_list.charge(llm.prices, reading.reader.counts, queued_as)
            )
        reply = reading.completion()
    if call.dialect.model == route.endpoint.model:
        route.remember(call)
    return await asking.finished(route, call, this.request, reply, on_chunk)
