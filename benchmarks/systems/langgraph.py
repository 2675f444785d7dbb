"""A LangGraph graph in the caller's process, checkpointed in PostgreSQL before each next step."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext
from itertools import chain
from typing import Annotated, Any, TypedDict
from uuid import uuid4

from langgraph.channels import DeltaChannel
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Send
from psycopg.rows import dict_row
from psycopg_pool import AsyncConnectionPool

from benchmarks.agent import Message, Solve, arguments, ask, lookup, opening, results

_CONNECTIONS = 20


def _extend(history: list[Message], writes: Sequence[Message]) -> list[Message]:
    return list(chain(history, *(write["added"] for write in writes)))


class State(TypedDict):
    # A plain list would be stored whole at every step.
    history: Annotated[list[Message], DeltaChannel(_extend)]


def _add(messages: list[Message]) -> Any:
    """Wrapped, or LangGraph would spend time on turning them into LangChain's messages."""
    return {"history": {"added": messages}}


def _graph() -> Any:
    async def model(state: State) -> Any:
        return _add([await ask(state["history"])])

    async def tools(state: State) -> Any:
        reply = state["history"][-1]
        return _add(results(reply, [await lookup(key) for key in arguments(reply, "key")]))

    async def child(spawn: Message) -> Any:
        [query] = arguments(spawn, "query")
        ended = await subgraph.ainvoke(_add(opening(query)))
        return _add(results(spawn, [ended["history"][-1]["content"]]))

    async def route(state: State) -> Any:
        reply = state["history"][-1]
        if arguments(reply, "query"):
            return [Send("child", {"tool_calls": [call]}) for call in reply["tool_calls"]]
        return "tools" if reply.get("tool_calls") else END

    graph: Any = StateGraph(State)
    graph.add_node(model).add_node(tools).add_node(child)
    graph.add_edge(START, "model").add_edge("tools", "model").add_edge("child", "model")
    graph.add_conditional_edges("model", route)
    # It inherits the checkpointer and the durability of the graph that calls it.
    subgraph = graph.compile()
    return graph


@asynccontextmanager
async def connect() -> AsyncIterator[Solve]:
    options = {"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row}
    url = os.environ["BENCH_DATABASE_URL"]
    pool: Any = AsyncConnectionPool(url, min_size=_CONNECTIONS, kwargs=options, open=False)
    async with pool:
        saver: Any = AsyncPostgresSaver(pool)
        # Its lock lets it use one connection at a time, and a pool needs none:
        # https://github.com/langchain-ai/langgraph/issues/7259
        saver.lock = nullcontext()
        await saver.setup()
        graph = _graph().compile(checkpointer=saver)

        async def run(query: str) -> str:
            config = {"configurable": {"thread_id": str(uuid4())}, "recursion_limit": 10_000}
            ended = await graph.ainvoke(_add(opening(query)), config, durability="sync")
            return str(ended["history"][-1]["content"])

        async def solve(queries: list[str]) -> list[str]:
            return await asyncio.gather(*map(run, queries))

        yield solve
