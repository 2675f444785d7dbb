"""One model call, from top to bottom. `ModelCall.run` is the work of its step.

1. Check the budget of turns, and put the prompt together.
2. Fit it to the context window, and load its files.
3. Take the reply from the cache, or send the request, with retries and fallbacks. A request that
   is queued halts the step here, and the step comes back to it from the top.
4. Check the reply against what was required, and then with guardrails. If it is refused, tell
   the model why and go back to 2.
5. Return the record, which the journal commits.
"""

import time
from dataclasses import dataclass, field, replace

from taskloom_contract.resources import Usage
from taskloom_contract.values import clip
from taskloom_planner.context import pruning
from taskloom_planner.context.conversation import Conversation
from taskloom_planner.context.groups import distinct_ids
from taskloom_planner.context.transcript import transcript
from taskloom_planner.files.loading import FileLoader
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.journal import parts
from taskloom_planner.journal.halts import Failed, Halted
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import ContextPruned, ModelRefused, ModelReplied
from taskloom_planner.journal.step import Step, ms_since
from taskloom_planner.messages import Message
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.exchange import Channel, ModelRequest
from taskloom_planner.providers.llm import LLM
from taskloom_planner.turns import budgets, stored_replies, typed_output
from taskloom_planner.turns.context_window import ContextWindow
from taskloom_planner.turns.prompts import Prompt, Prompts
from taskloom_planner.turns.reply_requirements import Requirements
from taskloom_planner.turns.requests.writing import Request, RequestWriter
from taskloom_planner.turns.retries import Retrier, Sent
from taskloom_planner.turns.streaming import ReplyStream

MAX_TRIES = 4
_QUOTED_CHARS = 2000


@dataclass(frozen=True)
class SharedByCalls:
    """What the model calls of one attempt have in common."""

    host: Host
    llm: LLM
    guard: Guard
    retrier: Retrier
    window: ContextWindow
    prompts: Prompts
    turn_budget: budgets.TurnBudget
    requests: RequestWriter
    files: FileLoader
    call_ids: set[str] = field(default_factory=set)


class ModelCall:
    def __init__(
        self, shared: SharedByCalls, given: tuple[Message, ...], requirements: Requirements
    ) -> None:
        self._shared = shared
        self._given = given
        self._requirements = requirements
        self._tail = requirements.reminder
        """What follows the conversation: a reminder, and the refused replies with the reasons."""
        self._cache_key: str | None = None
        self._started = 0.0
        self._messages: list[Message] | None = None
        self.prompt: Prompt | None = None
        self.request: Request | None = None
        """These two stay `None` if the step is replayed."""

    async def run(self, step: Step) -> ModelReplied:
        host, guard = self._shared.host, self._shared.guard
        self._shared.turn_budget.take(step)
        prompt = self.prompt = await self._shared.prompts.build(step, self._given)
        stream = ReplyStream(host, step.key, guard.redactor, self._text_channel())
        for number in range(MAX_TRIES):
            part = parts.model_try(host.job.retries, number)
            if (refused := step.recorded(part)) is None:
                await guard.apply_slow_verdicts()
                reply, objection = guard.held(step.under(part), ModelReplied), None
                if reply is None:
                    reply = await self._fit_and_send(step, part, prompt, stream)
                    reply, objection = self._requirements.check(reply)
                if self._requirements.is_final and not (objection or reply.tool_calls):
                    checked = await guard.check_work(step.under(part), reply)
                    reply, objection = checked.value, checked.refusal
                if not objection:
                    return await self._accepted(step, reply, prompt)
                stream.withdraw()
                # A refused reply is journalled, because it has been paid for too.
                refused = await step.record(part, self._refused(reply, objection))
            self._tail += [Message("assistant", refused.text), Message("user", refused.objection)]
        last = self._tail[-1].content
        message = f"The model gave no acceptable reply in {MAX_TRIES} tries. {last}"
        raise Halted(Failed("no_valid_answer", message, "no_path"))

    async def _fit_and_send(
        self, step: Step, part: parts.Part[ModelRefused], prompt: Prompt, stream: ReplyStream
    ) -> ModelReplied:
        """One reply, pruning for as long as the provider finds the request too large."""
        shared, required, whole = self._shared, self._requirements, prompt.conversation
        self._started = time.monotonic()
        fixed = [*prompt.system, *self._tail]
        fixed_tokens = required.tokens + sum(message.tokens for message in fixed)
        schema = typed_output.schema_of(required.output) if required.output else None
        choice = required.tool_choice if required.tools else "auto"
        while True:
            cut = await shared.window.cut(
                step, whole, fixed_tokens=fixed_tokens, fixed_messages=len(fixed)
            )
            fitted = pruning.apply(whole, cut) if cut else whole
            self._messages = self._assembled(prompt, fitted)
            request = ModelRequest(
                await shared.files.loaded(self._messages),
                required.tools,
                choice,
                schema,
                provider_tools=required.tool_choice != "none",
                shared_chars=prompt.shared_chars,
            )
            tokens = fixed_tokens + fitted.tokens
            try:
                if (reply := await self._cached(request, stream)) is None:
                    sent = await shared.retrier.send(
                        step, part, shared.llm, request, tokens, stream
                    )
                    reply = self._record_of(sent)
                break
            except ProviderError as error:
                stream.withdraw()
                if error.kind != "context_overflow":
                    await shared.retrier.wait_or_fail(step, shared.llm, error)
                floor = fixed_tokens + sum(g.tokens for g in fitted.groups if g.is_query)
                await shared.window.shrink(step, error, refused=tokens, floor=floor)
                await step.proceed()
        if cut:
            reply = reply.changed(cut=cut)
            sizes = ContextPruned(step=str(step.key), before=whole.tokens, after=fitted.tokens)
            shared.host.note(sizes)
        return reply

    async def _cached(self, request: ModelRequest, stream: ReplyStream) -> ModelReplied | None:
        host, llm = self._shared.host, self._shared.llm
        # Only the first request is a key: what was accepted in the end is the reply to it.
        if not llm.cache_ttl_s or self._tail != self._requirements.reminder:
            return None
        self._cache_key = stored_replies.cache_key(llm, request)
        if not (found := await host.cache.get(self._cache_key)):
            return None
        budgets.check_spending(host.allowance)
        hit = ModelReplied.model_validate(found)
        stream.feed("answer", hit.text)
        stream.flush()
        message, usage = stored_replies.restored(hit).message, Usage(cache_hits=1)
        return self._record(message, hit.reasoning, hit.model, usage, cached=True)

    def _record_of(self, sent: Sent) -> ModelReplied:
        done = sent.completion
        reply = self._record(done.message, done.reasoning, sent.model, done.usage, sent.retries)
        return reply if done.tier == "standard" else reply.changed(tier=done.tier)

    def _record(
        self,
        message: Message,
        reasoning: str,
        model: str,
        usage: Usage,
        retries: int = 0,
        *,
        cached: bool = False,
    ) -> ModelReplied:
        if message.tool_calls:
            calls = distinct_ids(message.tool_calls, self._shared.call_ids)
            if calls != message.tool_calls:
                message = replace(message, tool_calls=calls)
        fields = stored_replies.stored(message, reasoning, self._shared.guard.redactor)
        return ModelReplied(
            **fields,
            model=model,
            retries=retries,
            cached=cached,
            usage=usage,
            latency_ms=ms_since(self._started),
        )

    def _refused(self, reply: ModelReplied, objection: str) -> ModelRefused:
        quoted = transcript([stored_replies.restored(reply).message], _QUOTED_CHARS)
        return ModelRefused(
            text=quoted.removeprefix("assistant: "),
            objection=clip(self._shared.guard.redactor.text(objection), _QUOTED_CHARS),
            model=reply.model,
            usage=reply.usage,
        )

    async def _accepted(self, step: Step, reply: ModelReplied, prompt: Prompt) -> ModelReplied:
        ttl_s = self._shared.llm.cache_ttl_s
        if ttl_s and self._cache_key and not reply.cached:
            cache = self._shared.host.cache
            await cache.put(self._cache_key, stored_replies.cacheable(reply), ttl_s)
        usage = (reply.usage or Usage()).model_copy(update={"turns": 1})
        shown = stored_replies.shown_prompt(prompt.new, self._shared.guard.redactor)
        if (messages := self._messages) is None:  # A guardrail has held an earlier attempt's reply.
            whole = prompt.conversation
            fitted = pruning.apply(whole, reply.cut) if reply.cut else whole
            messages = self._assembled(prompt, fitted)
        tools = self._requirements.tools
        sent, self.request = self._shared.requests.describe(step.key, messages, tools, shown)
        return reply.changed(prompt=shown, sent=sent, usage=usage)

    def _assembled(self, prompt: Prompt, fitted: Conversation) -> list[Message]:
        return [*prompt.system, *fitted.messages(), *self._tail]

    def _text_channel(self) -> Channel | None:
        if self._shared.guard.holds_output:
            return None
        if self._requirements.is_final:
            return "answer"
        return None if self._requirements.output else "reasoning"
