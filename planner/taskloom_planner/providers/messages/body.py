"""The body of a Messages request, with the marks that make the provider cache it."""

import base64
from collections.abc import Iterator, Sequence

from pydantic_core import from_json

from taskloom_contract.values import Json, JsonObject, clean_text
from taskloom_planner.messages import Message, ToolCall, ToolSpec
from taskloom_planner.providers import native, schemas, wire
from taskloom_planner.providers.api import Body, Call
from taskloom_planner.providers.dialect import Dialect
from taskloom_planner.providers.messages.fields import settings
from taskloom_planner.providers.wire import ToolNames, dump

_Turn = tuple[bool, list[bytes]]
"""Whether it is the assistant's, and its blocks."""

_PROVIDER_TOOLS = {"web_search": {"type": "web_search_20250305", "name": "web_search"}}
_MARK = b',"cache_control":{"type":"ephemeral"}}'
_LONG_MARK = b',"cache_control":{"type":"ephemeral","ttl":"1h"}}'
_SHORT_CACHE_S = 4 * 60
_LONG_CACHE_S = 60 * 60
_ROLES = b'{"role":"user","content":[', b'{"role":"assistant","content":['


def write_body(call: Call) -> Body:
    request, dialect = call.request, call.dialect
    names = wire.tool_names(request.tools)
    tools = wire.written(request.tools, _tool, dialect, names)
    tools += [dump(_PROVIDER_TOOLS[t] if isinstance(t, str) else t) for t in call.provider_tools]
    texts, messages = wire.split_system(request)
    system = [_text(text) for text in texts]
    turns = _turns(wire.written(messages, _blocks, dialect, names), continues=request.continues)
    fields = settings(call, has_tools=bool(tools))
    if "cache_control" not in dialect.refused and "cache_control" not in fields:
        _mark(call, system or tools, turns, at=0 if system else -1)
    history = [b"%s%s]}" % (_ROLES[is_reply], b",".join(blocks)) for is_reply, blocks in turns]
    content = wire.with_arrays(fields, tools=tools, system=system, messages=history)
    return Body(content, [*fields, "cache_control"])


def _mark(call: Call, shared: list[bytes], turns: list[_Turn], *, at: int) -> None:
    """Mark what tasks share, where the last request ended, and where this one ends.

    The provider looks only 20 blocks back from a mark, which one reply with many calls passes.
    """
    gap_s = call.request.gap_s
    mark = _LONG_MARK if gap_s > _SHORT_CACHE_S else _MARK
    if shared:
        shared[at] = shared[at][:-1] + mark
    # A write costs a quarter more, so it is only for a conversation that may go on in time.
    if (call.request.tools or len(turns) > 1) and gap_s < _LONG_CACHE_S:
        for is_reply, blocks in turns[-3:]:
            if not is_reply:
                blocks[-1] = blocks[-1][:-1] + mark


def _turns(messages: Sequence[tuple[bool, Sequence[bytes]]], *, continues: bool) -> list[_Turn]:
    """The roles alternate, from the user's to the user's."""
    turns: list[_Turn] = []
    for is_reply, blocks in messages:
        if turns and turns[-1][0] == is_reply:
            turns[-1][1].extend(blocks)
        elif blocks:
            turns.append((is_reply, list(blocks)))
    if not turns or turns[0][0]:
        turns.insert(0, (False, [_text("Begin.")]))
    if turns[-1][0] and not continues:
        turns.append((False, [_text("Go on.")]))
    return turns


def _tool(tool: ToolSpec, _: Dialect, names: ToolNames) -> bytes:
    name, schema = names.outgoing(tool.name), schemas.tool_schema(tool.input_schema)
    return dump({"name": name, "description": tool.description, "input_schema": schema})


def _blocks(message: Message, dialect: Dialect, names: ToolNames) -> tuple[bool, Sequence[bytes]]:
    if message.role == "assistant":
        return True, tuple(map(dump, _reply_blocks(message, dialect, names)))
    if message.role != "tool":
        return False, tuple(map(dump, _content(message)))
    result: JsonObject = {
        "type": "tool_result",
        "tool_use_id": wire.call_id(message.tool_call_id or "", dialect),
        "content": _content(message) if message.images or message.documents else message.content,
    }
    is_error = message.content.startswith('{"error"')
    return False, (dump(result | {"is_error": True} if is_error else result),)


def _reply_blocks(message: Message, dialect: Dialect, names: ToolNames) -> Iterator[JsonObject]:
    for piece, fields in native.pieces(message, dialect):
        if piece is None:
            yield fields
        elif isinstance(piece, ToolCall):
            yield fields | {
                "type": "tool_use",
                "id": wire.call_id(piece.id, dialect),
                "name": names.outgoing(piece.name),
                "input": from_json(clean_text(wire.object_text(piece.arguments))),
            }
        elif piece.strip():
            yield fields | {"type": "text", "text": piece}


def _content(message: Message) -> list[Json]:
    """The API refuses a block of text that is empty or only white space."""
    blocks: list[Json] = (
        [{"type": "text", "text": message.content}] if message.content.strip() else []
    )
    for media_type, data in map(wire.encoded_image, message.images):
        source: Json = {"type": "base64", "media_type": media_type, "data": data}
        blocks.append({"type": "image", "source": source})
    for name, content in message.documents:
        data = base64.b64encode(content).decode()
        source = {"type": "base64", "media_type": "application/pdf", "data": data}
        blocks.append({"type": "document", "source": source, "title": name})
    return blocks


def _text(text: str) -> bytes:
    return dump({"type": "text", "text": text})
