"""An adopted agent's dependencies. A replay runs no tool, so it repeats what tools changed."""

import dataclasses
from collections import deque
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import suppress
from typing import Any

import structlog
from pydantic import BaseModel

from taskloom_contract.values import Json, JsonObject
from taskloom_planner.adoption.packing import Unpackable, pack, pack_empty, unpack
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal.entries import Entries
from taskloom_planner.journal.records import GuardrailHeld, ToolFinished

log = structlog.get_logger()

Path = tuple[str, ...]

_MAX_DEPTH = 8


class Deps:
    """Tracks changes to the fields that hold data, and not to clients or to what tasks share."""

    def __init__(self, value: object, entries: Entries, shared: list[object]) -> None:
        self.value = value
        self._shared = {
            id(each) for each in shared if not isinstance(each, str | int | float | None)
        }
        self.known = self._flat()
        self._recorded: deque[tuple[int, list[Any]]] = deque()
        for seq, _, record in sorted(entries.values(), key=lambda entry: entry.seq):
            call = record.data if isinstance(record, GuardrailHeld) else record
            if isinstance(call, ToolFinished) and call.kept:
                self.add(seq, call.kept)

    def add(self, seq: int, kept: JsonObject) -> None:
        if isinstance(changes := kept.get("deps"), list):
            self._recorded.append((seq, changes))

    def catch_up(self, through: float) -> None:
        """Make the recorded changes up to this `seq`, in their order."""
        while self._recorded and self._recorded[0][0] <= through:
            before = self._flat()
            for change in self._recorded.popleft()[1]:
                with suppress(LookupError):  # A release may have taken the field out.
                    self._apply(*change)
            now = self._flat()
            for path in before.keys() - now.keys():
                self.known.pop(path, None)
            self.known |= {p: value for p, value in now.items() if (p, value) not in before.items()}

    def take_changes(self, redactor: Redactor) -> list[Json]:
        """Each is a path and its new value, or only a path that is gone."""
        before, self.known = self.known, self._flat()
        gone = [path for path in before if path not in self.known]
        changes: list[Json] = [[[*path]] for path in gone if not self._exists(path)]
        whole: set[Path] = set()
        for path, packed in self.known.items():
            if path[:-1] in whole:
                whole.add(path)
                continue
            if (path, packed) in before.items():
                continue
            with suppress(Unpackable):  # Or else its fields follow one by one.
                packed = pack(self._at(path))
                whole.add(path)
            if redactor.value([[*path], packed]) == [[*path], packed]:
                changes.append([[*path], packed])
            else:
                log.warning("deps.secret_not_kept", field=redactor.text(".".join(path)))
        return changes

    def _apply(self, path: list[str], *packed: Json) -> None:
        holder, name = self._at(tuple(path[:-1])), path[-1]
        if not packed:
            (holder if isinstance(holder, MutableMapping) else vars(holder)).pop(name, None)
        elif isinstance(holder, MutableMapping):
            holder[name] = unpack(packed[0])
        elif holder is not None:
            object.__setattr__(holder, name, unpack(packed[0]))

    def _at(self, path: Path) -> Any:
        found = self.value
        for name in path:
            found = fields_of(found)[name]
        return found

    def _exists(self, path: Path) -> bool:
        try:
            self._at(path)
        except LookupError:
            return False
        return True

    def _flat(self) -> dict[Path, Json]:
        return {} if id(self.value) in self._shared else dict(self._leaves(self.value, ()))

    def _leaves(self, holder: object, above: Path) -> Iterator[tuple[Path, Json]]:
        """A holder of fields stands before them, as an empty one of its kind."""
        for name, value in fields_of(holder).items():
            if id(value) in self._shared:
                continue
            if len(above) < _MAX_DEPTH and _has_fields(value):
                yield (*above, name), pack_empty(value)
                yield from self._leaves(value, (*above, name))
            else:
                with suppress(Unpackable):
                    yield (*above, name), pack(value)


def fields_of(value: Any) -> Mapping[str, object]:
    if isinstance(value, Mapping):
        return {name: item for name, item in value.items() if isinstance(name, str)}
    if dataclasses.is_dataclass(value) and not hasattr(value, "__dict__"):
        return {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
    return getattr(value, "__dict__", {})


def data_of(value: object) -> str:
    """What tells two runs of an agent apart, of their dependencies."""
    try:
        return str(pack(value))
    except Unpackable:
        return str(Deps(value, {}, []).known)


def _has_fields(value: object) -> bool:
    if type(value) is dict:
        return all(type(key) is str for key in value)
    return isinstance(value, BaseModel) or dataclasses.is_dataclass(type(value))
