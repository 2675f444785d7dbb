"""A task's events as the parts of a UI message stream. What is not picked out here is not sent."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from taskloom_contract.resources import Event, Task
from taskloom_contract.values import JsonObject
from taskloom_planner.agent_settings import ChatDetail
from taskloom_planner.journal import records
from taskloom_planner.journal.keys import StepKey

LOST: JsonObject = {"type": "error", "errorText": "The connection has ended. Reload the chat."}

_KINDS = {"answer": "text", "reasoning": "reasoning"}
_STATUSES = {
    records.TaskSubmitted.type: "pending",
    records.TaskStarted.type: "running",
    records.TaskWaiting.type: "waiting",
    records.TaskPaused.type: "paused",
}
_BY_SERVER: JsonObject = {"dynamic": True, "providerExecuted": True}


@dataclass
class _Text:
    """One part. The protocol cannot take text back, so a retry that begins alike extends it."""

    id: str
    kind: str
    shown: str = ""
    written: str = ""
    """By the try that is under way."""


class MessageStream:
    def __init__(self, shows: Collection[ChatDetail]) -> None:
        self._shows = shows
        self._ids = map(str, count())
        self._open: dict[tuple[str | None, str], _Text] = {}
        self._finished_steps: set[str | None] = set()
        self._early: list[Event] = []
        self._last_answer = ""
        self._calls: list[tuple[str, str]] = []
        self._progress: JsonObject = {"status": "pending", "text": None}

    def parts_for(self, event: Event) -> Iterator[JsonObject]:
        """Chunks overtake stored events, so each is held until the turn before its own is shown."""
        if event.type == "chunk":
            self._early.append(event)
        else:
            yield from self._let_through(lambda chunk: chunk.step == event.step)
            yield from self._parts_for(event)
        yield from self._let_through(self._is_next)

    def _let_through(self, is_due: Callable[[Event], bool]) -> Iterator[JsonObject]:
        early, self._early = self._early, []
        for chunk in early:
            if is_due(chunk):
                yield from self._parts_for(chunk)
            else:
                self._early.append(chunk)

    def _is_next(self, chunk: Event) -> bool:
        step = StepKey.parse(chunk.step or "")
        is_in_turn = (step.number or 0) <= len(self._finished_steps) and not self._calls
        return step.kind != "model" or is_in_turn

    def _parts_for(self, event: Event) -> Iterator[JsonObject]:
        data: dict[str, Any] = event.data
        match event.type:
            case "chunk" if event.step not in self._finished_steps:
                yield from self._chunk(event.step, data["channel"], data["text"])
            case records.ModelReplied.type:
                self._finished_steps.add(event.step)
                yield from self._close(event.step, {"text": data["text"]})
                for call in data["tool_calls"]:
                    self._calls.append((call["name"], call_id := f"call-{next(self._ids)}"))
                    yield _called(call_id, call["name"], {})
            case records.ToolFinished.type:
                yield from self._tool_finished(data)
            case records.Progress.type:
                # A progress note may give away the planner's reasoning, and `for_user` does not.
                details = data["details"] if "reasoning" not in self._shows else {}
                yield self._progressed(text=details.get("for_user", data["text"]))
            case kind if kind in _STATUSES:
                yield self._progressed(status=_STATUSES[kind])

    def ending(self, task: Task) -> Iterator[JsonObject]:
        if not task.ended:
            yield LOST
            return
        answer = task.result.answer if task.result and task.status == "complete" else ""
        for step in [step for step, _ in self._open]:
            yield from self._close(step, {"text": answer})
        if answer and answer.strip() != self._last_answer.strip():
            yield from self._chunk(None, "answer", answer)
            yield from self._close(None, {})
        for _, call_id in self._calls:
            yield {"type": "tool-output-available", "toolCallId": call_id, "output": None}
        yield self._progressed(status=task.status, text=None)
        if task.status == "complete":
            yield {"type": "finish", "finishReason": "stop"}
        elif task.status == "cancelled":
            yield {"type": "abort"}
        else:
            why = task.error.message if task.error and "errors" in self._shows else None
            yield {"type": "error", "errorText": why or "The answer could not be finished."}

    def _chunk(self, step: str | None, channel: str, added: str) -> Iterator[JsonObject]:
        if channel == "reset":
            for (of_step, _), text in self._open.items():
                text.written = "" if of_step == step else text.written
            return
        if (kind := _KINDS.get(channel)) is None or (kind != "text" and kind not in self._shows):
            return
        written = added
        if known := self._open.get((step, kind)):
            at, known.written = len(known.written), known.written + added
            repeated = known.shown[at : at + len(added)]
            if added.startswith(repeated):
                yield from self._extend(known, added[len(repeated) :])
                return
            written = known.written
            yield from self._withdraw(known)
        text = self._open[step, kind] = _Text(next(self._ids), kind, written=written)
        yield {"type": f"{kind}-start", "id": text.id}
        yield from self._extend(text, written)

    def _extend(self, text: _Text, delta: str) -> Iterator[JsonObject]:
        if delta:
            text.shown += delta
            yield {"type": f"{text.kind}-delta", "id": text.id, "delta": delta}

    def _withdraw(self, text: _Text) -> Iterator[JsonObject]:
        yield from self._extend(text, "\N{HORIZONTAL ELLIPSIS}\n\n")
        marked: JsonObject = {"taskloom": {"withdrawn": True}}
        yield {"type": f"{text.kind}-end", "id": text.id, "providerMetadata": marked}

    def _close(self, step: str | None, whole: dict[str, str]) -> Iterator[JsonObject]:
        """The last chunks may come after their step's event, so the rest is taken from that."""
        for kind in _KINDS.values():
            if (text := self._open.pop((step, kind), None)) is None:
                continue
            final = whole.get(kind, text.shown)
            if not final.strip().startswith(text.shown.strip()):
                yield from self._withdraw(text)
                continue
            yield from self._extend(text, final.strip()[len(text.shown.lstrip()) :])
            yield {"type": f"{kind}-end", "id": text.id}
            self._last_answer = final if kind == "text" else self._last_answer

    def _tool_finished(self, data: dict[str, Any]) -> Iterator[JsonObject]:
        name = data.get("name") or data["tool"]
        # Calls of one tool end in any order, and a part gets its arguments only now.
        asked = next((call for call in self._calls if _same_tool(call[0], name)), None)
        if asked:
            self._calls.remove(asked)
        call_id = asked[1] if asked else f"call-{next(self._ids)}"
        if "tool_arguments" in self._shows:
            yield _called(call_id, name, data["args"])
        elif not asked:
            yield _called(call_id, name, {})
        if error := data.get("error"):
            why = error["message"] if "errors" in self._shows else "The tool has failed."
            yield {"type": "tool-output-error", "toolCallId": call_id, "errorText": why}
        else:
            output = data.get("result") if "tool_results" in self._shows else None
            yield {"type": "tool-output-available", "toolCallId": call_id, "output": output}

    def _progressed(self, **changes: str | None) -> JsonObject:
        self._progress = {**self._progress, **changes}
        return {"type": "data-progress", "id": "progress", "data": self._progress}


def _called(call_id: str, name: str, args: JsonObject | None) -> JsonObject:
    called: JsonObject = {"toolCallId": call_id, "toolName": name, "input": args or {}}
    return {"type": "tool-input-available", **called, **_BY_SERVER}


def _same_tool(called: str, name: str) -> bool:
    """Providers take no dot in a name."""
    return called.replace(".", "_") == name.replace(".", "_")
