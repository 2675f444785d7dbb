"""The interface that every planner is written against, the built-in ones included."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from taskloom_planner.inbox import Inbox
from taskloom_planner.interaction import Interaction
from taskloom_planner.messages import Message
from taskloom_planner.tool_calls.toolkit import Toolkit
from taskloom_planner.turns.model import Model


@dataclass(frozen=True, kw_only=True)
class PlannerResult:
    answer: str = ""
    output: object = None
    """The typed answer, where the agent has an `output`."""
    finish_reason: Literal["answer_complete", "no_path", "budget_exhausted", "error"] = (
        "answer_complete"
    )
    messages: Sequence[Message] = ()
    """The conversation. Only its length is kept, since the journal holds every step."""
    stats: Mapping[str, object] = field(default_factory=dict)
    """Shown in the task's last event."""
    error: str | None = None


class ModelChecker(ABC):  # noqa: B024
    async def check_model(self) -> str | None:
        """For `taskloom check` and the console, if it calls a model without `model.complete`.

        Send that model a small request, and return its name. What this raises is shown as the
        fault. With `None`, the agent's `llm` is checked.
        """
        return None


class Planner(ModelChecker):
    """Decides what a task does next.

    After a wait or a crash `solve` runs again from the top, and each finished call on `model`,
    `toolkit`, `inbox` and `interaction` returns what it returned before. So `solve` must make the
    same calls in the same order each time. One instance serves many tasks at once.
    """

    @abstractmethod
    async def solve(
        self,
        *,
        system_prompt: str,
        user_message: str,
        toolkit: Toolkit,
        model: Model,
        max_turns: int,
        inbox: Inbox,
        interaction: Interaction,
    ) -> PlannerResult: ...
