"""Building a reply from the events of a Messages stream, or from one message."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from taskloom_contract.values import clean_text
from taskloom_planner.argument_text import is_nothing, settled
from taskloom_planner.messages import Message, ToolCall
from taskloom_planner.providers.api import Ending
from taskloom_planner.providers.exchange import Channel, Counts, OnChunk
from taskloom_planner.providers.framing import load
from taskloom_planner.providers.loose_json import (
    Fields,
    as_count,
    as_fields,
    as_list,
    as_text,
    joined,
)
from taskloom_planner.providers.native import Layout
from taskloom_planner.providers.wire import dump

_ENDINGS: dict[str, Ending] = {
    "": "none",
    "end_turn": "whole",
    "stop_sequence": "whole",
    "tool_use": "whole",
    "pause_turn": "paused",
    "max_tokens": "cut_off",
    "model_context_window_exceeded": "cut_off",
    "refusal": "declined",
}
_CHANNELS: dict[str, Channel] = {"text": "answer", "thinking": "reasoning"}
_DELTAS = {
    "text_delta": "text",
    "thinking_delta": "thinking",
    "signature_delta": "signature",
    "input_json_delta": "partial_json",
}


@dataclass
class _Block:
    fields: Fields
    deltas: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def text(self, name: str) -> str:
        return joined([as_text(self.fields.get(name)), *self.deltas.get(name, ())])

    def whole(self) -> Fields:
        fields = {name: value for name, value in self.fields.items() if value is not None}
        fields |= {name: self.text(name) for name in self.deltas if name != "partial_json"}
        if arguments := self.text("partial_json"):
            with suppress(ValueError):
                fields["input"] = load(arguments.encode())
        return fields

    def arguments(self) -> str:
        if not is_nothing(streamed := self.text("partial_json")):
            return settled(streamed)
        given = self.fields.get("input")
        with suppress(ValueError):
            return settled(joined([given]) if isinstance(given, str) else dump(given).decode())
        return "{}"


class MessagesReader:
    def __init__(self, on_chunk: OnChunk | None) -> None:
        self._on_chunk = on_chunk
        self._blocks: dict[int, _Block] = {}
        self._usage: Fields = {}
        self._stop: Fields = {}
        self.recognised = False
        self.is_over = False
        self.error: object = None

    def take(self, document: object) -> None:
        event = as_fields(document)
        match event.get("type"):
            case "content_block_delta":
                self._add(as_count(event.get("index")), as_fields(event.get("delta")))
            case "content_block_start":
                self._start(as_count(event.get("index")), as_fields(event.get("content_block")))
            case "message_start":
                self._take_message(as_fields(event.get("message")))
            case "message_delta":
                self._stop = as_fields(event.get("delta"))
                self._count(event)
            case "message_stop":
                self.is_over = True
            case "message":
                self._take_message(event)
                self._stop, self.is_over = event, True
            case kind if kind == "error" or event.get("error"):
                self.error = event

    def close(self) -> None:
        """Nothing is held back."""

    @property
    def ending(self) -> tuple[Ending, str]:
        reason = as_text(self._stop.get("stop_reason"))
        why = as_text(as_fields(self._stop.get("stop_details")).get("explanation"))
        if self.is_over and not reason:
            return "broken", "no stop reason"
        return _ENDINGS.get(reason, "malformed"), why or reason

    @property
    def counts(self) -> Counts:
        usage = self._usage
        read = as_count(usage.get("cache_read_input_tokens"))
        written = as_count(usage.get("cache_creation_input_tokens"))
        by_lifetime = as_fields(usage.get("cache_creation"))
        return Counts(
            input=as_count(usage.get("input_tokens")) + read + written,
            # Until its end, a stream has counted only its first tokens.
            output=as_count(usage.get("output_tokens")) if self._stop else 0,
            cache_read=read,
            cache_write=written,
            long_cache_write=as_count(by_lifetime.get("ephemeral_1h_input_tokens")),
            searches=as_count(as_fields(usage.get("server_tool_use")).get("web_search_requests")),
            service_tier="fast" if usage.get("speed") == "fast" else "",
        )

    @property
    def size(self) -> int:
        names = ("text", "thinking", "partial_json")
        return sum(len(block.text(name)) for block in self._blocks.values() for name in names)

    @property
    def reasoning(self) -> str:
        return "\n\n".join(filter(None, (b.text("thinking") for b in self._blocks.values())))

    def message(self, model: str, tool_names: Mapping[str, str]) -> Message:
        layout = Layout()
        for block in self._blocks.values():
            fields = block.fields
            if fields.get("type") == "text":
                cited = {"citations": fields["citations"]} if fields.get("citations") else {}
                layout.add_text(block.text("text"), cited)
            elif fields.get("type") == "tool_use":
                name = as_text(fields.get("name"))
                call_id = clean_text(as_text(fields.get("id")))
                call = ToolCall(
                    call_id, tool_names.get(name) or clean_text(name), block.arguments()
                )
                layout.add_call(call, {})
            else:
                layout.add_block(block.whole())
        return layout.message("messages", model)

    def _take_message(self, message: Fields) -> None:
        self.recognised = True
        self._count(message)
        for index, block in enumerate(as_list(message.get("content"))):
            self._start(index, as_fields(block))

    def _count(self, holder: Fields) -> None:
        """The counts are running totals, and an event may leave some out."""
        given = as_fields(holder.get("usage"))
        self._usage |= {name: value for name, value in given.items() if value}

    def _start(self, index: int, fields: Fields) -> None:
        self._blocks[index] = _Block(fields)
        for name in _CHANNELS:
            self._show(name, as_text(fields.get(name)))

    def _add(self, index: int, delta: Fields) -> None:
        if (block := self._blocks.get(index)) is None:
            self.error = "a part of the reply came for a block that had not begun"
        elif name := _DELTAS.get(as_text(delta.get("type"))):
            block.deltas[name].append(text := as_text(delta.get(name)))
            self._show(name, text)
        elif citation := delta.get("citation"):
            block.fields["citations"] = [*as_list(block.fields.get("citations")), citation]

    def _show(self, name: str, text: str) -> None:
        if self._on_chunk and text and name in _CHANNELS:
            self._on_chunk(_CHANNELS[name], clean_text(text))
