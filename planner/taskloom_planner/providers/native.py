"""A reply's blocks in their order, for the APIs that want their reasoning back in place.

The text and the calls live in the `Message`, where guardrails and pruning may change them. Among
the native blocks, a slot stands for each piece of text and each call.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from taskloom_contract.values import JsonObject
from taskloom_planner.messages import Message, Native, ToolCall
from taskloom_planner.providers.dialect import NATIVE_BLOCKS, Dialect
from taskloom_planner.providers.llm import ApiName
from taskloom_planner.providers.loose_json import Fields, as_count, as_fields, storable

Piece = tuple[str | ToolCall | None, JsonObject]
"""Text or a call, with the other fields of its block; or `None`, with a whole block."""


@dataclass
class Layout:
    """Collects the blocks of one reply."""

    texts: list[str] = field(default_factory=list)
    calls: list[ToolCall] = field(default_factory=list)
    blocks: list[JsonObject] = field(default_factory=list)
    is_plain: bool = True

    def add_text(self, text: str, fields: Fields) -> None:
        self.texts.append(text)
        self.blocks.append({"slot": "text", "chars": len(text), "fields": storable(fields)})
        self.is_plain = self.is_plain and not fields

    def add_call(self, call: ToolCall, fields: Fields) -> None:
        self.calls.append(call)
        self.blocks.append({"slot": "call", "fields": storable(fields)})

    def add_block(self, block: Fields) -> None:
        if kept := storable(block):
            self.blocks.append(kept)
            self.is_plain = False

    def message(self, api: ApiName, model: str) -> Message:
        native = None if self.is_plain else Native(api, model, tuple(self.blocks))
        return Message("assistant", "".join(self.texts), tuple(self.calls), native=native)


def pieces(message: Message, dialect: Dialect) -> Iterator[Piece]:
    """An assistant's message as it goes back. Another model gets only its text and calls."""
    native, text, calls = message.native, message.content, list(message.tool_calls)
    is_own = native and (native.api, native.model) == (dialect.api, dialect.model)
    blocks = native.blocks if native and is_own and NATIVE_BLOCKS not in dialect.refused else ()
    is_unchanged = len(text) == sum(as_count(b.get("chars")) for b in blocks if "slot" in b)
    for block in blocks:
        fields = as_fields(block.get("fields"))
        if block.get("slot") == "text":
            end = as_count(block.get("chars")) if is_unchanged else len(text)
            yield text[:end], fields
            text = text[end:]
        elif block.get("slot") != "call":
            yield None, block
        elif calls:
            yield calls.pop(0), fields
    yield text, {}
    yield from ((call, {}) for call in calls)


def joined_replies(first: Message, rest: Message, api: ApiName, model: str) -> Message:
    """One reply, of a paused one and its continuation."""
    blocks = (*_blocks(first), *_blocks(rest))
    text, calls = first.content + rest.content, first.tool_calls + rest.tool_calls
    return Message("assistant", text, calls, native=Native(api, model, blocks))


def _blocks(message: Message) -> tuple[JsonObject, ...]:
    if message.native:
        return message.native.blocks
    layout = Layout()
    layout.add_text(message.content, {})
    return tuple(layout.blocks)
