"""The text that an attempt's open steps have streamed, kept for listeners who come late."""

from collections import deque
from dataclasses import dataclass, field

from taskloom_planner.journal.host import Channel
from taskloom_planner.journal.keys import StepKey
from taskloom_service.lifecycle.attempts import Attempt
from taskloom_service.pubsub.bus import Bus, Chunk, chunks_of

MAX_KEPT_CHARS = 1_000_000
"""Of one step's channel. A tool may stream without end, so the oldest text goes."""


@dataclass(slots=True)
class _Text:
    pieces: deque[str] = field(default_factory=deque)
    start: int = 0
    end: int = 0


class StreamedText:
    def __init__(self, pubsub: Bus, attempt: Attempt) -> None:
        self._pubsub = pubsub
        self._attempt = attempt
        self._steps: dict[StepKey, dict[Channel, _Text]] = {}
        self._resets: dict[StepKey, int] = {}

    @property
    def answer(self) -> str:
        return "".join(
            p for step in self._steps.values() if "answer" in step for p in step["answer"].pieces
        )

    def add(self, step: StepKey, channel: Channel, text: str) -> None:
        if channel == "reset":
            self._steps.pop(step, None)
            self._resets[step] = self._resets.get(step, 0) + 1
            return self._send(step, channel, text, 0)
        channels = self._steps.setdefault(step, {})
        kept = channels.get(channel) or channels.setdefault(channel, _Text())
        self._send(step, channel, text, kept.end)
        kept.pieces.append(text)
        kept.end += len(text)
        while kept.end - kept.start > MAX_KEPT_CHARS and channel != "answer":
            kept.start += len(kept.pieces.popleft())
        return None

    def forget(self, step: StepKey) -> None:
        self._steps.pop(step, None)

    def repeat(self) -> None:
        for step, channels in self._steps.items():
            for channel, kept in channels.items():
                self._send(step, channel, "".join(kept.pieces), kept.start, is_all=True)

    def _send(
        self, step: StepKey, channel: Channel, text: str, offset: int, *, is_all: bool = False
    ) -> None:
        resets = self._resets.get(step, 0)
        chunk = Chunk(str(step), channel, text, offset, self._attempt.number, resets, is_all)
        self._pubsub.send(chunks_of(self._attempt.task_id), tuple(chunk), at_once=False)
