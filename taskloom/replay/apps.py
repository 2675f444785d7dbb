"""The user's app, without the parts that a replay must not start."""

from collections.abc import Collection, Iterable, Sequence

from taskloom.app import App
from taskloom.replay.options import Options
from taskloom_contract.errors import InvalidRequest
from taskloom_contract.recordings import RecordedTask
from taskloom_contract.values import JsonObject
from taskloom_planner.adoption.definition import Adopted
from taskloom_planner.agent import Agent
from taskloom_planner.journal.records import ToolFinished
from taskloom_planner.journal.task_calls import TASK_TOOLS
from taskloom_planner.providers.llm import LLM
from taskloom_planner.tool_calls.overflow import READER
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.definition import Tool, ToolSource

MAX_OUTAGE_S = 60


def for_replay(app: App, options: Options, recorded: Iterable[RecordedTask] = ()) -> App:
    """`recorded` supplies the tools of sources, where those are not to be started."""
    _check_rerun(app, options.rerun)
    agents = [_without_effects(agent, options) for agent in app.catalog.with_models]
    if options.offline and not options.runs_tools:
        names = tool_names(recorded)
        agents = [without_sources(agent, names) for agent in agents]
    lists_sources = not options.offline and any(map(_has_sources, agents))
    has_deps = any(isinstance(agent, Adopted) and agent.deps for agent in agents)
    is_needed = options.runs_tools or lists_sources or has_deps
    return App(
        [*agents, *(each for each in app.agents if not isinstance(each, Agent))],
        tenants=app.catalog.tenants,
        version=app.catalog.version,
        lifespan=app.lifespan if is_needed else None,
        tool_context=app.tool_context if is_needed else None,
    )


def tool_names(recorded: Iterable[RecordedTask]) -> set[str]:
    return {
        str(entry.data["tool"])
        for task in recorded
        for entry in task.journal
        if entry.type == ToolFinished.type and entry.data.get("error_class") != "unknown_tool"
    } - {*TASK_TOOLS, READER}


def without_sources(agent: Agent, names: Collection[str]) -> Agent:
    if not _has_sources(agent):
        return agent
    own = [tool for tool in agent.tools if isinstance(tool, Tool)]
    source = _RecordedSource([name for name in names if not agent.tool(name)])
    return agent.model_copy(update={"tools": [*own, source]})


class _RecordedSource(ToolSource):
    """Tools by name alone. A replay never runs them."""

    def __init__(self, names: Iterable[str]) -> None:
        schema: JsonObject = {"type": "object"}
        self._tools = [Tool.from_schema(schema, _never, side_effects="read", name=n) for n in names]

    async def tools(self) -> Sequence[Tool]:
        return self._tools

    async def aclose(self) -> None:
        pass


async def _never(args: JsonObject, ctx: ToolContext) -> None:
    raise AssertionError("only its recorded results exist")


def _has_sources(agent: Agent) -> bool:
    return any(isinstance(tool, ToolSource) for tool in agent.tools)


def _without_effects(agent: Agent, options: Options) -> Agent:
    llm, memory = _quiet(agent.llm), agent.short_term_memory
    if options.model:  # A fallback's answers would pass for that model's.
        llm = llm.model_copy(update={"fallbacks": ()})
    if memory.summarizer:
        memory = memory.model_copy(update={"summarizer": _quiet(memory.summarizer)})
    return agent.model_copy(update={"llm": llm, "short_term_memory": memory})


def _quiet(llm: LLM) -> LLM:
    """A provider would call a remote MCP server itself, where no recording can stand in."""
    tools = (t for t in llm.provider_tools if isinstance(t, str) or "mcp" not in str(t.get("type")))
    return llm.model_copy(
        update={
            "provider_tools": tuple(tools),
            "params": {name: each for name, each in llm.params.items() if name != "mcp_servers"},
            "outage_s": min(llm.outage_s, MAX_OUTAGE_S),
            "fallbacks": tuple(map(_quiet, llm.fallbacks)),
        }
    )


def _check_rerun(app: App, names: Iterable[str]) -> None:
    for name in sorted(names):
        tools = [tool for agent in app.agents if (tool := agent.tool(name))]
        tools += [
            agent.declared.tool(name)
            for agent in app.agents
            if isinstance(agent, Adopted) and name in agent.tool_names
        ]
        # The tools of a source or a workflow are not known here.
        if not tools and all(isinstance(a, Agent) and not a.has_more_tools for a in app.agents):
            raise InvalidRequest(f"The app has no tool {name!r} to run again. Check its name.")
        if acting := next((tool for tool in tools if tool.has_effects), None):
            raise InvalidRequest(
                f"The tool {name!r} is `{acting.side_effects}`, and a replay has no effects. "
                "Only `pure` and `read` tools can run again."
            )
