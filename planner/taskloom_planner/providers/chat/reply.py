"""Building a model's reply from a stream's chunks, or from one JSON document."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from taskloom_contract.values import clean_text
from taskloom_planner.argument_text import is_nothing, settled
from taskloom_planner.messages import Message, ToolCall
from taskloom_planner.providers.api import Ending
from taskloom_planner.providers.chat.think_tags import ThinkTags, split_at_lone_closing
from taskloom_planner.providers.exchange import Channel, Counts, OnChunk
from taskloom_planner.providers.framing import load
from taskloom_planner.providers.loose_json import (
    Fields,
    as_count,
    as_fields,
    as_list,
    as_number,
    as_text,
    joined,
    storable,
)
from taskloom_planner.providers.wire import dump

_WHOLE = frozenset({
    "stop", "tool_calls", "tool_call", "function_call", "tool_use", "end_turn", "stop_sequence",
    "eos", "eos_token", "end", "complete", "completed", "finished",
})  # fmt: skip
_BAD_ENDINGS: dict[Ending, re.Pattern[str]] = {
    "malformed": re.compile("malformed|function_call|tool_call"),
    "cut_off": re.compile("length|max_tokens|context_window"),
    "declined": re.compile("filter|refusal|safety|sensitive|recitation|blocklist|prohibit|spii"),
    "broken": re.compile("error|abort|resource"),
}
_SIGNATURES = ("extra_content", "thought_signature")


@dataclass
class _Call:
    id: str = ""
    name: str = ""
    arguments: list[str] = field(default_factory=list)
    extra: Fields = field(default_factory=dict)
    follows: "_Call | None" = None
    """The call whose place in the stream it has taken, with no id of its own to tell them apart."""


class ChatReader:
    def __init__(self, on_chunk: OnChunk | None) -> None:
        self._on_chunk = on_chunk
        self._texts: dict[Channel, list[str]] = {"answer": [], "reasoning": []}
        self._tags = ThinkTags(self._emit)
        self._calls: list[_Call] = []
        self._call_at: dict[int | None, _Call] = {}
        self._details: list[Fields] = []
        self._extra: Fields = {}
        self._reasoning_field = ""
        self.recognised = False
        # A stream's usage follows its finish reason, so only `[DONE]` ends it.
        self.is_over = False
        self.error: object = None
        self._finish_reason = ""
        self._refusal = ""
        self._usage: Fields = {}
        self._service_tier: object = None

    def take(self, document: object) -> None:
        if not isinstance(document, dict):
            if isinstance(document, list) and document:
                self.error = as_fields(document[0]).get("error")
            return
        if document.get("error") or document.get("object") == "error":
            self.error = document
        if usage := document.get("usage"):
            self._usage = as_fields(usage)
        if "choices" not in document:
            return
        self.recognised = True
        self._service_tier = document.get("service_tier") or self._service_tier
        choices = document["choices"]
        if choices and isinstance(choices, list) and isinstance(choice := choices[0], dict):
            if reason := choice.get("finish_reason"):
                self._finish_reason = as_text(reason).lower()
            if choice.get("error"):
                self.error = choice
            if delta := choice.get("delta"):
                self._add(as_fields(delta), whole=False)
            elif (message := choice.get("message")) and not self.size:
                # Some streams end by repeating the whole message.
                self._add(as_fields(message), whole=True)

    def close(self) -> None:
        self._tags.close()
        self._calls = _without_stand_ins(self._calls)
        if not self._texts["reasoning"] and (
            parts := split_at_lone_closing("".join(self._texts["answer"]))
        ):
            self._texts["answer"] = []
            if self._on_chunk:
                self._on_chunk("reset", "")
            self._emit("reasoning", parts[0])
            self._emit("answer", parts[1])

    @property
    def ending(self) -> tuple[Ending, str]:
        reason = self._finish_reason
        if self._refusal:
            return "declined", self._refusal
        if not reason or reason in _WHOLE:
            return "whole" if reason else "none", reason
        found = (ending for ending, words in _BAD_ENDINGS.items() if words.search(reason))
        return next(found, "malformed"), reason

    @property
    def counts(self) -> Counts:
        usage, details = self._usage, as_fields(self._usage.get("prompt_tokens_details"))
        tokens = as_count(usage.get("prompt_tokens"))
        # Gemini counts reasoning tokens in `total_tokens`, but not in `completion_tokens`.
        rest = as_count(usage.get("total_tokens")) - tokens if tokens else 0
        return Counts(
            input=tokens,
            output=max(as_count(usage.get("completion_tokens")), rest),
            cache_read=as_count(
                details.get("cached_tokens") or usage.get("prompt_cache_hit_tokens")
            ),
            cache_write=as_count(details.get("cache_write_tokens")),
            billed_usd=0 if usage.get("is_byok") else as_number(usage.get("cost")),
            service_tier=as_text(self._service_tier),
        )

    @property
    def size(self) -> int:
        """How many characters the model has written."""
        texts = [*self._texts.values(), *(call.arguments for call in self._calls)]
        return sum(sum(map(len, pieces)) for pieces in texts)

    @property
    def reasoning(self) -> str:
        return joined(self._texts["reasoning"])

    def message(self, model: str, tool_names: Mapping[str, str]) -> Message:
        calls = tuple(
            ToolCall(
                clean_text(call.id),
                tool_names.get(call.name) or clean_text(call.name),
                settled(joined(call.arguments)),
                storable(call.extra),
            )
            for call in self._calls
            if call.name or any(call.arguments)
        )
        extra = dict(self._extra)
        if self._details:
            extra["reasoning_details"] = self._details
        elif self._reasoning_field and (
            calls or (self._reasoning_field == "reasoning_content" and self.reasoning)
        ):
            extra[self._reasoning_field] = self.reasoning
        return Message("assistant", joined(self._texts["answer"]), calls, extra=storable(extra))

    def _add(self, part: Fields, *, whole: bool) -> None:
        content = part.get("content")
        # Most chunks are a few characters of the answer and nothing else.
        if content is None or len(part) > 1 + ("role" in part):
            self._add_rest(part, whole)
        if isinstance(content, list):
            for piece in map(as_fields, content):
                self._add_piece(piece)
        elif content and isinstance(content, str):
            self._tags.feed(content)

    def _add_rest(self, part: Fields, whole: bool) -> None:
        for name in ("reasoning_content", "reasoning"):
            if thought := as_text(part.get(name)):
                self._reasoning_field = name
                self._emit("reasoning", thought)
                break
        if part.get("reasoning_content") == "" and not self._reasoning_field:
            self._reasoning_field = "reasoning_content"  # DeepSeek wants even an empty one back.
        for detail in as_list(part.get("reasoning_details")):
            self._add_detail(as_fields(detail))
        for call in as_list(part.get("tool_calls")):
            self._add_call(as_fields(call), whole)
        self._refusal += as_text(part.get("refusal"))
        _keep_signatures(part, self._extra)

    def _add_piece(self, piece: Fields) -> None:
        if thinking := piece.get("thinking"):
            thoughts = (as_text(as_fields(one).get("text")) for one in as_list(thinking))
            self._emit("reasoning", as_text(thinking) or "".join(thoughts))
        elif text := as_text(piece.get("text")):
            self._tags.feed(text)

    def _add_detail(self, detail: Fields) -> None:
        """Join the streamed pieces of a reasoning block, because its signature covers the whole."""
        last = self._details[-1] if self._details else {}
        if (
            last
            and "data" not in detail
            and all(last.get(name) == detail.get(name) for name in ("type", "index"))
        ):
            for name, value in detail.items():
                if name in ("text", "summary"):
                    last[name] = as_text(last.get(name)) + as_text(value)
                elif value:
                    last[name] = value
        elif detail:
            self._details.append(detail)

    def _add_call(self, piece: Fields, whole: bool) -> None:
        function = as_fields(piece.get("function"))
        given_id, name = as_text(piece.get("id")), as_text(function.get("name"))
        index = piece["index"] if isinstance(piece.get("index"), int) else None
        call = None if whole else self._call_at.get(index)
        if call is None or _starts_another(call, given_id, name):
            is_alike = call and call.id and name == call.name and given_id in ("", call.id)
            call = self._call_at[index] = _Call(follows=call if is_alike else None)
            self._calls.append(call)
        call.id, call.name = call.id or given_id, call.name or name
        arguments = function.get("arguments")
        if arguments is not None and arguments != "":
            with suppress(ValueError):
                is_text = isinstance(arguments, str)
                call.arguments.append(arguments if is_text else dump(arguments).decode())
        _keep_signatures(piece, call.extra)

    def _emit(self, channel: Channel, text: str) -> None:
        self._texts[channel].append(text)
        if self._on_chunk and text:
            self._on_chunk(channel, clean_text(text))


def _starts_another(call: _Call, given_id: str, name: str) -> bool:
    """Whether this chunk starts a new tool call.

    Some servers give all calls one index or one id, and some repeat the name in each chunk.
    """
    if not (name and call.name):
        return False
    if name != call.name or (given_id and call.id and given_id != call.id):
        return True
    try:
        return isinstance(load("".join(call.arguments).encode(errors="replace")), dict)
    except ValueError:
        return False


def _without_stand_ins(calls: list[_Call]) -> list[_Call]:
    """A server that repeats the name in each chunk may open a call with `{}`, or close it so."""
    kept: list[_Call] = []
    joined_to: dict[int, _Call] = {}
    for call in calls:
        earlier, text = joined_to.get(id(call.follows), call.follows), "".join(call.arguments)
        if earlier and (not text or is_nothing(text) != is_nothing("".join(earlier.arguments))):
            earlier.arguments += call.arguments
            earlier.extra |= call.extra
            joined_to[id(call)] = earlier
        else:
            kept.append(call)
    return kept


def _keep_signatures(source: Fields, extra: Fields) -> None:
    for name in _SIGNATURES:
        if value := source.get(name):
            extra[name] = value
