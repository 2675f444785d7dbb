"""A request to the agent's model."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

import pydantic_ai as ai
from pydantic_ai.durable_exec import JSON_CODEC, ModelCompactMessagesParams, ModelRequestParams
from pydantic_ai.models import (
    CompletedStreamedResponse,
    Model,
    ModelRequestParameters,
    StreamedResponse,
)
from pydantic_ai.models.fallback import FallbackModel
from pydantic_ai.models.wrapper import WrapperModel

from taskloom_contract.values import Json
from taskloom_planner.adoption.model_steps import Answer, Turn
from taskloom_planner.adoption.proxy import streams_as_it_answers
from taskloom_planner.adoption.pydantic_ai import messages
from taskloom_planner.adoption.pydantic_ai.toolsets import is_stepped
from taskloom_planner.adoption.runs import Run
from taskloom_planner.providers.exchange import OnChunk

Work = Callable[[Any], Awaitable[tuple[Any, Json]]]

_on_chunk: ContextVar[OnChunk | None] = ContextVar("on_chunk", default=None)
_max_tokens: ContextVar[int | None] = ContextVar("max_tokens", default=None)


async def call_model(
    run: Run, name: str, params: ModelRequestParams | ModelCompactMessagesParams, work: Work
) -> Json:
    if isinstance(params, ModelRequestParams):
        given = params.model_request_parameters
        tools = [t for t in given.function_tools if not is_stepped(t) or run.allows(t.name)]
        if len(tools) < len(given.function_tools):
            params = replace(params, model_request_parameters=replace(given, function_tools=tools))
    asked = params if isinstance(params, ModelRequestParams) else params.request_context

    async def send(on_chunk: OnChunk | None, max_tokens: int | None) -> Answer:
        _on_chunk.set(on_chunk)  # A step has a context of its own.
        _max_tokens.set(max_tokens)
        result, kept = await work(params)
        response = result if isinstance(result, ai.ModelResponse) else result.response
        counts = messages.counts_of(response.usage)
        return Answer(
            messages.said(response), response.thinking or "", counts, kept, response.model_name
        )

    url = getattr(params.run_context.model, "base_url", None) or ""
    describe = lambda: messages.request_of(asked.messages, asked.model_request_parameters)  # noqa: E731
    outputs = [tool.name for tool in asked.model_request_parameters.output_tools]
    settings: dict[str, Any] = {
        **(getattr(params.run_context.model, "settings", None) or {}),
        **(asked.model_settings or {}),
    }
    reply = await run.model(Turn(name, url, describe, send, outputs, settings.get("max_tokens")))
    stored: Json = reply.kept or JSON_CODEC.dump(ai.ModelResponse, messages.response_of(reply))
    return stored


class Streaming(WrapperModel):
    """Passes the text on as it comes, whichever way the agent has asked."""

    async def request(
        self,
        messages: list[ai.ModelMessage],
        model_settings: ai.ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ai.ModelResponse:
        given = messages, _lowered(model_settings), model_request_parameters
        if not ((on_chunk := _on_chunk.get()) and _streams(self.wrapped)):
            return await self.wrapped.request(*given)
        async with self.wrapped.request_stream(*given) as stream:
            await _read(stream, on_chunk)
        return stream.get()

    @asynccontextmanager
    async def request_stream(
        self,
        messages: list[ai.ModelMessage],
        model_settings: ai.ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
        run_context: ai.RunContext[Any] | None = None,
    ) -> AsyncIterator[StreamedResponse]:
        given = messages, _lowered(model_settings), model_request_parameters, run_context
        async with self.wrapped.request_stream(*given) as stream:
            if (on_chunk := _on_chunk.get()) is None:
                yield stream
                return
            await _read(stream, on_chunk)
        yield CompletedStreamedResponse(
            stream.get(),
            model_request_parameters=stream.model_request_parameters,
            replay_events=True,
        )


def _lowered(settings: ai.ModelSettings | None) -> ai.ModelSettings | None:
    limit = _max_tokens.get()
    return {**(settings or {}), "max_tokens": limit} if limit else settings


async def _read(stream: StreamedResponse, on_chunk: OnChunk) -> None:
    async for event in stream:
        match event:
            case ai.PartStartEvent(part=ai.TextPart(content=text)):
                on_chunk("answer", text)
            case ai.PartDeltaEvent(delta=ai.TextPartDelta(content_delta=text)):
                on_chunk("answer", text)
            case ai.PartStartEvent(part=ai.ThinkingPart(content=text)):
                on_chunk("reasoning", text)
            case ai.PartDeltaEvent(delta=ai.ThinkingPartDelta(content_delta=str(text))):
                on_chunk("reasoning", text)


def _streams(model: Model) -> bool:
    if isinstance(model, FallbackModel):  # In a stream, it cannot take a reply back.
        return False
    if getattr(model, "stream_function", True) is None:
        return False
    if not streams_as_it_answers(type(model), "request", "request_stream"):
        return False
    return not isinstance(model, WrapperModel) or _streams(model.wrapped)
