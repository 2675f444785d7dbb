"""A job's tool calls, and finding the recorded one that a new call repeats."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from taskloom.replay.recorded import Original
from taskloom_contract.values import Json, JsonObject
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import ModelReplied, ToolFinished
from taskloom_planner.tool_calls.arguments import decode
from taskloom_planner.tool_calls.state import CallRequest
from taskloom_planner.tools.signature import BadArguments

_DECIDED = ("denied", "uncertain_effect")


@dataclass(eq=False)
class Call:
    original: Original
    key: StepKey
    identity: str
    args: JsonObject
    """As they were asked for, before any repair, mask or edit."""
    record: ToolFinished
    round: int
    """How many model turns came before it."""
    is_used: bool = False

    @property
    def has_outcome(self) -> bool:
        """The tool or a person decided it, and not a check that the new code makes afresh."""
        record = self.record
        return bool(record.usage or (record.error and record.error.code in _DECIDED))


def calls_of(original: Original) -> Iterator[Call]:
    asked: dict[str, str] = {}
    turns = 0
    for _, header, record in original.entries.values():
        if isinstance(record, ModelReplied):
            turns += 1
            for call in record.tool_calls:
                asked[CallRequest(call.name, call.arguments, "model").identity] = call.arguments
        elif isinstance(record, ToolFinished):
            args = record.args or {}
            if header.identity in asked:
                args = _decoded(asked[header.identity])
            yield Call(original, header.key, header.identity, args, record, turns)


class RecordedCalls:
    """Those of a whole tree, since another model may divide the work differently."""

    def __init__(self, originals: Iterable[Original]) -> None:
        self._by_tool: defaultdict[str, list[Call]] = defaultdict(list)
        self._by_looks: dict[str, dict[str, list[Call]]] = {}
        for original in originals:
            for call in sorted(calls_of(original), key=lambda call: call.key.number or 0):
                if call.has_outcome:
                    self._by_tool[call.record.tool].append(call)

    def take(
        self,
        by: Original | None,
        identity: str,
        tool: str,
        args: JsonObject,
        schema: JsonObject,
        *,
        may_repeat: bool,
    ) -> Call | None:
        """Equal calls get their results in order, those of the same task first."""
        index = self._index(tool, schema)
        alike = index.get(identity) or index.get(canonical(args, schema), [])
        own = [call for call in alike if call.original is by]
        unused = [call for call in own if not call.is_used]
        if not unused and not (own and may_repeat):
            unused = [call for call in alike if not call.is_used]
        if unused:
            unused[0].is_used = True
            return unused[0]
        return (own or alike)[-1] if alike and may_repeat else None

    def _index(self, tool: str, schema: JsonObject) -> dict[str, list[Call]]:
        if tool not in self._by_looks:
            index = self._by_looks[tool] = defaultdict(list)
            for call in self._by_tool[tool]:
                forms = (canonical(args, schema) for args in (call.args, call.record.args or {}))
                for looks in {call.identity, *forms}:
                    index[looks].append(call)
        return self._by_looks[tool]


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
