"""Between Pydantic AI's messages and Taskloom's."""

from collections.abc import Iterator, Sequence

import pydantic_ai as ai
from pydantic_ai.models import ModelRequestParameters

from taskloom_planner.files.kinds import PDF, by_signature
from taskloom_planner.journal.records import ModelReplied
from taskloom_planner.messages import Message, ToolCall, ToolSpec
from taskloom_planner.providers.exchange import Counts, ModelRequest


def content_of(message: Message) -> str | list[ai.UserContent]:
    files = [
        ai.BinaryContent(data, media_type=by_signature(data) or PDF)
        for data in (*message.images, *(document.content for document in message.documents))
    ]
    return [message.content, *files] if files else message.content


def theirs(message: Message) -> ai.ModelMessage:
    if message.role == "assistant":
        return ai.ModelResponse([ai.TextPart(message.content)])
    return ai.ModelRequest([ai.UserPromptPart(content_of(message))])


def response_of(reply: ModelReplied) -> ai.ModelResponse:
    parts: list[ai.ModelResponsePart] = [ai.TextPart(reply.text)] if reply.text else []
    parts += [ai.ToolCallPart(call.name, call.arguments, call.id) for call in reply.tool_calls]
    return ai.ModelResponse(parts, model_name=reply.model)


def request_of(history: Sequence[ai.ModelMessage], given: ModelRequestParameters) -> ModelRequest:
    told = "\n\n".join(part.content for part in given.instruction_parts or ())
    tools = [
        ToolSpec(tool.name, tool.description or "", tool.parameters_json_schema)
        for tool in (*given.function_tools, *given.output_tools)
    ]
    system = [Message("system", told)] if told else []
    return ModelRequest([*system, *(m for each in history for m in ours(each))], tools)


def said(response: ai.ModelResponse) -> Message:
    calls = (ToolCall(c.tool_call_id, c.tool_name, _arguments(c)) for c in response.tool_calls)
    return Message("assistant", response.text or "", tuple(calls))


def counts_of(usage: ai.RequestUsage | ai.RunUsage) -> Counts:
    return Counts(
        usage.input_tokens,
        usage.output_tokens,
        cache_read=usage.cache_read_tokens,
        cache_write=usage.cache_write_tokens,
        long_cache_write=usage.cache_write_1h_tokens,
    )


def _arguments(call: ai.ToolCallPart) -> str:
    return call.args if call.args and isinstance(call.args, str) else call.args_as_json_str()


def ours(message: ai.ModelMessage) -> Iterator[Message]:
    if isinstance(message, ai.ModelResponse):
        yield said(message)
        return
    for part in message.parts:
        if isinstance(part, ai.SystemPromptPart):
            yield Message("system", part.content)
        elif isinstance(part, ai.UserPromptPart):
            items = [part.content] if isinstance(part.content, str) else part.content
            texts = (
                item if isinstance(item, str) else getattr(item, "content", "") for item in items
            )
            yield Message("user", "\n".join(filter(None, texts)))
        elif isinstance(part, ai.ToolReturnPart):
            text = part.model_response_str(wrap_if_error=False)
            yield Message("tool", text, tool_call_id=part.tool_call_id)
        elif isinstance(part, ai.RetryPromptPart) and part.tool_name:
            yield Message("tool", part.model_response(), tool_call_id=part.tool_call_id)
        elif callable(render := getattr(part, "model_response", None)):
            yield Message("user", render())
