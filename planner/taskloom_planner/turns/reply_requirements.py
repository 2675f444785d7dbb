"""What one turn asks of a model, and whether a reply has met it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel
from pydantic_core import to_json

from taskloom_planner.agent_settings import AgentSettings
from taskloom_planner.journal.records import ModelReplied
from taskloom_planner.messages import Message, Reply, ToolSpec
from taskloom_planner.turns import typed_output

_SPARINGLY = "Use a tool only where you cannot answer without it."
_ANSWER_NOW = "No tool may be called now. Answer with what you have."
_CALL_FIRST = "Call one of the tools before you answer."


@dataclass(frozen=True)
class Requirements:
    tools: Sequence[ToolSpec]
    tokens: int
    """What the tools and the schema take of the window."""
    tool_choice: Literal["auto", "required", "none"]
    output: type[BaseModel] | None
    is_final: bool
    """A reply without calls may be the task's answer, as against a planner's working text."""

    @property
    def reminder(self) -> list[Message]:
        """Not every provider honours `tool_choice`."""
        return [Message("user", _ANSWER_NOW)] if self.tools and self.tool_choice == "none" else []

    def check(self, reply: ModelReplied) -> tuple[ModelReplied, str | None]:
        """The reply with its typed `output`, and the objection to it if there is one."""
        if reply.tool_calls:
            return reply, _ANSWER_NOW if self.tool_choice == "none" else None
        if self.tool_choice == "required":
            return reply, _CALL_FIRST
        if self.output is None:
            return reply, None
        try:
            output = typed_output.read(self.output, reply.text)
        except ValueError as error:
            said = f"That is not a valid {self.output.__name__}: {error}."
            return reply, f"{said} Reply with the corrected JSON alone."
        return reply.changed(output=output, text=typed_output.as_text(output)), None


class ToolUse:
    """The agent's `tool_use` and its cap on consecutive calls, over the turns of one task."""

    def __init__(self, agent: AgentSettings) -> None:
        self._mode = agent.tool_use
        self._cap = agent.tool_limits.max_consecutive_calls
        self._has_called = False
        self._streak = 0
        self._measured: tuple[tuple[ToolSpec, ...], int] = ((), 0)
        self.instruction = _SPARINGLY if self._mode == "required_only" else ""

    def requirements(
        self, tools: Sequence[ToolSpec], output: type[BaseModel] | None, *, is_final: bool
    ) -> Requirements:
        offered = () if self._mode == "never" else tuple(tools)
        choice: Literal["auto", "required", "none"] = "auto"
        capped = bool(offered) and self._cap is not None and self._streak >= self._cap
        wants_object = output is not None and not is_final and not offered
        if self._mode == "never" or capped or wants_object:
            choice = "none"
        elif offered and self._mode == "always" and not self._has_called:
            choice = "required"
        tokens = self._tokens(offered) + (typed_output.schema_tokens(output) if output else 0)
        return Requirements(offered, tokens, choice, output, is_final)

    def saw(self, requirements: Requirements, reply: Reply) -> None:
        if requirements.tools:
            self._has_called = self._has_called or bool(reply.tool_calls)
            self._streak = self._streak + 1 if reply.tool_calls else 0

    def _tokens(self, tools: tuple[ToolSpec, ...]) -> int:
        if tools and tools != self._measured[0]:
            self._measured = tools, len(to_json(tools)) // 3
        return self._measured[1] if tools else 0
