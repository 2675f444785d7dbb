"""What `taskloom replay` puts in the place of everything that could have an effect."""

from typing import Protocol

from taskloom_contract.values import JsonObject
from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import (
    ModelReplied,
    SideCall,
    StepFinished,
    StepRaised,
    ToolFinished,
)


class EarlierRun(Protocol):
    """Each method raises `Halted` if the task cannot go on without what was not recorded."""

    @property
    def is_offline(self) -> bool:
        """No model is asked, and no file's content is at hand."""

    def tool_result(
        self, header: Header, tool: str, args: JsonObject, schema: JsonObject, *, has_effects: bool
    ) -> ToolFinished | None:
        """`None` if the tool is to run."""

    def step_result(self, key: StepKey, name: str) -> StepFinished | StepRaised: ...

    def reply(self, header: Header) -> ModelReplied | SideCall | None:
        """For a turn, or a side call. `None` if the model is to be asked."""
