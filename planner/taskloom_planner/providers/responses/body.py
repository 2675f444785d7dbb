"""The body of a Responses request. It has the whole conversation, and refers to no stored item."""

from collections.abc import Iterator

from taskloom_contract.values import Json, JsonObject
from taskloom_planner.messages import Message, ToolCall, ToolSpec
from taskloom_planner.providers import native, openai_cache, schemas, wire
from taskloom_planner.providers.api import Body, Call
from taskloom_planner.providers.dialect import Dialect
from taskloom_planner.providers.responses.fields import settings
from taskloom_planner.providers.wire import ToolNames, dump


def write_body(call: Call) -> Body:
    request, dialect = call.request, call.dialect
    names = wire.tool_names(request.tools)
    tools = wire.written(request.tools, _tool, dialect, names)
    tools += [dump({"type": t} if isinstance(t, str) else t) for t in call.provider_tools]
    if request.tool_choice == "none" and "tool_choice" in dialect.refused:
        tools = []
    system, messages = wire.split_system(request)
    items = [each for each in wire.written(messages, _items, dialect, names) if each]
    fields = settings(call, has_tools=bool(tools))
    openai_cache.add_settings(fields, call, system)
    if marked := openai_cache.marked_instructions(system, dialect, "input_text"):
        items.insert(0, marked)
    elif system:
        fields["instructions"] = "".join(system)
    for name in dialect.refused:
        fields.pop(name, None)
    items = items or [b'{"role":"user","content":"Begin."}']
    return Body(
        wire.with_arrays(fields, tools=tools, input=items), [*fields, openai_cache.BREAKPOINT]
    )


def _tool(tool: ToolSpec, _: Dialect, names: ToolNames) -> bytes:
    return dump(
        {
            "type": "function",
            "name": names.outgoing(tool.name),
            "description": tool.description,
            "parameters": schemas.tool_schema(tool.input_schema),
            "strict": False,  # The default would make every optional argument required.
        }
    )


def _items(message: Message, dialect: Dialect, names: ToolNames) -> bytes:
    if message.role == "assistant":
        return b",".join(map(dump, _reply_items(message, dialect, names)))
    if message.role == "tool":
        call_id = wire.call_id(message.tool_call_id or "", dialect)
        return dump(
            {"type": "function_call_output", "call_id": call_id, "output": _content(message)}
        )
    return dump({"role": message.role, "content": _content(message)})


def _reply_items(message: Message, dialect: Dialect, names: ToolNames) -> Iterator[JsonObject]:
    for piece, fields in native.pieces(message, dialect):
        if piece is None:
            yield fields
        elif isinstance(piece, ToolCall):
            yield fields | {
                "type": "function_call",
                "call_id": wire.call_id(piece.id, dialect),
                "name": names.outgoing(piece.name),
                "arguments": wire.object_text(piece.arguments),
            }
        elif piece and "id" in fields:  # Reasoning must be followed by the item that it led to.
            part: JsonObject = {"type": "output_text", "text": piece, "annotations": []}
            yield fields | {
                "type": "message",
                "role": "assistant",
                "status": "completed",
                "content": [part],
            }
        elif piece:
            yield fields | {"role": "assistant", "content": piece}


def _content(message: Message) -> Json:
    if not (message.images or message.documents):
        return message.content
    parts: list[Json] = [{"type": "input_text", "text": message.content}] if message.content else []
    parts += ({"type": "input_file", **wire.openai_file(each)} for each in message.documents)
    urls = map(wire.image_url, message.images)
    return parts + [{"type": "input_image", "image_url": url, "detail": "auto"} for url in urls]
