"""One call of the scripted model, whichever API it uses and however it arrives."""

import asyncio
import itertools
import json
from collections import Counter, defaultdict

from taskloom.testing import chat, conversation, reasoning
from taskloom.testing.api import Answer, Api, BadRequest, Json, Turn, Via
from taskloom.testing.prompt_cache import PromptCache
from taskloom.testing.scripts import Scripts


class Provider:
    def __init__(self, scripts: Scripts, context_chars: int | None) -> None:
        self.context_chars = context_chars
        self.refusals: list[str] = []
        self.in_flight = 0
        self.peak_in_flight = 0
        self.gates: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)
        self.billed: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """The calls that were answered and their tokens, by tier or completion window."""
        self._scripts = scripts
        self._numbers = itertools.count(1)
        self._cache = PromptCache()
        self._tries: Counter[tuple[str, int]] = Counter()

    def accept(self, api: Api, native: Json, size: int, via: Via) -> Turn:
        """Check a request, and ask its script."""
        request = api.read(native)
        conversation.check(request)
        if self.context_chars and size > self.context_chars:
            raise BadRequest(api.TOO_LONG, "context_length_exceeded")
        if api is not chat or via != "direct":
            request = {**request, "native": native, "via": via}
        query, step, reply = self._scripts.ask(request)

        fails_with = None
        if reply.fail and (tries := self._tries[query, step]) < len(reply.fail):
            self._tries[query, step] += 1
            fails_with = reply.fail[tries]
        suffix = ""
        if api is not chat:
            suffix = conversation.unused_suffix(step, request["messages"])
            suffix += reasoning.call_suffix(api.NAME, native["model"]) if reply.think else ""
        calls = conversation.tool_calls(reply, step, request, suffix)
        return Turn(next(self._numbers), native, size, via, reply, calls, fails_with)

    def generate(self, api: Api, turn: Turn) -> Json:
        """The whole reply. This uses the prompt cache, and is billed."""
        tokens = api.count(turn, self._cache)
        bill = self.billed[_tier(turn)]
        bill["calls"] += 1
        bill["input_tokens"] += tokens.total
        bill["cache_read_tokens"] += tokens.read
        bill["output_tokens"] += turn.output_tokens
        for ttl, written in tokens.written_by_ttl.items():
            bill[f"cache_write_{ttl}_tokens"] += written
        return api.whole(turn, tokens)

    async def irregular(self, api: Api, turn: Turn) -> Answer | None:
        """The scripted failure or the raw reply, if the turn has one."""
        reply = turn.reply
        if (status := turn.fails_with) is not None:
            failure = api.error(status, "scripted failure", "scripted")
            return Answer(status, json.dumps(failure), headers=reply.headers)
        if reply.raw:
            await self.hold(turn)
            return Answer(reply.raw.status, reply.raw.body, reply.raw.content_type, reply.headers)
        return None

    async def answer_queued(self, api: Api, turn: Turn) -> Answer:
        """Answer a call that no connection waits for. If it is cancelled, it is not billed."""
        if answer := await self.irregular(api, turn):
            answer.status = answer.status or 500
            return answer
        await self.hold(turn)
        return Answer.of(self.generate(api, turn))

    async def hold(self, turn: Turn) -> None:
        self.in_flight += 1
        self.peak_in_flight = max(self.peak_in_flight, self.in_flight)
        try:
            if turn.reply.gate is not None:
                await self.gates[turn.reply.gate].wait()
            if turn.reply.delay:
                await asyncio.sleep(turn.reply.delay)
        finally:
            self.in_flight -= 1

    def refuse(self, api: Api, error: Exception) -> Answer:
        if not isinstance(error, BadRequest):
            # A 400 fails the task at once with this message. A 500 would be retried.
            error = BadRequest(f"The scripted model could not reply: {error!r}")
        self.refusals.append(str(error))
        return Answer.of(api.error(error.status, str(error), error.code), error.status)


def _tier(turn: Turn) -> str:
    if turn.via == "batch":
        return "batch"
    if turn.via == "background":
        return str(
            (turn.native.get("background_options") or {}).get("completion_window", "soonest")
        )
    return "flex" if turn.native.get("service_tier") == "flex" else "standard"
