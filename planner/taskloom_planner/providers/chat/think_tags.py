"""Reasoning that a model writes between tags at the start of its answer."""

import re

from taskloom_planner.providers.exchange import OnChunk
from taskloom_planner.providers.framing import load

_OPENINGS = ("<think>", "<thinking>", "<thought>")
# Not in quotes, and not a word of a sentence.
_LONE_CLOSING = re.compile(r"""(?<![`"'])</think(?:ing)?>(?![`"'])(?:(?<!\s</think>)|(?! \w))""")


def split_at_lone_closing(text: str) -> tuple[str, str] | None:
    """The reasoning and the answer, where a chat template has put the opening tag in the prompt."""
    if "</think" not in text or not (closing := _LONE_CLOSING.search(text)):
        return None
    if "<think" in text[: closing.start()]:
        return None
    try:
        load(text.encode(errors="replace"))
    except ValueError:
        return text[: closing.start()], text[closing.end() :].lstrip()
    return None  # The tag is inside a typed answer.


class ThinkTags:
    """Splits streamed text into reasoning and answer, even if a tag spans two chunks.

    A tag counts only at the very start, so an answer may mention such a tag.
    """

    def __init__(self, emit: OnChunk) -> None:
        self._emit = emit
        self._held = ""
        self._closing = ""
        self.feed = self._at_start

    def close(self) -> None:
        if self._held:
            self._emit("reasoning" if self._closing else "answer", self._held)
            self._held = ""
        del self.feed, self._emit  # Both are in reference cycles.

    def _at_start(self, text: str) -> None:
        text, self._held = self._held + text, ""
        start = text.lstrip()
        if start[:1] in ("", "<"):
            for opening in _OPENINGS:
                if start.startswith(opening):
                    self._closing, self.feed = f"</{opening[1:]}", self._inside
                    self.feed(start[len(opening) :])
                    return
                if opening.startswith(start):
                    self._held = text
                    return
        self.feed = self._in_answer
        self.feed(text)

    def _inside(self, text: str) -> None:
        thought, closed, rest = (self._held + text).partition(self._closing)
        self._held = ""
        cut = thought.rfind("<")
        if not closed and cut >= 0 and self._closing.startswith(thought[cut:]):
            thought, self._held = thought[:cut], thought[cut:]
        if thought:
            self._emit("reasoning", thought)
        if closed:
            self.feed = self._after
            self.feed(rest)

    def _after(self, text: str) -> None:
        if text := text.lstrip():
            self.feed = self._in_answer
            self.feed(text)

    def _in_answer(self, text: str) -> None:
        self._emit("answer", text)
