"""Durable background jobs for LLM agents.

Names load when they are first used, so a service that only enqueues imports only the client.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from planner.agent import Agent as Agent
    from planner.agent import BackgroundTasks as BackgroundTasks
    from planner.catalog import Tenant as Tenant
    from planner.context.limits import ContextLimits as ContextLimits
    from planner.guardrails.rules import Guardrails as Guardrails
    from planner.guardrails.rules import Subject as Subject
    from planner.guardrails.rules import Verdict as Verdict
    from planner.guardrails.rules import rule as rule
    from planner.guardrails.rules import tool_allowlist as tool_allowlist
    from planner.inbox import Inbox as Inbox
    from planner.interaction import Interaction as Interaction
    from planner.memory.short_term import ShortTermMemory as ShortTermMemory
    from planner.memory.vector import VectorMemory as VectorMemory
    from planner.messages import Message as Message
    from planner.model import Model as Model
    from planner.models.llm import LLM as LLM
    from planner.models.llm import Prices as Prices
    from planner.strategies.interface import Planner as Planner
    from planner.strategies.interface import PlannerResult as PlannerResult
    from planner.tools.artifacts import AsArtifact as AsArtifact
    from planner.tools.confirmation import Confirmation as Confirmation
    from planner.tools.confirmation import ConfirmationRequest as ConfirmationRequest
    from planner.tools.context import ToolContext as ToolContext
    from planner.tools.definition import Tool as Tool
    from planner.tools.definition import ToolSource as ToolSource
    from planner.tools.definition import tool as tool
    from planner.tools.limits import ToolLimits as ToolLimits
    from planner.tools.mcp import MCPServer as MCPServer
    from planner.tools.result import ToolResult as ToolResult
    from planner.tools.toolkit import Toolkit as Toolkit
    from task_service.events import TaskEvent as TaskEvent
    from taskloom.app import App as App
    from taskloom.client import AsyncClient as AsyncClient
    from taskloom.client import Client as Client
    from taskloom.client import TaskFailed as TaskFailed
    from taskloom.client import WaitTimeout as WaitTimeout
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
    from taskloom_contract.resources import Task as Task
    from taskloom_contract.resources import Usage as Usage
    from taskloom_contract.restrictions import Budget as Budget
    from taskloom_contract.restrictions import ToolPolicy as ToolPolicy
    from workers.shop.tool import celery_tool as celery_tool
    from workers.tool_context import TaskInfo as TaskInfo

_EXPORTS = {
    "planner.agent": ("Agent", "BackgroundTasks"),
    "planner.catalog": ("Tenant",),
    "planner.context.limits": ("ContextLimits",),
    "planner.guardrails.rules": ("Guardrails", "Subject", "Verdict", "rule", "tool_allowlist"),
    "planner.inbox": ("Inbox",),
    "planner.interaction": ("Interaction",),
    "planner.memory.short_term": ("ShortTermMemory",),
    "planner.memory.vector": ("VectorMemory",),
    "planner.messages": ("Message",),
    "planner.model": ("Model",),
    "planner.models.llm": ("LLM", "Prices"),
    "planner.strategies.interface": ("Planner", "PlannerResult"),
    "planner.tools.artifacts": ("AsArtifact",),
    "planner.tools.confirmation": ("Confirmation", "ConfirmationRequest"),
    "planner.tools.context": ("ToolContext",),
    "planner.tools.definition": ("Tool", "ToolSource", "tool"),
    "planner.tools.limits": ("ToolLimits",),
    "planner.tools.mcp": ("MCPServer",),
    "planner.tools.result": ("ToolResult",),
    "planner.tools.toolkit": ("Toolkit",),
    "task_service.events": ("TaskEvent",),
    "taskloom.app": ("App",),
    "taskloom.client": ("AsyncClient", "Client", "TaskFailed", "WaitTimeout"),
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
    "taskloom_contract.resources": ("Task", "Usage"),
    "taskloom_contract.restrictions": ("Budget", "ToolPolicy"),
    "workers.shop.tool": ("celery_tool",),
    "workers.tool_context": ("TaskInfo",),
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names}

__all__ = sorted(_MODULES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'taskloom' has no attribute {name!r}")
        if (
            not _MODULES[name].startswith("taskloom_contract")
            and _MODULES[name] != "taskloom.client"
        ):
            import_module("taskloom.loading").refuse_shadowing()
        value = globals()[name] = getattr(import_module(_MODULES[name]), name)
        return value

    def __dir__() -> list[str]:
        return __all__
