"""The agent as the alternatives run it: a loop, into which each plugs its own durable steps."""

import json
import os
from collections.abc import AsyncIterable, Awaitable, Callable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from benchmarks.jobs import Job
from benchmarks.texts import prompt, value_of

if TYPE_CHECKING:
    import openai

Message = dict[str, Any]
Ask = Callable[[list[Message]], Awaitable[Message]]
Complete = Callable[[list[Message], bool], Awaitable[Message]]
"""A model client. It is told whether to stream."""
Solve = Callable[[list[str]], Awaitable[Sequence[str]]]

SLOTS = 1000
"""How many jobs each system's one worker may run at once."""
MAPPED_AT_ONCE = 1000
IS_ADOPTED = "BENCH_ADOPTED" in os.environ
"""Whether jobs go to the Pydantic AI agent. Other works are spared its import."""

_TOOLS = [
    {
        "name": name,
        "description": description,
        "parameters": {"type": "object", "properties": {field: {"type": "string"}}},
    }
    for name, description, field in [
        ("lookup", "The value of a key.", "key"),
        ("tasks_spawn", "Have another agent answer a query.", "query"),
    ]
]


async def converse(
    query: str, ask: Ask, lookup: Callable[[str], Awaitable[str]], delegate: Solve
) -> str:
    messages = opening(query)
    while True:
        messages.append(reply := await ask(messages))
        if not reply.get("tool_calls"):
            return str(reply["content"])
        if queries := arguments(reply, "query"):
            messages += results(reply, await delegate(queries))
        else:
            messages += results(reply, [await lookup(key) for key in arguments(reply, "key")])


def opening(query: str) -> list[Message]:
    return [{"role": "user", "content": query}]


def arguments(reply: Message, name: str) -> list[str]:
    """The argument of this name, from each of the reply's tool calls that has it."""
    given = [json.loads(call["function"]["arguments"]) for call in reply.get("tool_calls", ())]
    return [each[name] for each in given if name in each]


def results(reply: Message, outcomes: Sequence[str]) -> list[Message]:
    """As JSON, which is how Taskloom sends them."""
    return [
        {"role": "tool", "tool_call_id": call["id"], "content": json.dumps(outcome)}
        for call, outcome in zip(reply["tool_calls"], outcomes, strict=True)
    ]


async def lookup(key: str) -> str:
    """The value of a key."""
    return value_of(key)


async def ask(messages: list[Message]) -> Message:
    job = Job.of(messages[0]["content"])
    if job and job.large:
        # It is added here, so that no system has to store it.
        return await _client()([{"role": "system", "content": prompt()}, *messages], True)
    return await _client()(messages, False)


@cache
def _client() -> Complete:
    return _taskloom_client() if os.environ["BENCH_CLIENT"] == "ours" else _sdk_client()


def sdk() -> "openai.AsyncOpenAI":
    import httpx2
    import openai

    # The SDK recommends aiohttp for concurrency. By default it keeps only 100 connections alive.
    limits = httpx2.Limits(max_connections=2 * SLOTS, max_keepalive_connections=2 * SLOTS)
    return openai.AsyncOpenAI(http_client=openai.DefaultAioHttpClient(limits=limits), timeout=600)


def _sdk_client() -> Complete:
    client = sdk()
    tools: Any = [{"type": "function", "function": tool} for tool in _TOOLS]

    create: Any = partial(client.chat.completions.create, model="scripted", tools=tools)

    async def complete(messages: list[Message], stream: bool) -> Message:
        if stream:
            usage = {"include_usage": True}
            return await _joined(await create(messages=messages, stream=True, stream_options=usage))
        completion = await create(messages=messages)
        return dict(completion.choices[0].message.model_dump(exclude_none=True))

    return complete


async def _joined(chunks: AsyncIterable[Any]) -> Message:
    """The SDK's own `stream()` would parse the whole reply again at each chunk."""
    text: list[str] = []
    calls: dict[int, Message] = {}
    async for chunk in chunks:
        for choice in chunk.choices:
            text.append(choice.delta.content or "")
            for part in choice.delta.tool_calls or ():
                function = {"name": part.function.name, "arguments": ""}
                calls.setdefault(
                    part.index, {"id": part.id, "type": "function", "function": function}
                )["function"]["arguments"] += part.function.arguments or ""
    return {"role": "assistant", "content": "".join(text), "tool_calls": list(calls.values())}


def _taskloom_client() -> Complete:
    from taskloom_planner import messages as typed
    from taskloom_planner.providers.client import ModelClient, ModelRequest
    from taskloom_planner.providers.llm import LLM

    client = ModelClient()
    llms = {stream: LLM("scripted", stream=stream) for stream in (False, True)}
    tools = [typed.ToolSpec(*tool.values()) for tool in _TOOLS]  # type: ignore[arg-type]

    def read(message: Message) -> typed.Message:
        calls = tuple(
            typed.ToolCall(call["id"], **call["function"]) for call in message.get("tool_calls", ())
        )
        return typed.Message(
            message["role"], message["content"], calls, message.get("tool_call_id")
        )

    async def complete(messages: list[Message], stream: bool) -> Message:
        request = ModelRequest(list(map(read, messages)), tools)
        reply = (await client.complete(llms[stream], request)).message
        calls = [
            {"id": call.id, "function": {"name": call.name, "arguments": call.arguments}}
            for call in reply.tool_calls
        ]
        return {"role": "assistant", "content": reply.content, "tool_calls": calls}

    return complete
