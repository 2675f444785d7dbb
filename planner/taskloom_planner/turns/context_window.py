"""One task's context window: the limits that it was given, and the one that it has learned."""

import math
from functools import partial
from itertools import chain, count

from taskloom_planner.context import pruning
from taskloom_planner.context.conversation import Conversation
from taskloom_planner.context.limits import ContextLimits
from taskloom_planner.context.transcript import transcript
from taskloom_planner.journal import parts, records
from taskloom_planner.journal.entries import records_of
from taskloom_planner.journal.halts import Failed, Halted
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import Cut
from taskloom_planner.journal.step import Step
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.llm import LLM
from taskloom_planner.turns.side_calls import SideCalls

_SHRINKING = (0.75, 0.6, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5)
"""After each refusal in one step, the share of what could be pruned that may stay."""
_GAP_TOKENS = 30
_MAX_SUMMARY_TOKENS = 1000
_MAX_TRANSCRIPT_TOKENS = 30_000


class ContextWindow:
    def __init__(self, host: Host, limits: ContextLimits, llm: LLM, side: SideCalls) -> None:
        self._host = host
        self._limits = limits
        self._llm = llm
        self._side = side
        self._tokens: float = limits.max_tokens or math.inf
        for overflow in records_of(records.ContextOverflowed, host.entries):
            if overflow.model == llm.model:
                self._tokens = min(self._tokens, overflow.limit)

    async def cut(
        self, step: Step, conversation: Conversation, *, fixed_tokens: int, fixed_messages: int
    ) -> Cut | None:
        """What must go for the conversation to fit beside the fixed part of a request."""
        tokens = self._tokens - fixed_tokens
        messages = (self._limits.max_messages or math.inf) - fixed_messages
        if (math.isinf(tokens) or conversation.tokens <= tokens) and (
            math.isinf(messages) or conversation.length <= messages
        ):
            return None
        every = self._limits.summarize_every
        summary_tokens = int(max(min(tokens / 6, _MAX_SUMMARY_TOKENS), 20)) if every else 0
        gap_tokens = max(_GAP_TOKENS + summary_tokens, sum(m.tokens for m in conversation.gap))
        cut = pruning.choose(
            conversation,
            self._limits.pruning,
            tokens=tokens - gap_tokens,
            messages=messages - 1,
        )
        if cut and cut.dropped and every and conversation.turns_since_summary >= every:
            cut = await self._summarized(step, conversation, cut, summary_tokens)
        needed = fixed_tokens + (pruning.apply(conversation, cut) if cut else conversation).tokens
        if needed > (self._limits.max_tokens or math.inf):
            message = (
                f"The instructions, tools, query and latest messages need about {needed:,} tokens "
                f"even when pruned, but `max_tokens` is {self._limits.max_tokens:,}. Raise it in "
                "the agent's `ContextLimits`, or shorten them."
            )
            raise Halted(Failed("context_overflow", message))
        return cut

    async def shrink(self, step: Step, error: ProviderError, *, refused: int, floor: int) -> None:
        """Learn from the refusal of `refused` tokens, of which `floor` can never be pruned."""
        part = partial(parts.overflow, self._host.job.retries)
        number = next(n for n in count() if step.recorded(part(n)) is None)
        if number >= len(_SHRINKING) or refused <= floor or refused > self._tokens:
            raise Halted(Failed(error.kind, f"{error.message} Nothing more can be pruned."))
        limit = floor + int((refused - floor) * _SHRINKING[number])
        # Estimates err high, so the window that the provider names may seem too small to hold any.
        if error.context_limit and error.context_limit > 2 * floor:
            limit = min(limit, int(0.9 * error.context_limit))
        overflow = records.ContextOverflowed(model=self._llm.model, refused=refused, limit=limit)
        await step.record(part(number), overflow)
        self._tokens = min(self._tokens, limit)

    async def _summarized(self, step: Step, before: Conversation, cut: Cut, tokens: int) -> Cut:
        gone = pruning.apply(before, cut).unsummarized
        room = int(min(0.6 * self._tokens, _MAX_TRANSCRIPT_TOKENS))
        text = transcript(list(chain.from_iterable(g.messages for g in gone)), 3 * room)
        summary = await self._side.summarize(
            step,
            parts.context_summary(len(gone)),
            self._llm,
            earlier=before.summary,
            text=text,
            tokens=tokens,
        )
        return cut if summary is None else cut.changed(summary=summary)
