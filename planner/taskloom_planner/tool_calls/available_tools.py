"""The tools that one task may use. A tool that is not here does not exist for it."""

import asyncio
from collections.abc import Sequence
from itertools import count
from typing import NoReturn, Protocol

import structlog

from taskloom_contract.errors import ConfigError
from taskloom_contract.restrictions import ToolPolicy
from taskloom_contract.values import clip
from taskloom_planner.agent_settings import AgentSettings
from taskloom_planner.children.tools import Roster, TaskTool, task_tools
from taskloom_planner.journal import parts, records
from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.halts import Failed, ForTime, Halted
from taskloom_planner.journal.host import Host, Question
from taskloom_planner.journal.keys import TOOL_SOURCES
from taskloom_planner.journal.step import Step
from taskloom_planner.tool_calls.overflow import READER, reader
from taskloom_planner.tool_calls.policy import admits_built_in, denies, refusal
from taskloom_planner.tools.definition import Tool, ToolSource
from taskloom_planner.tools.mcp.grants import PAUSE_REASON, GrantNeeded, HeadersFailed, task_of_host
from taskloom_planner.tools.mcp.server import MCPServer
from taskloom_planner.tools.result import CallFailed

log = structlog.get_logger()

LISTING_TIMEOUT_S = 60
LISTING_WAITS_S = (1, 5, 30, 120)


class Restrictions(Protocol):
    """The part of a `Job` that decides which tools it has."""

    @property
    def visibility(self) -> tuple[ToolPolicy, ...]: ...
    @property
    def scopes(self) -> frozenset[str] | None: ...
    @property
    def may_spawn(self) -> bool: ...


class AvailableTools:
    def __init__(
        self,
        job: Restrictions,
        agent: AgentSettings,
        *,
        from_sources: Sequence[Tool],
        tenant_policy: ToolPolicy | None,
        spawnable: Roster,
    ) -> None:
        visibility = (*job.visibility, tenant_policy) if tenant_policy else job.visibility
        own = [tool for tool in agent.tools if isinstance(tool, Tool)]
        self._tools: dict[str, Tool | TaskTool] = {
            tool.name: tool
            for tool in (*own, *from_sources)
            if refusal(tool, agent, visibility, job.scopes) is None
        }
        self.declared = frozenset(self._tools)
        """The tools that the app's author chose, as against the built-in ones."""
        for tool in agent.vector_memory.tools() if agent.vector_memory else ():
            if admits_built_in(tool.name, agent, visibility, tool.tags):
                self._tools.setdefault(tool.name, tool)
        for task_tool in task_tools(agent, spawnable, may_spawn=job.may_spawn):
            if admits_built_in(task_tool.name, agent, visibility):
                self._tools[task_tool.name] = task_tool
        self._unlisted = {name for name, t in self._tools.items() if _is_unlisted(t)}
        # It shows only more of what a permitted tool returned, so no allowlist needs to name it.
        if agent.tool_limits.artifact_over_chars and not denies(READER, agent, visibility):
            # A child's preview comes by the inbox, where `list_reader` would not see it.
            if not any(isinstance(t, TaskTool) or t.background for t in self._tools.values()):
                self._unlisted.add(READER)
            self._tools[READER] = reader(agent.tool_limits)
        self._list()

    def find(self, name: str) -> Tool | TaskTool | None:
        """The tool of this name, or of this name on the wire, where dots are underscores."""
        if found := self._tools.get(name):
            return found
        return next((t for n, t in self._tools.items() if n.replace(".", "_") == name), None)

    def unknown(self, name: str) -> CallFailed:
        known = clip(", ".join(spec.name for spec in self.specs), 2000)
        remedy = f"Use one of: {known}." if known else "Answer without tools."
        return CallFailed("unknown_tool", f"There is no tool {name!r}. {remedy}")

    def list_reader(self) -> None:
        """Tell the model of `artifacts.read`. Until a result is cut, it would only cost tokens."""
        if READER in self._unlisted:
            self._unlisted.remove(READER)
            self._list()

    def _list(self) -> None:
        self.specs = tuple(t.spec for name, t in self._tools.items() if name not in self._unlisted)


async def list_sources(host: Host, agent: AgentSettings) -> list[Tool]:
    """The tools of the agent's sources. Raises `Halted` if one cannot say what it has."""
    sources = [source for source in agent.tools if isinstance(source, ToolSource)]
    if not sources or agent.tool_use == "never" or agent.tool(host.job.tool or ""):
        return []
    tools: dict[str, Tool] = {}
    for source in sources:
        for tool in await _listed(host, agent, source):
            if agent.tool(tool.name) or tools.setdefault(tool.name, tool) is not tool:
                log.warning("tool.shadowed", agent=agent.name, tool=tool.name)
    return list(tools.values())


async def _listed(host: Host, agent: AgentSettings, source: ToolSource) -> Sequence[Tool]:
    kind = type(source).__name__
    try:
        async with asyncio.timeout(LISTING_TIMEOUT_S):
            if isinstance(source, MCPServer):
                return await source.tools_for(task_of_host(host))
            return await source.tools()
    except GrantNeeded as needed:
        await _ask_for_grant(host, needed)
    except HeadersFailed as error:
        trace = agent.guardrails.redactor(host.tool_context).traceback(error)
        log.error("mcp.headers_raised", task_id=host.job.task_id, trace=trace)
        error_class, said = type(error).__name__, str(error)
    except ConfigError as error:
        raise Halted(Failed(error.code, error.message)) from None
    except Exception as error:
        error_class, said = type(error).__name__, str(error)
    # Only the failures since the task last got anywhere count.
    entries = host.entries.values()
    progress = max(
        (e.seq for e in entries if not isinstance(e.record, records.ToolsUnavailable)), default=-1
    )
    failures = sum(entry.seq > progress for entry in entries)
    if failures >= len(LISTING_WAITS_S):
        message = (
            f"The tool source {kind} could not list its tools in {failures + 1} tries "
            f"({error_class}: {said}). Make sure that workers can reach it, then retry the task."
        )
        raise Halted(Failed("tool_source_unavailable", message))
    step = Step(host, Header(TOOL_SOURCES))
    part = next(p for p in map(parts.source_failure, count()) if step.recorded(p) is None)
    failed = records.ToolsUnavailable(name=kind, error_class=error_class, retries=failures)
    await step.record(part, failed)
    raise Halted(ForTime(LISTING_WAITS_S[failures], f"{kind} could not list its tools"))


async def _ask_for_grant(host: Host, needed: GrantNeeded) -> NoReturn:
    """Each time anew: a resume that was not followed by a good token has granted nothing."""
    step, server = Step(host, Header(TOOL_SOURCES)), str(needed.payload["server"])
    part = next(p for n in count() if step.recorded(p := parts.grant(server, n)) is None)
    await step.ask(part, Question("pause", PAUSE_REASON, payload=needed.payload))
    raise AssertionError("a question without an answer halts")


def _is_unlisted(tool: Tool | TaskTool) -> bool:
    return isinstance(tool, TaskTool) and not tool.listed
