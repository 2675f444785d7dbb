"""What a task is told before its query: the session's earlier turns, its briefing and its files."""

import asyncio
from collections.abc import Sequence

from taskloom_planner.context.groups import Group, group
from taskloom_planner.context.transcript import clip_to_tokens, transcript
from taskloom_planner.files.loading import introduction
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal import parts, records
from taskloom_planner.journal.entries import records_of
from taskloom_planner.journal.host import Host, PastTurn
from taskloom_planner.journal.step import Step
from taskloom_planner.memory.short_term import ShortTermMemory
from taskloom_planner.messages import Message, data_message
from taskloom_planner.providers.llm import LLM
from taskloom_planner.turns.side_calls import SideCalls

_BRIEFING = {
    "conversation": "The conversation of the task that started this one",
    "results": "Results of this session's background tasks",
    "notices": "Outcomes of background tasks since the last turn",
}


class Preamble:
    def __init__(
        self, host: Host, settings: ShortTermMemory, llm: LLM, side: SideCalls, redactor: Redactor
    ) -> None:
        self._host = host
        self._settings = settings
        self._summarizer = settings.summarizer or llm
        self._side = side
        self._redactor = redactor
        self._recalling = asyncio.Lock()
        job = host.job
        keyed = not settings.require_explicit_key or (job.explicit_session and bool(job.user_id))
        recalled = next(records_of(records.MemoryRecalled, host.entries), None)
        self._due = recalled is None and job.remembers and keyed and settings.strategy != "none"
        self.groups = self._arrange(recalled)

    async def prepare(self, step: Step) -> None:
        """Read the memory once, so that a resumed task sees what it saw at first."""
        if self._due:
            async with self._recalling:
                if self._due:
                    self.groups = self._arrange(
                        await step.record(parts.MEMORY, await self._recall(step))
                    )
                    self._due = False

    async def _recall(self, step: Step) -> records.MemoryRecalled:
        settings = self._settings
        rolling = settings.strategy == "rolling_summary"
        history = await self._host.memory.load(None if rolling else settings.full_turns)
        summary_tokens = min(settings.summary_max_tokens, settings.total_max_tokens // 2)
        room = settings.total_max_tokens - (summary_tokens if rolling else 0)
        recent = _latest(history.turns, settings.full_turns, room)
        older = history.turns[: len(history.turns) - len(recent)]

        summary = clip_to_tokens(history.summary, summary_tokens) if rolling else ""
        if rolling and older:
            said = [message for turn in older for message in _exchange(turn.query, turn.answer)]
            text = transcript(said, max(3 * settings.total_max_tokens, 400 * len(older) + 100))
            # The part is named for what it covers, since a crash may follow `save_summary`.
            part = parts.memory_summary(older[-1].at)
            rolled = await self._side.summarize(
                step,
                part,
                self._summarizer,
                earlier=summary,
                text=self._redactor.text(text),
                tokens=summary_tokens,
            )
            # After a failure the turns stay uncovered, and the next turn's summary takes them in.
            if rolled is not None:
                summary = rolled
                await self._host.memory.save_summary(summary, older[-1].at)
        safe = self._redactor.text
        turns = (records.RecalledTurn(query=safe(t.query), answer=safe(t.answer)) for t in recent)
        return records.MemoryRecalled(summary=safe(summary), turns=tuple(turns))

    def _arrange(self, recalled: records.MemoryRecalled | None) -> tuple[Group, ...]:
        sections: list[Sequence[Message]] = []
        if recalled and (summary := recalled.summary):
            sections.append([data_message("Summary of earlier turns", summary, importance=0.6)])
        sections += (_exchange(t.query, t.answer) for t in (recalled.turns if recalled else ()))
        for key, label in _BRIEFING.items():
            if value := self._host.job.briefing.get(key):
                sections.append([data_message(label, value, importance=0.8)])
        if files := self._host.job.files:
            sections.append([introduction(files)])
        return tuple(group(at - len(sections), messages) for at, messages in enumerate(sections))


def _exchange(query: str, answer: str) -> list[Message]:
    return [Message("user", query, importance=0.5), Message("assistant", answer or "(no answer)")]


def _latest(turns: Sequence[PastTurn], at_most: int, tokens: int) -> list[PastTurn]:
    """The most recent turns that fit. The very last one is cut short sooner than left out."""
    chosen: list[PastTurn] = []
    for turn in reversed(turns[max(len(turns) - at_most, 0) :]):
        size = sum(message.tokens for message in _exchange(turn.query, turn.answer))
        if size > tokens:
            if not chosen:
                query = clip_to_tokens(turn.query, tokens // 2 - 4)
                left = tokens - Message("user", query).tokens - 4
                chosen.append(PastTurn(turn.at, query, clip_to_tokens(turn.answer, left)))
            break
        chosen.append(turn)
        tokens -= size
    return chosen[::-1]
