"""One turn of the model: as many requests as it takes to get a reply that may stand."""

import time
from dataclasses import dataclass, replace

from taskloom_contract.resources import Usage
from taskloom_contract.values import Json, JsonObject, clip
from taskloom_planner.context import pruning
from taskloom_planner.context.conversation import Conversation
from taskloom_planner.context.groups import distinct_ids
from taskloom_planner.context.transcript import transcript
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.journal.halts import Failed, Halted
from taskloom_planner.journal.host import Host, Record
from taskloom_planner.journal.replay import Step
from taskloom_planner.messages import Message
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.exchange import Channel, ModelRequest
from taskloom_planner.providers.llm import LLM
from taskloom_planner.turns import budgets, stored_replies, typed_output
from taskloom_planner.turns.context_window import ContextWindow
from taskloom_planner.turns.reply_requirements import Requirements
from taskloom_planner.turns.retries import Retrier
from taskloom_planner.turns.streaming import ReplyStream

MAX_TRIES = 4
_QUOTED_CHARS = 2000
_ONE_TURN = Usage(turns=1)
_CACHE_HIT = Usage(cache_hits=1)


@dataclass(frozen=True)
class Setting:
    """What the turns of one task share."""

    host: Host
    llm: LLM
    guard: Guard
    retrier: Retrier
    window: ContextWindow
    call_ids: set[str]


class ModelCall:
    def __init__(
        self,
        setting: Setting,
        step: Step,
        system: list[Message],
        conversation: Conversation,
        requirements: Requirements,
    ) -> None:
        self._on = setting
        self._step = step
        self._system = system
        self._conversation = conversation
        self._requirements = requirements
        self._tail = requirements.reminder
        self._cache_key: str | None = None
        self._show = ReplyStream(
            setting.host, step.key, setting.guard.redactor, self._text_channel()
        )

    async def take(self, prompt: Json) -> Record:
        """Ask until nothing objects to the reply. Refused ones are journalled, as they cost too."""
        host, step = self._on.host, self._step
        objection = ""
        for number in range(MAX_TRIES):
            part = f"try.{host.job.retries}.{number}"
            if (refused := step.recorded(part)) is None:
                checked = await self._on.guard.check_answer(
                    Step(host, replace(step.stamp, key=f"{step.key}/{part}")),
                    self._draft,
                    keys=("output", "text", "reasoning", "extra"),
                    is_answer=self._is_answer,
                )
                record = checked.record
                if not (said := record.data.get("objection") or checked.feedback):
                    return await self._accepted(record, prompt)
                self._show.withdraw()
                quoted = transcript([stored_replies.restored(record.data).message], _QUOTED_CHARS)
                data: JsonObject = {
                    "text": quoted.removeprefix("assistant: "),
                    "objection": clip(self._on.guard.redactor.text(str(said)), _QUOTED_CHARS),
                    "model": record.data["model"],
                }
                refused = await step.record(part, Record("model.refused", data, record.usage))
            objection = str(refused["objection"])
            self._tail += [Message("assistant", str(refused["text"])), Message("user", objection)]
        message = f"The model gave no acceptable reply in {MAX_TRIES} tries. {objection}"
        raise Halted(Failed("no_valid_answer", message, "no_path"))

    async def _accepted(self, record: Record, prompt: Json) -> Record:
        ttl_s = self._on.llm.cache_ttl_s
        if ttl_s and self._cache_key and not record.data["cached"]:
            await self._on.host.cache.put(
                self._cache_key, stored_replies.cacheable(record.data), ttl_s
            )
        usage = record.usage.model_copy(update={"turns": 1}) if record.usage else _ONE_TURN
        return Record(record.type, {**record.data, "prompt": prompt}, usage)

    async def _draft(self) -> Record:
        """One reply, pruning for as long as the provider finds the request too large."""
        on, requirements = self._on, self._requirements
        started = time.monotonic()
        fixed = [*self._system, *self._tail]
        schema = typed_output.schema_of(requirements.output) if requirements.output else None
        fixed_tokens = requirements.tokens + sum(message.tokens for message in fixed)
        while True:
            cut = await on.window.cut(
                self._step, self._conversation, fixed_tokens=fixed_tokens, fixed_messages=len(fixed)
            )
            fitted = pruning.apply(self._conversation, cut) if cut else self._conversation
            messages = [*self._system, *fitted.messages(), *self._tail]
            choice = requirements.tool_choice if requirements.tools else "auto"
            tokens = fixed_tokens + fitted.tokens
            try:
                data, usage = await self._ask(
                    ModelRequest(messages, requirements.tools, choice, schema), tokens
                )
                break
            except ProviderError as error:
                self._show.withdraw()
                if error.kind != "context_overflow":
                    await on.retrier.give_way(self._step, on.llm, error)
                floor = fixed_tokens + sum(g.tokens for g in fitted.groups if g.is_query)
                await on.window.shrink(self._step, error, refused=tokens, floor=floor)
                await self._step.proceed()
        data |= requirements.judge(data)
        data["latency_ms"] = round((time.monotonic() - started) * 1000, 1)
        if cut:
            data["cut"] = cut.model_dump(mode="json", exclude_defaults=True)
            sizes: JsonObject = {"before": self._conversation.tokens, "after": fitted.tokens}
            on.host.note(Record("context.pruned", {"step": self._step.key, **sizes}))
        return Record("model.replied", data, usage)

    async def _ask(self, request: ModelRequest, tokens: int) -> tuple[JsonObject, Usage]:
        on = self._on
        # Only a turn's first request is a key: what was accepted in the end is the reply to it.
        if on.llm.cache_ttl_s and self._tail == self._requirements.reminder:
            self._cache_key = stored_replies.cache_key(on.llm, request)
            if hit := await on.host.cache.get(self._cache_key):
                budgets.check_spending(on.host.allowance)
                reply = stored_replies.restored(hit)
                self._show.feed("answer", reply.text)
                self._show.flush()
                data = self._stored(reply.message, reply.reasoning)
                return data | {"model": hit["model"], "retries": 0, "cached": True}, _CACHE_HIT
        answer = await on.retrier.send(self._step, on.llm, request, tokens, self._show)
        data = self._stored(answer.completion.message, answer.completion.reasoning)
        data |= {"model": answer.model, "retries": answer.retries, "cached": False}
        return data, answer.completion.usage

    def _stored(self, message: Message, reasoning: str) -> JsonObject:
        if message.tool_calls:
            calls = distinct_ids(message.tool_calls, self._on.call_ids)
            if calls != message.tool_calls:
                message = replace(message, tool_calls=calls)
        return stored_replies.stored(message, reasoning, self._on.guard.redactor)

    def _is_answer(self, data: JsonObject) -> bool:
        return self._requirements.is_final and not data["tool_calls"] and "objection" not in data

    def _text_channel(self) -> Channel | None:
        if self._on.guard.holds_output:
            return None
        if self._requirements.is_final:
            return "answer"
        return None if self._requirements.output else "reasoning"
