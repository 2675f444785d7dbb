"""Step keys: `tool:0` is a task's first tool call, and `tool:0/intent:0` a part of that call."""

from typing import Literal, NamedTuple, Self

StepKind = Literal[
    "model", "tool", "inbox", "step", "progress", "question", "answer",
    "sleep", "signal", "child", "result", "cancel", "map",
]  # fmt: skip


class StepKey(NamedTuple):
    """Identifies a record within its task. `str` gives the form that is stored and shown."""

    kind: str
    number: int | None = None
    """Counts the task's steps of this kind. The keys below, which only hold parts, have none."""
    parts: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        head, *parts = text.split("/")
        kind, _, number = head.partition(":")
        if number.isdecimal():
            return cls(kind, int(number), tuple(parts))
        return cls(head, None, tuple(parts))

    def __str__(self) -> str:
        head = self.kind if self.number is None else f"{self.kind}:{self.number}"
        return "/".join((head, *self.parts)) if self.parts else head

    @property
    def step(self) -> "StepKey":
        """The key without its parts."""
        return StepKey(self.kind, self.number)

    @property
    def is_step(self) -> bool:
        """Whether a record under this key finishes a step."""
        return self.number is not None and not self.parts

    def part(self, name: str) -> "StepKey":
        return StepKey(self.kind, self.number, (*self.parts, name))


TOOL_JOB = StepKey("tool", 0)
"""The only step of a task that is one tool call."""

# What is recorded outside any step takes no number, so a release may switch it on or off while
# tasks are in flight.
QUERY = StepKey("query")
SESSION = StepKey("session")
VECTOR_MEMORY = StepKey("vector_memory")
TOOL_SOURCES = StepKey("sources")
AGENT = StepKey("agent")
WORKFLOW = StepKey("workflow")


def steering(number: int) -> StepKey:
    """Counts from 1, in the order in which the task has read its steering messages."""
    return StepKey(f"steering.{number}")


def text_file(artifact_id: str) -> StepKey:
    return StepKey(f"file.{artifact_id}")
