"""Getting a request answered despite a provider's failures: retries, fallbacks, then waiting."""

import asyncio
import random
from dataclasses import dataclass
from itertools import count
from typing import NoReturn
from urllib.parse import urlsplit

from taskloom_contract.values import JsonObject, clean_text, clip
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal.halts import Failed, ForTime, Halted
from taskloom_planner.journal.host import Host, Record
from taskloom_planner.journal.replay import Step
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.exchange import Completion, ModelRequest
from taskloom_planner.providers.llm import LLM
from taskloom_planner.turns import budgets
from taskloom_planner.turns.streaming import ReplyStream

_FIRST_RETRY_S = 0.25
_LONGEST_RETRY_S = 5.0
"""A task does not hold its worker for a longer wait."""
_FIRST_WAIT_S = 2.0
_LONGEST_WAIT_S = 60.0


@dataclass(frozen=True)
class Answer:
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
        show: ReplyStream | None = None,
    ) -> Answer:
        """Try the model and then its fallbacks. Raises `ProviderError` if none has answered."""
        failure: ProviderError | Halted | None = None
        failures = 0
        for candidate in llm.with_fallbacks():
            for attempt in range(candidate.max_retries + 1):
                if failures:
                    await step.proceed()
                budgets.check_spending(self._host.allowance)
                try:
                    completion = await self._request(candidate, request, tokens, show)
                except ProviderError as error:
                    failures += 1
                    delay = await self._noted(step, candidate, error, attempt)
                    # A fallback that is set up wrongly must not end a task that could wait.
                    if error.kind == "context_overflow" or (candidate is llm and not error.passing):
                        raise
                    if candidate is llm or _sooner(error, failure):
                        failure = error
                    if error.passing and attempt < candidate.max_retries and delay is not None:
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
                    return Answer(completion, candidate.model, failures)
                break
        assert failure is not None
        raise failure

    async def give_way(self, step: Step, llm: LLM, error: ProviderError) -> NoReturn:
        """Leave the worker: for a while if the failure may pass, and otherwise for good."""
        # A model that has had nothing to say several times is not down, and each try is paid for.
        if not error.passing or error.kind == "empty":
            raise Halted(Failed(error.kind, error.message))
        waited = 0.0
        for number in count():
            part = f"wait.{self._host.job.retries}.{number}"
            if (earlier := step.recorded(part)) is None:
                break
            assert isinstance(earlier["seconds"], int | float)
            waited += earlier["seconds"]
        left = llm.outage_s - waited
        if left <= 0 or (error.retry_after or 0) > left:
            asked = f", and is asked to wait {error.retry_after:g} s" if error.retry_after else ""
            told = f"The task has waited {waited:.0f} s{asked}; `outage_s` is {llm.outage_s:g}."
            raise Halted(Failed(error.kind, f"{error.message} {told}"))
        seconds = min(error.retry_after or _backoff(_FIRST_WAIT_S, _LONGEST_WAIT_S, number), left)
        data = {**self._describe(step, llm, error), "seconds": seconds}
        await step.record(part, Record("model.waiting", data))
        raise Halted(ForTime(seconds, f"{llm.model}: {error.kind}"))

    async def _request(
        self, llm: LLM, request: ModelRequest, tokens: int, show: ReplyStream | None
    ) -> Completion:
        await self._host.limits.pace(
            _rate_key(llm),
            requests_per_minute=llm.requests_per_minute,
            tokens_per_minute=llm.tokens_per_minute,
            tokens=tokens,
        )
        if show is None:
            return await self._client.complete(llm, request, None)
        show.withdraw()
        completion = await self._client.complete(llm, request, show.feed)
        show.flush()
        return completion

    async def _noted(
        self, step: Step, llm: LLM, error: ProviderError, attempt: int
    ) -> float | None:
        """Report the failure. Returns the pause before a quick retry, if one is of any use."""
        data = {**self._describe(step, llm, error), "retries": attempt}
        self._host.note(Record("model.failed", data, error.usage))
        delay = error.retry_after or _backoff(_FIRST_RETRY_S, _LONGEST_RETRY_S, attempt)
        if error.kind == "rate_limited" and error.passing:
            await self._host.limits.slow_down(_rate_key(llm), delay)
        return delay if delay <= _LONGEST_RETRY_S else None

    def _refuse_if_budgeted(self, step: Step, llm: LLM, completion: Completion) -> None:
        try:
            budgets.check_unpriced(self._host.allowance, llm)
        except Halted:
            data: JsonObject = {"step": step.key, "model": llm.model, "error_class": "unpriced"}
            self._host.note(Record("model.failed", data, completion.usage))
            raise

    def _describe(self, step: Step, llm: LLM, error: ProviderError) -> JsonObject:
        message = clip(self._redactor.text(clean_text(error.message)), 1000)
        return {"step": step.key, "model": llm.model, "error_class": error.kind, "message": message}


def _sooner(error: ProviderError, than: ProviderError | Halted | None) -> bool:
    """Whether a fallback may be back before the model that failed first."""
    if not error.passing or error.kind == "empty" or not isinstance(than, ProviderError):
        return False
    return (error.retry_after or 0) < (than.retry_after or 0)


def _backoff(first: float, longest: float, number: int) -> float:
    return min(first * 2.0 ** min(number, 20), longest) * random.uniform(0.5, 1)


def _rate_key(llm: LLM) -> str:
    """One model at two endpoints has two rate limits."""
    if llm.base_url is None:
        return llm.model
    return f"{llm.model}@{urlsplit(llm.base_url).netloc.rpartition('@')[2]}"
