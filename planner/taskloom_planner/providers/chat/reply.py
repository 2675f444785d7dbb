"""Building a model's reply from a stream's chunks, or from one JSON document."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from taskloom_contract.values import JsonObject, clean_text, plain
from taskloom_planner.messages import Message, ToolCall
from taskloom_planner.providers.chat.body import dump
from taskloom_planner.providers.chat.think_tags import ThinkTags
from taskloom_planner.providers.exchange import Channel, OnChunk
from taskloom_planner.providers.framing import load

_Fields = dict[str, Any]
_SIGNATURES = ("extra_content", "thought_signature")


@dataclass
class _Call:
    id: str = ""
    name: str = ""
    arguments: list[str] = field(default_factory=list)
    extra: _Fields = field(default_factory=dict)


class ReplyBuilder:
    """Takes any JSON without raising: a field of the wrong type counts as absent."""

    def __init__(self, on_chunk: OnChunk | None) -> None:
        self._on_chunk = on_chunk
        self._texts: dict[Channel, list[str]] = {"answer": [], "reasoning": []}
        self._tags = ThinkTags(self._emit)
        self._calls: list[_Call] = []
        self._call_at: dict[int | None, _Call] = {}
        self._details: list[_Fields] = []
        self._extra: _Fields = {}
        self._reasoning_field = ""
        self.is_chat = False
        self.finish_reason = ""
        self.refusal = ""
        self.error: object = None
        self.usage: _Fields = {}

    def take(self, document: object) -> None:
        if not isinstance(document, dict):
            if isinstance(document, list) and document:
                self.error = _fields(document[0]).get("error")
            return
        if document.get("error") or document.get("object") == "error":
            self.error = document
        if usage := document.get("usage"):
            self.usage = _fields(usage)
        if "choices" not in document:
            return
        self.is_chat = True
        choices = document["choices"]
        if choices and isinstance(choices, list) and isinstance(choice := choices[0], dict):
            if reason := choice.get("finish_reason"):
                self.finish_reason = _text(reason).lower()
            if choice.get("error"):
                self.error = choice
            if delta := choice.get("delta"):
                self._add(_fields(delta), whole=False)
            elif (message := choice.get("message")) and not self.size:
                # Some streams end by repeating the whole message.
                self._add(_fields(message), whole=True)

    def close(self) -> None:
        self._tags.close()

    @property
    def size(self) -> int:
        """How many characters the model has written."""
        texts = [*self._texts.values(), *(call.arguments for call in self._calls)]
        return sum(sum(map(len, pieces)) for pieces in texts)

    @property
    def reasoning(self) -> str:
        return _joined(self._texts["reasoning"])

    def message(self, tool_names: dict[str, str]) -> Message:
        calls = tuple(
            ToolCall(
                clean_text(call.id),
                tool_names.get(call.name) or clean_text(call.name),
                _joined(call.arguments) or "{}",
                _storable(call.extra),
            )
            for call in self._calls
            if call.name or any(call.arguments)
        )
        extra = dict(self._extra)
        if self._details:
            extra["reasoning_details"] = self._details
        elif self._reasoning_field == "reasoning_content" or (self._reasoning_field and calls):
            extra[self._reasoning_field] = self.reasoning
        return Message("assistant", _joined(self._texts["answer"]), calls, extra=_storable(extra))

    def _add(self, part: _Fields, *, whole: bool) -> None:
        content = part.get("content")
        # Most chunks are a few characters of the answer and nothing else.
        if content is None or len(part) > 1 + ("role" in part):
            self._add_rest(part, whole)
        if isinstance(content, list):
            for piece in map(_fields, content):
                self._add_piece(piece)
        elif content and isinstance(content, str):
            self._tags.feed(content)

    def _add_rest(self, part: _Fields, whole: bool) -> None:
        for name in ("reasoning_content", "reasoning"):
            if thought := _text(part.get(name)):
                self._reasoning_field = name
                self._emit("reasoning", thought)
                break
        for detail in _list(part.get("reasoning_details")):
            self._add_detail(_fields(detail))
        for call in _list(part.get("tool_calls")):
            self._add_call(_fields(call), whole)
        self.refusal += _text(part.get("refusal"))
        _keep_signatures(part, self._extra)

    def _add_piece(self, piece: _Fields) -> None:
        if thinking := piece.get("thinking"):
            thoughts = (_text(_fields(one).get("text")) for one in _list(thinking))
            self._emit("reasoning", _text(thinking) or "".join(thoughts))
        elif text := _text(piece.get("text")):
            self._tags.feed(text)

    def _add_detail(self, detail: _Fields) -> None:
        """Join the streamed pieces of a reasoning block, because its signature covers the whole."""
        last = self._details[-1] if self._details else {}
        if (
            last
            and "data" not in detail
            and all(last.get(name) == detail.get(name) for name in ("type", "index"))
        ):
            for name, value in detail.items():
                if name in ("text", "summary"):
                    last[name] = _text(last.get(name)) + _text(value)
                elif value:
                    last[name] = value
        elif detail:
            self._details.append(detail)

    def _add_call(self, piece: _Fields, whole: bool) -> None:
        function = _fields(piece.get("function"))
        given_id, name = _text(piece.get("id")), _text(function.get("name"))
        index = piece["index"] if isinstance(piece.get("index"), int) else None
        call = None if whole else self._call_at.get(index)
        if call is None or _starts_another(call, given_id, name):
            call = self._call_at[index] = _Call()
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


def _keep_signatures(source: _Fields, extra: _Fields) -> None:
    for name in _SIGNATURES:
        if value := source.get(name):
            extra[name] = value


def _joined(pieces: list[str]) -> str:
    text = "".join(pieces)
    if clean_text(text) == text:
        return text
    # The two halves of a surrogate pair may have come in different chunks.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _storable(extra: _Fields) -> JsonObject:
    with suppress(ValueError):
        return {name: plain(value) for name, value in extra.items()}
    return {}


def _fields(value: object) -> _Fields:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""
