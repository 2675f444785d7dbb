"""Getting a request answered despite a provider's failures: retries, fallbacks, then waiting."""

import asyncio
from dataclasses import dataclass
from itertools import count
from typing import NoReturn, cast
from urllib.parse import urlsplit

from taskloom_contract.backoff import Backoff
from taskloom_contract.resources import Usage
from taskloom_contract.values import clean_text, clip
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal import parts, records
from taskloom_planner.journal.halts import Failed, ForTime, Halted
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.step import Step
from taskloom_planner.messages import Message
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.providers.errors import Kind, ProviderError
from taskloom_planner.providers.exchange import Completion, ModelRequest, OnChunk
from taskloom_planner.providers.llm import LLM
from taskloom_planner.providers.route import Route
from taskloom_planner.turns import budgets, reservations, stored_replies
from taskloom_planner.turns.queued_calls import QueuedCalls, Try, open_call
from taskloom_planner.turns.reservations import Planned, Reservation
from taskloom_planner.turns.streaming import ReplyStream

_QUICK_RETRIES = Backoff(0.25, 5)
"""A task does not hold its worker for a longer pause than these."""
_OUTAGE_WAITS = Backoff(2, 60)


@dataclass(slots=True)
class Sent:
    completion: Completion
    model: str
    retries: int


class Retrier:
    def __init__(self, host: Host, client: ModelClient, redactor: Redactor) -> None:
        self._host = host
        self._client = client
        self._redactor = redactor
        self._queued = QueuedCalls(host)

    async def send(
        self,
        step: Step,
        part: parts.Part[records.Record],
        llm: LLM,
        request: ModelRequest,
        tokens: int,
        stream: ReplyStream | None = None,
    ) -> Sent:
        """Try the model and then its fallbacks. Raises `ProviderError` if none has answered.

        `part` is the one that the reply is for. A request that was queued under it goes on.
        """
        under, models = step.under(part), llm.with_fallbacks()
        if earlier := self._host.earlier_run:
            is_turn = part.holds is records.ModelRefused
            if reply := earlier.reply(step.header if is_turn else under.header):
                return _as_sent(reply)
        queued = open_call(under)[1]
        failure: ProviderError | Halted | None = _restored(queued.after) if queued else None
        first = min(queued.fallback, len(models) - 1) if queued else 0
        failures = queued.retries if queued else 0
        for fallback, candidate in enumerate(models[first:], first):
            made = min(queued.retries, candidate.max_retries) if queued else 0
            after = self._stored(failure) if failure else None
            for attempt in range(made, candidate.max_retries + 1):
                this = Try(under, request, tokens, candidate, fallback, attempt, after)
                is_queued, queued = queued is not None, None
                if failures and not is_queued:
                    await step.proceed()
                try:
                    completion = await self._request(this, stream, is_queued=is_queued)
                except ProviderError as error:
                    failures += 1
                    delay = await self.note_failure(step, candidate, error, attempt)
                    if error.kind == "truncated" and this.lowered_by:
                        raise budgets.cut_off(this.lowered_by) from None
                    # A fallback that is set up wrongly must not end a task that could wait.
                    if error.kind == "context_overflow" or (
                        candidate is llm and not error.allows_fallback
                    ):
                        raise
                    if candidate is llm or _sooner(error, failure):
                        failure = error
                    if error.transient and attempt < candidate.max_retries and delay is not None:
                        await asyncio.sleep(delay)
                        continue
                except Halted as halted:
                    # This model's rate is spent for a long while, but a fallback's may not be.
                    if not isinstance(halted.halt, ForTime):
                        raise
                    failure = failure or halted
                else:
                    if not completion.priced:
                        self.refuse_if_budgeted(step, candidate, completion.usage)
                    return Sent(completion, candidate.model, failures)
                break
        assert failure is not None
        raise failure

    async def wait_or_fail(self, step: Step, llm: LLM, error: ProviderError) -> NoReturn:
        """Leave the worker: for a while if the failure may pass, and otherwise for good."""
        if not error.is_outage:
            raise Halted(Failed(error.kind, error.message))
        waited = 0.0
        for number in count():
            part = parts.model_wait(self._host.job.retries, number)
            if (earlier := step.recorded(part)) is None:
                break
            waited += earlier.seconds
        left = llm.outage_s - waited
        if left <= 0 or (error.retry_after or 0) > left:
            asked = f", and is asked to wait {error.retry_after:g} s" if error.retry_after else ""
            told = f"The task has waited {waited:.0f} s{asked}; `outage_s` is {llm.outage_s:g}."
            raise Halted(Failed(error.kind, f"{error.message} {told}"))
        seconds = min(error.retry_after or _OUTAGE_WAITS.pause_s(number), left)
        waiting = records.ModelWaiting(
            step=str(step.key),
            model=llm.model,
            error_class=error.kind,
            message=self.describe(error),
            seconds=seconds,
        )
        await step.record(part, waiting)
        raise Halted(ForTime(seconds, f"{llm.model}: {error.kind}"))

    async def _request(
        self, this: Try, stream: ReplyStream | None, *, is_queued: bool
    ) -> Completion:
        route, on_chunk = self._client.route(this.llm), stream.feed if stream else None
        if stream:
            stream.withdraw()
        try:
            reply = await self._queued.collect(route, this, on_chunk) if is_queued else None
            reply = reply or await self._send(route, this, on_chunk)
        except ProviderError as error:
            wanted = self._host.job.tier
            is_denied = wanted and wanted != this.llm.tier and route.has_refused(wanted)
            if error.kind != "unsupported_tier" or not is_denied:
                raise
            reply = await self._send(route, this, on_chunk)  # Now on the model's own tier.
        if stream:
            stream.flush()
        return reply

    async def _send(self, route: Route, this: Try, on_chunk: OnChunk | None) -> Completion:
        llm, host, unhurried_s = this.llm, self._host, self._host.allowance.unhurried_s
        budgets.check_spending(host.allowance)
        tier = route.tier(llm, self._host.job.tier) if unhurried_s > 0 else "standard"
        if tier != "batch":  # Batches have limits of their own.
            await self._host.limits.pace(
                _rate_key(llm),
                requests_per_minute=llm.requests_per_minute,
                tokens_per_minute=llm.tokens_per_minute,
                tokens=this.tokens,
            )
        if tier in ("background", "batch"):
            await self._queued.queue(route, this, tier)
        if tier == "flex" and unhurried_s < llm.timeout_s:
            # Flex may take many minutes to begin, and the standard tier must still have time.
            llm = llm.model_copy(update={"timeout_s": unhurried_s})
        if not await (spending := host.spending).is_limited():
            return await self._client.complete(llm, this.request, on_chunk, flex=tier == "flex")
        reservations.refuse_unpriced(host, llm, route.price_list)
        need = Planned(llm, this.request, this.tokens, route.price_list).need(
            is_hurried=unhurried_s <= 0
        )
        async with Reservation(spending, this.under.key.step, need) as grant:
            llm, this.lowered_by = reservations.within(llm, grant), grant.lowered_by
            return await self._client.complete(llm, this.request, on_chunk, flex=tier == "flex")

    async def note_failure(
        self, step: Step, llm: LLM, error: ProviderError, attempt: int
    ) -> float | None:
        """Report the failure. Returns the pause before a quick retry, if one is of any use."""
        self._host.note(
            records.ModelFailed(
                step=str(step.key),
                model=llm.model,
                error_class=error.kind,
                message=self.describe(error),
                retries=attempt,
                usage=error.usage,
            )
        )
        delay = error.retry_after or _QUICK_RETRIES.pause_s(attempt)
        if error.kind == "rate_limited" and error.transient:
            await self._host.limits.slow_down(_rate_key(llm), delay)
        return delay if delay <= _QUICK_RETRIES.longest_s else None

    def refuse_if_budgeted(self, step: Step, llm: LLM, usage: Usage) -> None:
        try:
            budgets.check_unpriced(self._host, llm)
        except Halted:
            self._host.note(
                records.ModelFailed(
                    step=str(step.key),
                    model=llm.model,
                    error_class="unpriced",
                    usage=usage,
                )
            )
            raise

    def _stored(self, failure: ProviderError | Halted) -> records.EarlierFailure:
        if isinstance(failure, Halted):
            wait = failure.halt
            assert isinstance(wait, ForTime)
            failure = ProviderError("rate_limited", wait.why, retry_after=wait.seconds)
        return records.EarlierFailure(
            error_class=failure.kind,
            message=self.describe(failure),
            transient=failure.transient,
            retry_after=failure.retry_after,
        )

    def describe(self, error: ProviderError) -> str:
        return clip(self._redactor.text(clean_text(error.message)), 1000)


def _restored(stored: records.EarlierFailure | None) -> ProviderError | None:
    if stored is None:
        return None
    kind, wait_s = cast(Kind, stored.error_class), stored.retry_after
    return ProviderError(kind, stored.message, transient=stored.transient, retry_after=wait_s)


def _sooner(error: ProviderError, than: ProviderError | Halted | None) -> bool:
    """Whether a fallback may be back before the model that failed first."""
    if not isinstance(than, ProviderError):
        return than is None
    if not than.is_outage:
        return error.is_outage
    return error.is_outage and (error.retry_after or 0) < (than.retry_after or 0)


def _rate_key(llm: LLM) -> str:
    """One model at two endpoints has two rate limits."""
    if llm.base_url is None:
        return llm.model
    return f"{llm.model}@{urlsplit(llm.base_url).netloc.rpartition('@')[2]}"


def _as_sent(reply: records.ModelReplied | records.SideCall) -> Sent:
    message = Message("assistant", reply.text)
    if isinstance(reply, records.ModelReplied):
        message = stored_replies.restored(reply).message
    return Sent(Completion(message, "", Usage(), "chat", "standard"), reply.model, retries=0)
