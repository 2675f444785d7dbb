"""Getting a request answered despite a provider's failures: retries, fallbacks, then waiting."""

import asyncio
from dataclasses import dataclass
from itertools import count
from typing import NoReturn
from urllib.parse import urlsplit

from taskloom_contract.backoff import Backoff
from taskloom_contract.values import clean_text, clip
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal import parts, records
from taskloom_planner.journal.halts import Failed, ForTime, Halted
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.step import Step
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.exchange import Completion, ModelRequest
from taskloom_planner.providers.llm import LLM
from taskloom_planner.turns import budgets
from taskloom_planner.turns.streaming import ReplyStream

_QUICK_RETRIES = Backoff(0.25, 5)
"""A task does not hold its worker for a longer pause than these."""
_OUTAGE_WAITS = Backoff(2, 60)


@dataclass(frozen=True)
class Sent:
    completion: Completion
    model: str
    retries: int


class Retrier:
    def __init__(self, host: Host, client: ModelClient, redactor: Redactor) -> None:
        self._host = host
        self._client = client
        self._redactor = redactor

    async def send(
        self,
        step: Step,
        llm: LLM,
        request: ModelRequest,
        tokens: int,
        stream: ReplyStream | None = None,
    ) -> Sent:
        """Try the model and then its fallbacks. Raises `ProviderError` if none has answered."""
        failure: ProviderError | Halted | None = None
        failures = 0
        for candidate in llm.with_fallbacks():
            for attempt in range(candidate.max_retries + 1):
                if failures:
                    await step.proceed()
                budgets.check_spending(self._host.allowance)
                try:
                    completion = await self._request(candidate, request, tokens, stream)
                except ProviderError as error:
                    failures += 1
                    delay = await self._note_failure(step, candidate, error, attempt)
                    # A fallback that is set up wrongly must not end a task that could wait.
                    if error.kind == "context_overflow" or (
                        candidate is llm and not error.transient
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
                        self._refuse_if_budgeted(step, candidate, completion)
                    return Sent(completion, candidate.model, failures)
                break
        assert failure is not None
        raise failure

    async def wait_or_fail(self, step: Step, llm: LLM, error: ProviderError) -> NoReturn:
        """Leave the worker: for a while if the failure may pass, and otherwise for good."""
        # A model that has had nothing to say several times is not down, and each try is paid for.
        if not error.transient or error.kind == "empty":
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
        self, llm: LLM, request: ModelRequest, tokens: int, stream: ReplyStream | None
    ) -> Completion:
        await self._host.limits.pace(
            _rate_key(llm),
            requests_per_minute=llm.requests_per_minute,
            tokens_per_minute=llm.tokens_per_minute,
            tokens=tokens,
        )
        if stream is None:
            return await self._client.complete(llm, request, None)
        stream.withdraw()
        completion = await self._client.complete(llm, request, stream.feed)
        stream.flush()
        return completion

    async def _note_failure(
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

    def _refuse_if_budgeted(self, step: Step, llm: LLM, completion: Completion) -> None:
        try:
            budgets.check_unpriced(self._host.allowance, llm)
        except Halted:
            self._host.note(
                records.ModelFailed(
                    step=str(step.key),
                    model=llm.model,
                    error_class="unpriced",
                    usage=completion.usage,
                )
            )
            raise

    def describe(self, error: ProviderError) -> str:
        return clip(self._redactor.text(clean_text(error.message)), 1000)


def _sooner(error: ProviderError, than: ProviderError | Halted | None) -> bool:
    """Whether a fallback may be back before the model that failed first."""
    if not error.transient or error.kind == "empty" or not isinstance(than, ProviderError):
        return False
    return (error.retry_after or 0) < (than.retry_after or 0)


def _rate_key(llm: LLM) -> str:
    """One model at two endpoints has two rate limits."""
    if llm.base_url is None:
        return llm.model
    return f"{llm.model}@{urlsplit(llm.base_url).netloc.rpartition('@')[2]}"
