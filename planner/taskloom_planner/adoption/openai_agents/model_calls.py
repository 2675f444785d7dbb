"""A request to an agent's model."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any, cast

import agents
from agents import FunctionTool, Model, ModelProvider, ModelResponse, ModelSettings, Usage
from openai import OpenAIError
from openai.types.responses import Response, ResponseCompletedEvent

from taskloom_contract.values import JsonObject
from taskloom_planner.adoption.model_steps import Answer, Turn
from taskloom_planner.adoption.openai_agents import messages
from taskloom_planner.adoption.proxy import Proxy, renamed, streams_as_it_answers
from taskloom_planner.adoption.runs import Run, current_run, required_run
from taskloom_planner.messages import Message, ToolSpec
from taskloom_planner.providers.exchange import Counts, ModelRequest, OnChunk
from taskloom_planner.providers.responses.reply import TEXT_EVENTS

_ARGUMENTS = (
    "system_instructions",
    "input",
    "model_settings",
    "tools",
    "output_schema",
    "handoffs",
    "tracing",
)


def name_of(model: object) -> str:
    name = getattr(model, "model", model)
    return name if isinstance(name, str) else model.__class__.__name__


def stepped(model: Model) -> Model:
    return model if type(model) is _Stepped else cast(Model, _Stepped(model))  # type: ignore[comparison-overlap]


class SteppedProvider(ModelProvider):
    def __init__(self, inner: ModelProvider) -> None:
        self._inner = inner

    def get_model(self, model_name: str | None) -> Model:
        try:
            return stepped(self._inner.get_model(model_name))
        except OpenAIError as error:  # A test or an offline replay has no key, and needs none.
            return stepped(_Missing(model_name or "unknown", error))


class _Missing(Model):
    def __init__(self, name: str, error: Exception) -> None:
        self.model, self._error = name, error

    async def get_response(self, *args: Any, **kwargs: Any) -> ModelResponse:
        raise self._error

    def stream_response(self, *args: Any, **kwargs: Any) -> Any:
        raise self._error


class _Stepped(Proxy):
    async def get_response(self, *args: Any, **kwargs: Any) -> ModelResponse:
        if (run := current_run()) is None:
            return cast(ModelResponse, await self.wrapped.get_response(*args, **kwargs))
        response = await _call(
            run, self.wrapped, dict(zip(_ARGUMENTS, args, strict=False), **kwargs)
        )
        return ModelResponse(response.output, _usage_of(response), response.id or None)

    async def stream_response(self, *args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        run = required_run()
        response = await _call(
            run, self.wrapped, dict(zip(_ARGUMENTS, args, strict=False), **kwargs)
        )
        yield ResponseCompletedEvent(
            type="response.completed", response=response, sequence_number=0
        )


async def _call(run: Run, model: Model, given: dict[str, Any]) -> Response:
    model = renamed(model, run.model_name, "model")
    given["tools"] = [
        tool
        for tool in given["tools"]
        if not isinstance(tool, FunctionTool) or run.is_built_in(tool.name) or run.allows(tool.name)
    ]

    async def send(on_chunk: OnChunk | None, max_tokens: int | None) -> Answer:
        if max_tokens:
            given["model_settings"] = replace(given["model_settings"], max_tokens=max_tokens)
        streams = on_chunk and streams_as_it_answers(type(model), "get_response", "stream_response")
        response = await _streamed(model, given, on_chunk) if on_chunk and streams else None
        return _answer_of(response or await model.get_response(**given))

    url = str(getattr(getattr(model, "_client", None), "base_url", ""))
    limit = given["model_settings"].max_tokens
    reply = await run.model(Turn(name_of(model), url, lambda: _request_of(given), send, (), limit))
    kept = reply.kept if isinstance(reply.kept, dict) else {"output": messages.output_of(reply)}
    return Response.construct(None, **{"id": "", "usage": None, **kept})


async def _streamed(model: Model, given: dict[str, Any], on_chunk: OnChunk) -> ModelResponse | None:
    settings: ModelSettings = given["model_settings"]
    if settings.include_usage is None:
        given = {**given, "model_settings": replace(settings, include_usage=True)}
    response = None
    try:
        async for event in model.stream_response(**given):
            if channel := TEXT_EVENTS.get(event.type):
                on_chunk(channel, getattr(event, "delta", ""))
            elif isinstance(event, ResponseCompletedEvent):
                response = event.response
    except NotImplementedError:
        return None
    if response is None:
        raise agents.ModelBehaviorError("The stream ended early") from ConnectionError("cut off")
    return ModelResponse(response.output, _usage_of(response), response.id)


def _usage_of(response: Response) -> Usage:
    if (used := response.usage) is None:
        return Usage(requests=1)
    fields = (
        "input_tokens",
        "input_tokens_details",
        "output_tokens",
        "output_tokens_details",
        "total_tokens",
    )
    return Usage(requests=1, **{name: getattr(used, name) for name in fields})


def _answer_of(response: ModelResponse) -> Answer:
    items = [
        item.model_dump(mode="json", exclude_unset=True, warnings=False) for item in response.output
    ]
    used, cached = response.usage, response.usage.input_tokens_details
    usage: JsonObject = {
        "input_tokens": used.input_tokens,
        "input_tokens_details": cached.model_dump(mode="json"),
        "output_tokens": used.output_tokens,
        "output_tokens_details": used.output_tokens_details.model_dump(mode="json"),
        "total_tokens": used.total_tokens,
    }
    counts = Counts(
        used.input_tokens,
        used.output_tokens,
        cache_read=cached.cached_tokens or 0,
        cache_write=getattr(cached, "cache_write_tokens", 0) or 0,
        searches=sum(item.get("type") == "web_search_call" for item in items),
    )
    kept: JsonObject = {"id": response.response_id, "output": [*items], "usage": usage}
    said = messages.ours(items) or [Message("assistant")]
    return Answer(said[-1], messages.reasoning_of(items), counts, kept)


def _request_of(given: dict[str, Any]) -> ModelRequest:
    told, items = given["system_instructions"], given["input"]
    history = [Message("user", items)] if isinstance(items, str) else messages.ours(items)
    tools = [
        ToolSpec(tool.name, tool.description, tool.params_json_schema)
        for tool in given["tools"]
        if isinstance(tool, FunctionTool)
    ]
    tools += [
        ToolSpec(h.tool_name, h.tool_description, h.input_json_schema) for h in given["handoffs"]
    ]
    return ModelRequest([Message("system", told), *history] if told else history, tools)
