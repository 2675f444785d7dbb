"""Durable background jobs for LLM agents.

Names load when they are first used, so a service that only enqueues imports only the client.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from taskloom.app import App as App
    from taskloom.client import AsyncClient as AsyncClient
    from taskloom.client import Client as Client
    from taskloom.client import TaskFailed as TaskFailed
    from taskloom.client import UnexpectedOutput as UnexpectedOutput
    from taskloom.client import WaitTimeout as WaitTimeout
    from taskloom.replay.report import ReplayReport as ReplayReport
    from taskloom.replay.report import ReplayRun as ReplayRun
    from taskloom_contract.errors import ConfigError as ConfigError
    from taskloom_contract.errors import Conflict as Conflict
    from taskloom_contract.errors import Forbidden as Forbidden
    from taskloom_contract.errors import InvalidRequest as InvalidRequest
    from taskloom_contract.errors import NotFound as NotFound
    from taskloom_contract.errors import Overloaded as Overloaded
    from taskloom_contract.errors import TaskloomError as TaskloomError
    from taskloom_contract.errors import TooLarge as TooLarge
    from taskloom_contract.errors import Unauthorized as Unauthorized
    from taskloom_contract.errors import Unavailable as Unavailable
    from taskloom_contract.requests import Decision as Decision
    from taskloom_contract.resources import Artifact as Artifact
    from taskloom_contract.resources import Task as Task
    from taskloom_contract.resources import Usage as Usage
    from taskloom_contract.restrictions import Budget as Budget
    from taskloom_contract.restrictions import ToolPolicy as ToolPolicy
    from taskloom_contract.task_errors import StepFailed as StepFailed
    from taskloom_planner.adoption.adopt import adopt as adopt
    from taskloom_planner.agent import Agent as Agent
    from taskloom_planner.agent_settings import BackgroundTasks as BackgroundTasks
    from taskloom_planner.catalog import Tenant as Tenant
    from taskloom_planner.context.limits import ContextLimits as ContextLimits
    from taskloom_planner.guardrails.rules import Guardrails as Guardrails
    from taskloom_planner.guardrails.rules import Subject as Subject
    from taskloom_planner.guardrails.rules import Verdict as Verdict
    from taskloom_planner.guardrails.rules import rule as rule
    from taskloom_planner.guardrails.rules import tool_allowlist as tool_allowlist
    from taskloom_planner.inbox import Inbox as Inbox
    from taskloom_planner.interaction import Interaction as Interaction
    from taskloom_planner.memory.short_term import ShortTermMemory as ShortTermMemory
    from taskloom_planner.memory.vector.settings import VectorMemory as VectorMemory
    from taskloom_planner.messages import Message as Message
    from taskloom_planner.providers.llm import DEFAULT_MODEL as DEFAULT_MODEL
    from taskloom_planner.providers.llm import LLM as LLM
    from taskloom_planner.providers.llm import Prices as Prices
    from taskloom_planner.strategies.interface import Planner as Planner
    from taskloom_planner.strategies.interface import PlannerResult as PlannerResult
    from taskloom_planner.tool_calls.toolkit import Toolkit as Toolkit
    from taskloom_planner.tools.artifacts import AsArtifact as AsArtifact
    from taskloom_planner.tools.confirmation import Confirmation as Confirmation
    from taskloom_planner.tools.confirmation import ConfirmationRequest as ConfirmationRequest
    from taskloom_planner.tools.context import ToolContext as ToolContext
    from taskloom_planner.tools.definition import Tool as Tool
    from taskloom_planner.tools.definition import ToolSource as ToolSource
    from taskloom_planner.tools.definition import tool as tool
    from taskloom_planner.tools.limits import ToolLimits as ToolLimits
    from taskloom_planner.tools.mcp import MCPServer as MCPServer
    from taskloom_planner.tools.mcp import MCPTask as MCPTask
    from taskloom_planner.tools.result import ToolResult as ToolResult
    from taskloom_planner.tools.task_context import TaskContext as TaskContext
    from taskloom_planner.turns.model import Model as Model
    from taskloom_planner.workflows.children import ChildHandle as ChildHandle
    from taskloom_planner.workflows.context import WorkflowContext as WorkflowContext
    from taskloom_planner.workflows.decorator import workflow as workflow
    from taskloom_planner.workflows.definition import Workflow as Workflow
    from taskloom_service.telemetry.events import TaskEvent as TaskEvent
    from taskloom_workers.mounting.tool import celery_tool as celery_tool
    from taskloom_workers.runtime.tool_context import TaskInfo as TaskInfo

_EXPORTS = {
    "taskloom_planner.agent": ("Agent",),
    "taskloom_planner.agent_settings": ("BackgroundTasks",),
    "taskloom_planner.catalog": ("Tenant",),
    "taskloom_planner.context.limits": ("ContextLimits",),
    "taskloom_planner.guardrails.rules": (
        "Guardrails",
        "Subject",
        "Verdict",
        "rule",
        "tool_allowlist",
    ),
    "taskloom_planner.adoption.adopt": ("adopt",),
    "taskloom_planner.tools.task_context": ("TaskContext",),
    "taskloom_planner.inbox": ("Inbox",),
    "taskloom_planner.interaction": ("Interaction",),
    "taskloom_planner.memory.short_term": ("ShortTermMemory",),
    "taskloom_planner.memory.vector.settings": ("VectorMemory",),
    "taskloom_planner.messages": ("Message",),
    "taskloom_planner.turns.model": ("Model",),
    "taskloom_planner.providers.llm": ("DEFAULT_MODEL", "LLM", "Prices"),
    "taskloom_planner.strategies.interface": ("Planner", "PlannerResult"),
    "taskloom_planner.tools.artifacts": ("AsArtifact",),
    "taskloom_planner.tools.confirmation": ("Confirmation", "ConfirmationRequest"),
    "taskloom_planner.tools.context": ("ToolContext",),
    "taskloom_planner.tools.definition": ("Tool", "ToolSource", "tool"),
    "taskloom_planner.tools.limits": ("ToolLimits",),
    "taskloom_planner.tools.mcp": ("MCPServer", "MCPTask"),
    "taskloom_planner.tools.result": ("ToolResult",),
    "taskloom_planner.tool_calls.toolkit": ("Toolkit",),
    "taskloom_planner.workflows.children": ("ChildHandle",),
    "taskloom_planner.workflows.context": ("WorkflowContext",),
    "taskloom_planner.workflows.decorator": ("workflow",),
    "taskloom_planner.workflows.definition": ("Workflow",),
    "taskloom_service.telemetry.events": ("TaskEvent",),
    "taskloom.app": ("App",),
    "taskloom.replay.report": ("ReplayReport", "ReplayRun"),
    "taskloom.client": ("AsyncClient", "Client", "TaskFailed", "UnexpectedOutput", "WaitTimeout"),
    "taskloom_contract.errors": (
        "ConfigError",
        "Conflict",
        "Forbidden",
        "InvalidRequest",
        "NotFound",
        "Overloaded",
        "TaskloomError",
        "TooLarge",
        "Unauthorized",
        "Unavailable",
    ),
    "taskloom_contract.requests": ("Decision",),
    "taskloom_contract.resources": ("Artifact", "Task", "Usage"),
    "taskloom_contract.task_errors": ("StepFailed",),
    "taskloom_contract.restrictions": ("Budget", "ToolPolicy"),
    "taskloom_workers.mounting.tool": ("celery_tool",),
    "taskloom_workers.runtime.tool_context": ("TaskInfo",),
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names}

# Type checkers read the imports above. They would take a computed `__all__` for an empty one.
if not TYPE_CHECKING:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'taskloom' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(_MODULES[name]), name)
        return value

    def __dir__() -> list[str]:
        return __all__
