"""A request to the agent's model, once all middleware has shaped it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from langchain.agents.middleware import ModelRequest as TheirRequest
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import (
    AIMessage,
    AIMessageChunk,
    BaseMessage,
    SystemMessage,
    message_chunk_to_message,
)
from langchain_core.messages.ai import add_ai_message_chunks
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from taskloom_planner.adoption.langchain import messages, side_calls
from taskloom_planner.adoption.model_steps import Answer, Turn
from taskloom_planner.adoption.proxy import Proxy, renamed
from taskloom_planner.adoption.runs import required_run
from taskloom_planner.messages import ToolSpec
from taskloom_planner.providers.exchange import ModelRequest, OnChunk

_OUTPUT_LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens", "num_predict")


def name_of(model: object) -> str:
    names = (getattr(model, field, None) for field in ("model_name", "model", "model_id"))
    return next((name for name in names if isinstance(name, str)), type(model).__name__)


async def call_model(execute: Callable[[Any], Awaitable[Any]], request: TheirRequest[Any]) -> Any:
    run = required_run()
    tools = [t for t in request.tools if not isinstance(t, BaseTool) or run.allows(t.name)]
    tools += [
        {
            "type": "function",
            "function": {
                "name": s.name,
                "description": s.description,
                "parameters": s.input_schema,
            },
        }
        for s in run.built_in_tools
    ]
    system = request.system_message
    if context := run.context:
        blocks: list[Any] = [*system.content_blocks] if system else []
        system = SystemMessage([*blocks, {"type": "text", "text": f"\n\n{context}"}])
    field = "model_name" if "model_name" in vars(request.model) else "model"
    model = cast(BaseChatModel, _Stepped(renamed(request.model, run.model_name, field), len(tools)))
    return await execute(request.override(model=model, tools=tools, system_message=system))


class _Stepped(Proxy):
    """Binds only when the model is really asked, since that is half the cost of a replayed turn."""

    def __init__(self, wrapped: BaseChatModel, tools: int) -> None:
        """`tools` counts the ordinary tools. LangChain appends its output tools after them."""
        super().__init__(wrapped)
        self._tools = tools

    def bind_tools(self, tools: Sequence[Any], **options: Any) -> "_Bound":
        outputs = [tool.name for tool in tools[self._tools :]]
        return _Bound(
            self.wrapped,
            tools,
            lambda model, given: model.bind_tools(tools, **given),
            options,
            outputs,
        )

    def bind(self, **options: Any) -> "_Bound":
        return _Bound(self.wrapped, (), lambda model, given: model.bind(**given), options)


@dataclass(frozen=True)
class _Bound:
    model: BaseChatModel
    tools: Sequence[Any]
    bind: Callable[[BaseChatModel, dict[str, Any]], Any]
    options: dict[str, Any]
    output_tools: Sequence[str] = ()

    async def ainvoke(self, history: list[BaseMessage]) -> AIMessage:
        run = required_run()

        # What middleware has bound outranks the model's own field.
        settings = {**vars(self.model), **self.options}
        limits = [name for name in _OUTPUT_LIMITS if settings.get(name)]
        bound = [name for name in limits if name in self.options]

        async def send(on_chunk: OnChunk | None, max_tokens: int | None) -> Answer:
            model, options = self.model, self.options
            if max_tokens and bound:
                options = options | dict.fromkeys(bound, max_tokens)
            elif max_tokens:
                model = model.model_copy(update=dict.fromkeys(limits, max_tokens))
            if on_chunk is None or side_calls.has_a_cache(model):  # A stream would skip it.
                return messages.answer_of(await self.bind(model, options).ainvoke(history))
            return messages.answer_of(await self._streamed(model, options, history, on_chunk))

        def describe() -> ModelRequest:
            return ModelRequest(
                [*map(messages.ours, history)], [*filter(None, map(_spec, self.tools))]
            )

        url = str(getattr(getattr(self.model, "root_async_client", None), "base_url", ""))
        limit = max((settings[name] for name in bound or limits), default=None)
        turn = Turn(name_of(self.model), url, describe, send, self.output_tools, limit)
        return messages.reply_of(await run.model(turn))

    async def _streamed(
        self,
        model: BaseChatModel,
        options: dict[str, Any],
        history: list[BaseMessage],
        on_chunk: OnChunk,
    ) -> AIMessage:
        chunks = []
        if not getattr(model, "stream_usage", True):  # The stream would have no counts.
            model = model.model_copy(update={"stream_usage": True})
        async for chunk in self.bind(model, options).astream(history):
            chunks.append(chunk)
            if thought := messages.reasoning_of(chunk):
                on_chunk("reasoning", thought)
            if text := str(chunk.text):
                on_chunk("answer", text)
        if not isinstance(chunks[0], AIMessageChunk):  # The model cannot stream.
            return cast(AIMessage, chunks[0])
        whole = add_ai_message_chunks(*chunks)
        calls = [(c["id"] or "", c["name"] or "", c["args"] or "") for c in whole.tool_call_chunks]
        return messages.with_calls(cast(AIMessage, message_chunk_to_message(whole)), calls)


def _spec(tool: Any) -> ToolSpec | None:
    """`None` for one that the provider runs."""
    function = convert_to_openai_tool(tool).get("function") if _is_function(tool) else None
    if function is None:
        return None
    return ToolSpec(
        function["name"], function.get("description", ""), function.get("parameters", {})
    )


def _is_function(tool: object) -> bool:
    return not isinstance(tool, dict) or tool.get("type") == "function"
