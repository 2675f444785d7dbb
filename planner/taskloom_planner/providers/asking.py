"""From a planner's request to a finished reply of one model."""

import asyncio
from dataclasses import replace

from taskloom_planner.providers import schema_tools
from taskloom_planner.providers.api import Call
from taskloom_planner.providers.apis import APIS
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.exchange import Channel, Completion, ModelRequest, OnChunk
from taskloom_planner.providers.failures import failure, refusal
from taskloom_planner.providers.llm import LLM
from taskloom_planner.providers.native import joined_replies
from taskloom_planner.providers.request import HttpRequest
from taskloom_planner.providers.route import Route

MAX_PAUSES = 10
"""How often one reply may be sent back for the provider to go on with its own tools."""


def as_sent(llm: LLM, request: ModelRequest) -> ModelRequest:
    return request if llm.tool_mode == "native" else schema_tools.rewrite(request)


def shown_as_sent(llm: LLM, request: ModelRequest, on_chunk: OnChunk | None) -> OnChunk | None:
    """An emulated tool call is text, which must not be shown as the answer."""
    if on_chunk is None or not llm.stream:
        return None
    if not _emulates_calls(llm, request):
        return on_chunk

    def all_but_the_answer(channel: Channel, text: str) -> None:
        if channel != "answer":
            on_chunk(channel, text)

    return all_but_the_answer


async def ask(route: Route, call: Call, on_chunk: OnChunk | None) -> Completion:
    """Send the request. If the model refuses an optional field, send it again without."""
    deadline = asyncio.get_running_loop().time() + call.llm.timeout_s
    while True:
        body = APIS[call.dialect.api].write(call)
        outcome = await HttpRequest(route, call, body, on_chunk).run(deadline)
        if isinstance(outcome, Completion):
            route.remember(call)
            return outcome
        if (dialect := route.adapted(call, body.fields, outcome.error_body)) is None:
            raise refusal(route.endpoint, outcome.error_body, outcome.headers)
        call.dialect = dialect


async def finished(
    route: Route, call: Call, request: ModelRequest, reply: Completion, on_chunk: OnChunk | None
) -> Completion:
    """Make a usable reply of what `call` has got. `request` is the planner's own."""
    if reply.paused:
        reply = await _continued(route, call, reply, shown_as_sent(call.llm, request, on_chunk))
    if _emulates_calls(call.llm, request):
        if not reply.message.tool_calls:
            reply.message = schema_tools.interpret(reply.message, request)
        if on_chunk and call.llm.stream and reply.message.content:
            on_chunk("answer", reply.message.content)
    if not (reply.message.tool_calls or reply.message.content.strip()):
        what = "replied with neither an answer nor a tool call"
        raise failure(route.endpoint, "empty", what, usage=reply.usage)
    return reply


def _emulates_calls(llm: LLM, request: ModelRequest) -> bool:
    return llm.tool_mode != "native" and bool(request.tools)


async def _continued(
    route: Route, call: Call, reply: Completion, on_chunk: OnChunk | None
) -> Completion:
    for _ in range(MAX_PAUSES):
        messages = [*call.request.messages, reply.message]
        request = replace(call.request, messages=messages, continues=True)
        try:
            rest = await ask(route, Call(call.llm, call.dialect, request), on_chunk)
        except ProviderError as error:
            error.usage = reply.usage + error.usage if error.usage else reply.usage
            raise
        reply.message = joined_replies(reply.message, rest.message, rest.api, call.dialect.model)
        reply.reasoning = f"{reply.reasoning}\n\n{rest.reasoning}".strip()
        reply.usage, reply.paused = reply.usage + rest.usage, rest.paused
        if not reply.paused:
            return reply
    what = f"had not finished with its own tools after {MAX_PAUSES} continuations"
    remedy = "Ask for less at once, or set `max_uses` on the tool."
    raise failure(route.endpoint, "truncated", what, remedy=remedy, usage=reply.usage)
