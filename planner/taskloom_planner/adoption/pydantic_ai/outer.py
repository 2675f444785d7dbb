"""What must come after all of the agent's own capabilities."""

from dataclasses import dataclass
from typing import Any

from pydantic_ai import (
    AbstractToolset,
    CombinedToolset,
    ModelRequestNode,
    RunContext,
    ToolCallPart,
    ToolDefinition,
    ToolFailed,
    UserPromptPart,
)
from pydantic_ai.capabilities import AbstractCapability, AgentNode, CapabilityOrdering

from taskloom_planner.adoption.pydantic_ai import messages
from taskloom_planner.adoption.pydantic_ai.toolsets import BuiltIn, Stepped
from taskloom_planner.adoption.runs import current_run


@dataclass
class Outer(AbstractCapability[Any]):
    carrier: AbstractToolset[Any]

    def get_ordering(self) -> CapabilityOrdering:
        return CapabilityOrdering(position="outermost")

    def get_wrapper_toolset(self, toolset: AbstractToolset[Any]) -> AbstractToolset[Any] | None:
        if current_run() is None:
            return None
        stepped = toolset.visit_and_replace(lambda leaf: Stepped(leaf, self.carrier))
        return CombinedToolset([stepped, BuiltIn()])

    async def before_node_run(
        self, ctx: RunContext[Any], *, node: "AgentNode[Any]"
    ) -> "AgentNode[Any]":
        if isinstance(node, ModelRequestNode) and (run := current_run()):
            news = [UserPromptPart(messages.content_of(each)) for each in await run.news()]
            node.request.parts = [*node.request.parts, *news]
        return node

    async def on_tool_execute_error(
        self,
        ctx: RunContext[Any],
        *,
        call: ToolCallPart,
        tool_def: ToolDefinition,
        args: dict[str, Any],
        error: Exception,
    ) -> Any:
        """The failure is recorded, so a task that ended on it could never be retried."""
        if (run := current_run()) and (told := run.told_of(error)):
            raise ToolFailed(told) from error
        raise error
