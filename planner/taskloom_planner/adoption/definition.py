"""An agent of another framework, with Taskloom's settings."""

from collections.abc import Callable
from typing import Any

from taskloom_planner.adoption.adapter import Adapter
from taskloom_planner.adoption.declarations import Declarations
from taskloom_planner.adoption.references import referenced
from taskloom_planner.agent import Agent, Out
from taskloom_planner.tools.task_context import TaskContext


class Adopted(Agent[Out]):
    """Its `llm` only names the framework's model, and holds what `adopt` was told about it."""

    adapter: Adapter
    declared: Declarations
    deps: Callable[[TaskContext[Any]], object] | None = None

    @property
    def shared(self) -> list[object]:
        """What `deps` hands out without making it, so that every task has it."""
        return referenced(self.deps, None, 3)

    @property
    def output_type(self) -> object:
        return None if self.adapter.survey.output is str else self.adapter.survey.output

    @property
    def tool_names(self) -> list[str]:
        return sorted(self.adapter.survey.tools)

    @property
    def has_more_tools(self) -> bool:
        return self.adapter.survey.has_more_tools

    @property
    def gaps(self) -> list[str]:
        """What is not durable, for `taskloom check`."""
        survey = self.adapter.survey
        return survey.gaps + [
            f"The tool {name!r} runs another agent, and counts as having effects of its own. So "
            "after a wait or a crash in that agent, a person is asked before it runs again. If it "
            "has none, declare it `read` in `side_effects`."
            for name in sorted(survey.agent_tools)
            if (tool := self.declared.tool(name)).has_effects and not tool.idempotent
        ]

    async def aclose(self) -> None:
        await self.adapter.aclose()
