"""Building a reply from the events of a Responses stream, or from one response."""

from collections import defaultdict
from collections.abc import Mapping

from taskloom_contract.values import clean_text
from taskloom_planner.argument_text import is_nothing, settled
from taskloom_planner.messages import Message, ToolCall
from taskloom_planner.providers.api import Ending
from taskloom_planner.providers.exchange import Channel, Counts, OnChunk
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

TEXT_EVENTS: dict[str, Channel] = {
    "response.output_text.delta": "answer",
    "response.reasoning_summary_text.delta": "reasoning",
    "response.reasoning_text.delta": "reasoning",
}
_LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")
_INCOMPLETE: dict[str, Ending] = {"max_output_tokens": "cut_off", "content_filter": "declined"}
# A provider tool that asks the caller to act cannot be answered, so such a reply is no answer.
_FOR_THE_CALLER = frozenset({
    "apply_patch_call", "computer_call", "custom_tool_call", "local_shell_call",
    "mcp_approval_request",
})  # fmt: skip


class ResponsesReader:
    """Deltas of text are only shown. The reply is read from the finished items."""

    def __init__(self, on_chunk: OnChunk | None) -> None:
        self._on_chunk = on_chunk
        self._response: Fields = {}
        self._items: list[Fields] = []
        self._argument_pieces: defaultdict[str | int, list[str]] = defaultdict(list)
        """By their item's id, or else its place."""
        self._streamed = 0
        self.recognised = False
        self.is_over = False
        self.error: object = None

    def take(self, document: object) -> None:
        event = as_fields(document)
        kind = as_text(event.get("type"))
        if channel := TEXT_EVENTS.get(kind):
            self.recognised = True
            text = as_text(event.get("delta"))
            self._streamed += len(text)
            self._show(channel, text)
        elif kind == "response.output_item.done":
            self._items.append(item := as_fields(event.get("item")))
            self._note_arguments(event, item.get("id"), item.get("arguments"), is_whole=True)
        elif kind.startswith("response.function_call_arguments."):
            self.recognised = True
            given = event.get("arguments" if (is_whole := kind.endswith(".done")) else "delta")
            self._note_arguments(event, event.get("item_id"), given, is_whole=is_whole)
        elif kind in _LAST_EVENTS:
            self._finish(as_fields(event.get("response")))
        elif kind.startswith("response."):
            self.recognised = True
        elif "output" in event:
            self._finish(event)
        elif kind == "error" or event.get("error"):
            self.error = event

    def close(self) -> None:
        if not self._streamed:
            self._show("reasoning", self.reasoning)
            self._show("answer", "".join(map(_text_of, self._answers())))

    @property
    def ending(self) -> tuple[Ending, str]:
        status = as_text(self._response.get("status"))
        if status == "incomplete":
            reason = as_text(as_fields(self._response.get("incomplete_details")).get("reason"))
            return _INCOMPLETE.get(reason, "malformed"), reason or status
        if not self.is_over:
            return "none", ""
        if status not in ("completed", ""):
            return "broken", status
        for item in self._items:
            if refusal := "".join(as_text(part.get("refusal")) for part in _parts(item, "content")):
                return "declined", refusal
            if (kind := as_text(item.get("type"))) in _FOR_THE_CALLER:
                return "malformed", f"it made a {kind}, which Taskloom cannot answer"
        return "whole", status

    @property
    def counts(self) -> Counts:
        usage = as_fields(self._response.get("usage"))
        details = as_fields(usage.get("input_tokens_details"))
        by_lifetime = as_fields(details.get("cache_write_tokens_details"))
        return Counts(
            input=as_count(usage.get("input_tokens")),
            output=as_count(usage.get("output_tokens")),
            cache_read=as_count(details.get("cached_tokens")),
            cache_write=as_count(details.get("cache_write_tokens")),
            long_cache_write=as_count(by_lifetime.get("ttl_12h_tokens")),
            searches=sum(map(_is_search, self._items)),
            service_tier=as_text(self._response.get("service_tier")),
        )

    @property
    def size(self) -> int:
        sizes = (len(_text_of(i)) + len(as_text(i.get("arguments"))) for i in self._items)
        return max(self._streamed, sum(sizes))

    @property
    def reasoning(self) -> str:
        thoughts = (item for item in self._items if item.get("type") == "reasoning")
        parts = (p for item in thoughts for p in _parts(item, "summary") or _parts(item, "content"))
        return joined(["\n\n".join(as_text(part.get("text")) for part in parts)])

    def message(self, model: str, tool_names: Mapping[str, str]) -> Message:
        layout, answers = Layout(), list(map(id, self._answers()))
        has_own = any(map(_goes_back, self._items))
        for index, item in enumerate(self._items):
            fields = {name: item[name] for name in ("id", "phase") if item.get(name)}
            if not has_own:
                fields.pop("id", None)  # An id without its reasoning would be refused.
            if item.get("type") == "function_call":
                name = as_text(item.get("name"))
                call = ToolCall(
                    clean_text(as_text(item.get("call_id"))),
                    tool_names.get(name) or clean_text(name),
                    self._arguments(item, index),
                )
                layout.add_call(call, fields)
            elif id(item) in answers:
                gap = "\n\n" if any(layout.texts) else ""
                layout.add_text(gap + _text_of(item), fields)
            elif _goes_back(item) or item.get("type") == "message":
                layout.add_block({name: v for name, v in item.items() if v is not None})
        return layout.message("responses", model)

    def _note_arguments(
        self, event: Fields, item_id: object, text: object, *, is_whole: bool
    ) -> None:
        key = as_text(item_id) or as_count(event.get("output_index"))
        if not is_whole:
            self._argument_pieces[key].append(as_text(text))
        elif not is_nothing(as_text(text)):
            self._argument_pieces[key] = [as_text(text)]

    def _arguments(self, call: Fields, index: int) -> str:
        """Some servers stream the arguments, and leave them out of the finished item."""
        given = call.get("arguments")
        text = joined([given]) if isinstance(given, str) else dump(given).decode()
        if is_nothing(text):
            text = joined(self._argument_pieces[as_text(call.get("id")) or index])
        return settled(text)

    def _finish(self, response: Fields) -> None:
        self.recognised = self.is_over = True
        self._response = response
        # Some servers leave the last event's output empty.
        self._items = list(map(as_fields, as_list(response.get("output")))) or self._items
        if response.get("error"):
            self.error = response

    def _answers(self) -> list[Fields]:
        """The messages, less the remarks that the model has made on its way to an answer."""
        said = [item for item in self._items if item.get("type") == "message"]
        return [item for item in said if item.get("phase") == "final_answer"] or said

    def _show(self, channel: Channel, text: str) -> None:
        if self._on_chunk and text:
            self._on_chunk(channel, clean_text(text))


def _goes_back(item: Fields) -> bool:
    """Reasoning that has only an id cannot, since the provider has stored nothing."""
    if item.get("type") == "reasoning":
        return bool(item.get("encrypted_content") or item.get("content"))
    return item.get("type") not in ("message", "function_call", None)


def _is_search(item: Fields) -> bool:
    action = as_fields(item.get("action")).get("type", "search")
    return item.get("type") == "web_search_call" and action == "search"


def _parts(item: Fields, name: str) -> list[Fields]:
    return list(map(as_fields, as_list(item.get(name))))


def _text_of(item: Fields) -> str:
    return joined([as_text(part.get("text")) for part in _parts(item, "content")])
