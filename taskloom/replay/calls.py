"""A job's tool calls, and finding the recorded one that a new call repeats."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from taskloom.replay.recorded import Original
from taskloom_contract.values import Json, JsonObject
from taskloom_planner.journal.by_path import is_nested, without_path
from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.parts import CALLBACK, CONFIRMATION
from taskloom_planner.journal.records import (
    Decided,
    GuardrailHeld,
    GuardrailMasked,
    ModelReplied,
    ToolFinished,
)
from taskloom_planner.tool_calls.arguments import decode
from taskloom_planner.tool_calls.state import CallRequest
from taskloom_planner.tools.signature import BadArguments

_DECIDED = ("denied", "uncertain_effect")
_CONFIRMATIONS = (CONFIRMATION.name, CALLBACK.name)


@dataclass(eq=False)
class Call:
    original: Original
    key: StepKey
    identity: str
    args: JsonObject
    """After any repair and mask, and before any edit by a person."""
    record: ToolFinished
    round: int
    """How many model turns came before it."""
    has_outcome: bool
    """The tool or a person decided it, and not a check that the new code makes afresh."""
    was_confirmed: bool
    was_edited: bool
    is_used: bool = False


def calls_of(original: Original) -> Iterator[Call]:
    asked: dict[str, str] = {}
    turns = 0
    for _, header, record in original.entries.values():
        if is_nested(header.identity):  # The result of the tool around it stands for it.
            continue
        if isinstance(record, ModelReplied):
            turns += 1
            for call in record.tool_calls:
                asked[CallRequest(call.name, call.arguments, "model").identity] = call.arguments
            continue
        if isinstance(record, GuardrailHeld) and header.key.step not in original.entries:
            record = record.data  # The tool has run, and a rule has then stopped the task.
        if isinstance(record, ToolFinished):
            yield _call(original, header, record, asked.get(without_path(header.identity)), turns)


def _call(
    original: Original, header: Header, record: ToolFinished, asked: str | None, turns: int
) -> Call:
    key = header.key.step
    parts = [(entry.header.key.parts, entry.record) for entry in original.parts_of[key]]
    was_edited = any(isinstance(part, Decided) and part.args is not None for _, part in parts)
    args = record.args
    if masked := [part for path, part in parts if isinstance(part, GuardrailMasked)]:
        args = masked[0].args
    elif asked is not None and (was_edited or args is None):
        args = _decoded(asked)
    has_run = bool(record.usage) or any(isinstance(part, GuardrailHeld) for _, part in parts)
    return Call(
        original,
        key,
        without_path(header.identity),
        args or {},
        record,
        turns,
        has_outcome=has_run or bool(record.error and record.error.code in _DECIDED),
        was_confirmed=any(path[-1] in _CONFIRMATIONS for path, _ in parts),
        was_edited=was_edited,
    )


class RecordedCalls:
    """Those of a whole tree, since another model may divide the work differently."""

    def __init__(self, originals: Iterable[Original]) -> None:
        self._by_tool: defaultdict[str, list[Call]] = defaultdict(list)
        self._by_looks: dict[tuple[str, str], dict[str, list[Call]]] = {}
        self._by_step: dict[tuple[Original | None, StepKey], Call] = {}
        for original in originals:
            for call in sorted(calls_of(original), key=lambda call: call.key.number or 0):
                if call.has_outcome:
                    self._by_tool[call.record.tool].append(call)
                    self._by_step[original, call.key] = call

    def at(self, original: Original | None, key: StepKey) -> list[Call]:
        return [found] if (found := self._by_step.get((original, key))) else []

    def alike(self, identity: str, tool: str, args: JsonObject, schema: JsonObject) -> list[Call]:
        """A call that a person edited is also found by the very text of its arguments."""
        if (key := (tool, _text(schema))) not in self._by_looks:
            index = self._by_looks[key] = defaultdict(list)
            for call in self._by_tool[tool]:
                index[canonical(call.args, schema)].append(call)
                if call.was_edited:
                    index[call.identity].append(call)
        known = self._by_looks[key]
        return known.get(canonical(args, schema)) or known.get(without_path(identity), [])


def take(alike: Sequence[Call], by: Original | None, *, may_repeat: bool) -> Call | None:
    """Equal calls get their results in order, those of the same task first."""
    own = [call for call in alike if call.original is by]
    unused = [call for call in own if not call.is_used]
    if not unused and not (own and may_repeat):
        unused = [call for call in alike if not call.is_used]
    if unused:
        unused[0].is_used = True
        return unused[0]
    return (own or alike)[-1] if alike and may_repeat else None


def canonical(args: JsonObject, schema: JsonObject | None = None) -> str:
    """The same whatever the order of keys, for 1 and 1.0, and with or without a default."""
    declared = (schema or {}).get("properties")
    defaults = {
        name: _text(about["default"])
        for name, about in (declared.items() if isinstance(declared, dict) else ())
        if isinstance(about, dict) and "default" in about
    }
    return _text(
        {name: value for name, value in args.items() if _text(value) != defaults.get(name)}
    )


def _text(value: Json) -> str:
    return json.dumps(_whole_numbers(value), sort_keys=True)


def _whole_numbers(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: _whole_numbers(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_whole_numbers(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _decoded(arguments: str) -> JsonObject:
    try:
        return decode(arguments)
    except BadArguments:
        return {"(unreadable)": arguments}
