"""The nodes of a graph's copy."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool
from langgraph.prebuilt import ToolNode
from langgraph.prebuilt.tool_node import ToolCallRequest
from langgraph.runtime import Runtime
from langgraph.types import Command

from taskloom_planner.adoption.langchain import interrupts, messages
from taskloom_planner.adoption.langchain.model_calls import call_model
from taskloom_planner.adoption.langchain.tool_calls import call_tool
from taskloom_planner.adoption.references import closure_of, copied
from taskloom_planner.adoption.runs import required_run
from taskloom_planner.threads import in_thread


def model(bound: Any, *, has_tools: bool) -> Any:
    execute = partial(call_model, closure_of(bound.afunc)["_execute_model_async"])
    by_async = copied(bound.afunc, {"_execute_model_async": execute})
    by_sync = copied(bound.func, {"_execute_model_sync": _blocking(execute)})
    middleware = _AsyncOrSync(by_async, by_sync)

    async def node(state: dict[str, Any], runtime: Runtime) -> list[Command[Any]]:
        run, added = required_run(), list[Any]()
        while True:
            added += map(messages.theirs, await run.news())
            given = {**state, "messages": [*state["messages"], *added]} if added else state
            commands = await interrupts.answered(run, "model", partial(middleware, given, runtime))
            calls = [] if has_tools else [c for c in run.calls if run.is_built_in(c.name)]
            if not calls:
                return [Command(update={"messages": added}), *commands] if added else commands
            # A graph without tools has no node that would run Taskloom's own.
            added += commands[0].update["messages"]
            added += [ToolMessage(await run.built_in(c.id), tool_call_id=c.id) for c in calls]

    return type(bound)(None, node, trace=False)


def hook(bound: Any, name: str) -> Any:
    async def node(state: dict[str, Any], config: RunnableConfig) -> Any:
        # LangGraph would run a sync hook on the event loop, which all of a worker's tasks share.
        aside = partial(in_thread, partial(bound.invoke, state, config), name)
        work = partial(bound.ainvoke, state, config) if bound.afunc else aside
        return await interrupts.answered(required_run(), name, work)

    return type(bound)(None, node, trace=False)


def tool_wrappers(bound: ToolNode) -> tuple[Any, Any]:
    """The agent's middleware around a tool call, async and sync."""
    return bound._awrap_tool_call, bound._wrap_tool_call  # noqa: SLF001


def tools(bound: ToolNode, listed: list[BaseTool]) -> ToolNode:
    by_async, by_sync = tool_wrappers(bound)
    middleware = _AsyncOrSync(by_async, lambda request, step: by_sync(request, _blocking(step)))

    async def around(request: ToolCallRequest, execute: Callable[..., Awaitable[Any]]) -> Any:
        run = required_run()
        name, call_id = request.tool_call["name"], request.tool_call["id"] or ""
        if request.tool is None and run.is_built_in(name):
            return ToolMessage(await run.built_in(call_id), name=name, tool_call_id=call_id)
        step = partial(call_tool, run, execute)
        try:
            if by_async is None:
                return await step(request)
            return await interrupts.answered(run, call_id, partial(middleware, request, step))
        except Exception as error:
            # The failure is recorded, so a task that ended on it could never be retried.
            if told := run.told_of(error):
                return ToolMessage(told, name=name, tool_call_id=call_id, status="error")
            raise

    return ToolNode(listed, awrap_tool_call=around)


class _AsyncOrSync:
    """Middleware that was written for `invoke` alone runs in a thread."""

    def __init__(
        self, by_async: Callable[..., Awaitable[Any]], by_sync: Callable[..., Any]
    ) -> None:
        self._by_async, self._by_sync, self._is_sync = by_async, by_sync, False

    async def __call__(self, *args: Any) -> Any:
        if not self._is_sync:
            try:
                return await self._by_async(*args)
            except NotImplementedError as error:
                if not str(error).startswith("Asynchronous implementation of awrap_"):
                    raise
                self._is_sync = True
        return await in_thread(partial(self._by_sync, *args), "middleware")


def _blocking(function: Callable[[Any], Coroutine[Any, Any, Any]]) -> Callable[[Any], Any]:
    return lambda request: required_run().attempt.guests.wait_for(function(request))
