"""Copies of an agent's graph, and of the graphs that its tools run.

Middleware cannot be added to a finished graph. So the copy has new nodes, which call the old ones.
"""

from collections.abc import AsyncIterator, Iterator
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware
from langchain_core.runnables import RunnableBinding
from langchain_core.tools import BaseTool
from langgraph.graph.state import CompiledStateGraph
from langgraph.pregel import Pregel

from taskloom_contract.errors import ConfigError
from taskloom_planner.adoption.adapter import Survey
from taskloom_planner.adoption.deps import data_of
from taskloom_planner.adoption.langchain import nodes
from taskloom_planner.adoption.references import closure_of, rebound, referenced
from taskloom_planner.adoption.runs import required_run

Graph = CompiledStateGraph[Any, Any, Any, Any]

_OWN_PACKAGES = ("langchain", "deepagents")


def parts_of(graph: Any) -> dict[str, Any]:
    """What `create_agent` was given, by the names that its model node has for them."""
    node = getattr(graph, "nodes", {}).get("model")
    function = getattr(getattr(node, "bound", None), "afunc", None)
    return closure_of(function) if getattr(function, "__closure__", None) else {}  # type: ignore[arg-type]


def is_agent(value: object) -> bool:
    return type(value) is CompiledStateGraph and "_execute_model_async" in parts_of(value)


class Copies:
    """Notes in the survey what it finds on its way."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._nested: dict[int, Any] = {}

    def main(self, graph: Graph) -> Graph:
        if graph.interrupt_before_nodes or graph.interrupt_after_nodes:
            raise ConfigError(
                "`interrupt_before` and `interrupt_after` need a checkpointer, which is not used. "
                "Use `HumanInTheLoopMiddleware`, or `adopt(confirmation=...)`."
            )
        if graph.checkpointer:
            self._survey.add_gap(
                "Its checkpointer is not used. A session carries earlier queries and answers to "
                "the next turn, and no other state. Keep more in a store, or in `deps`."
            )
        copies = {
            name: node.copy({"bound": self._node(graph, name)})
            for name, node in graph.nodes.items()
        }
        return graph.copy({"nodes": copies, "checkpointer": None, "cache": None})

    def _node(self, graph: Graph, name: str) -> Any:
        bound: Any = graph.nodes[name].bound
        if name == "__start__":
            return bound
        if name == "tools":
            self._note_hooks(nodes.tool_wrappers(bound))
            return nodes.tools(bound, [self._tool(tool) for tool in bound.tools_by_name.values()])
        if name == "model":
            for tool in parts_of(graph)["default_tools"]:
                if isinstance(tool, dict) and tool.get("type") == "mcp":
                    self._survey.add_hosted_mcp(tool.get("server_label"))
            self._note_hooks(parts_of(graph)["awrap_model_call_handler"])
            return nodes.model(bound, has_tools="tools" in graph.nodes)
        self._note_hooks(bound.afunc or bound.func)
        return nodes.hook(bound, name)

    def _tool(self, tool: BaseTool) -> BaseTool:
        functions = {n: f for n in ("func", "coroutine") if (f := getattr(tool, n, None))}
        copies = {name: rebound(function, self._swap) for name, function in functions.items()}
        survey, is_own = self._survey, any(map(_is_own, functions.values()))
        survey.tools.add(tool.name)
        if copies != functions:
            (survey.wrappers if is_own else survey.agent_tools).add(tool.name)
        for code in () if is_own else copies.values() or [tool]:
            if referenced(code, lambda value: value is create_agent or _is_unseen(value), 6):
                survey.add_gap(
                    f"The tool {tool.name!r} runs a graph that Taskloom cannot reach, so a crash "
                    "repeats that graph's tools, and no rule holds for them. Build it once with "
                    "`create_agent`, and refer to it by a plain variable."
                )
        return tool if copies == functions else tool.model_copy(update=copies)

    def _swap(self, value: Any) -> Any:
        if isinstance(value, RunnableBinding) and is_agent(value.bound):
            return value.model_copy(update={"bound": self._swap(value.bound)})
        if not is_agent(value):
            return value
        if id(value) not in self._nested:
            # It exists before its nodes do, since one of its tools may run it again.
            self._nested[id(value)] = nested = object.__new__(_Nested)
            vars(nested).update(vars(self.main(value)))
        return self._nested[id(value)]

    def _note_hooks(self, start: object) -> None:
        for each in referenced(start, lambda value: isinstance(value, AgentMiddleware), 12):
            hooks = [f for kind in type(each).__mro__ for f in vars(kind).values() if callable(f)]
            if not _is_own(type(each)) or any(
                "<locals>" in getattr(f, "__qualname__", "") for f in hooks
            ):
                self._survey.add_hook(f"middleware {each.name}")


class _Nested(Graph):
    async def astream(self, input: Any, *args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        run = required_run()
        said = input.get("messages") if isinstance(input, dict) else input
        given = (
            [getattr(each, "content", each) for each in said] if isinstance(said, list) else said
        )
        rest = (
            {k: v for k, v in input.items() if isinstance(v, str | int)}
            if isinstance(input, dict)
            else {}
        )
        context = kwargs.get("context")
        key = str((given, rest, "" if context is run.attempt.deps else data_of(context)))
        async with (await run.nested(self.get_name(), key)).entered():
            chunks = [chunk async for chunk in super().astream(input, *args, **kwargs)]
        for chunk in chunks:
            yield chunk

    def stream(self, *args: Any, **kwargs: Any) -> Iterator[Any]:
        async def whole() -> list[Any]:
            return [chunk async for chunk in self.astream(*args, **kwargs)]

        run = required_run()
        return iter(run.attempt.guests.wait_for(whole()))


def _is_own(code: object) -> bool:
    return str(getattr(code, "__module__", "")).startswith(_OWN_PACKAGES)


def _is_unseen(value: object) -> bool:
    return isinstance(value, Pregel) and not isinstance(value, _Nested)
