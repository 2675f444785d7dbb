"""The approval that a rule's `pause` opens."""

from dataclasses import dataclass, field

from taskloom_contract.values import Json
from taskloom_planner.journal.host import Question
from taskloom_planner.journal.records import Stage


@dataclass(frozen=True)
class Asking:
    approvers: tuple[str, ...]
    scopes: dict[str | None, frozenset[str]] = field(default_factory=dict)
    """Of the tools that have been called. The API cannot look up those of a tool source."""

    def question(
        self, rule: str | None, stage: Stage, reason: str, tool: str | None, value: Json
    ) -> Question:
        """A call's arguments are shown as they are, and anything else under its stage's name."""
        return Question(
            "approval",
            "guardrail",
            tool=tool,
            args=value if stage == "tool_call" and isinstance(value, dict) else {str(stage): value},
            detail=f"{rule}: {reason}",
            scopes=tuple(sorted(self.scopes.get(tool, ()))),
            approvers=self.approvers,
        )
