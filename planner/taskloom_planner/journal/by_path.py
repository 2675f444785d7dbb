"""Finding an adopted agent's steps, each of which has a path that no timing can change.

The path ends the step's identity, so it costs no commit: `refund 3f2a@2.9c1e#0` is the first run
of a call that turn 2 has asked for. A `/` in a path leads into the run of another agent.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from taskloom_planner.journal.branches import MAIN, Branch
from taskloom_planner.journal.calls import Place, RecordedStep, StepCall, Wanted
from taskloom_planner.journal.halts import Failed, Halted
from taskloom_planner.journal.keys import StepKey, StepKind
from taskloom_planner.journal.matching import current_name
from taskloom_planner.journal.records import ToolIntended

_IN_LINE = ("inbox", "answer")
"""Only Taskloom's own loop asks for these, so their numbers find them."""


def path_of(identity: str) -> str:
    return identity.rpartition("@")[2] if "@" in identity else ""


def without_path(identity: str) -> str:
    return identity.rpartition("@")[0] or identity


def is_nested(identity: str) -> bool:
    return "/" in path_of(identity)


class PathMatcher:
    """As `Matcher`. A call's path is the current name, and its number among that name's uses."""

    uses_places = False

    def __init__(self, steps: Sequence[RecordedStep], main: Branch) -> None:
        self._main = main
        self._left = {_place(step.key, step.identity): step for step in steps}
        self._keys = {place: step.key for place, step in self._left.items()}
        self._uses: Counter[tuple[str, str]] = Counter()
        self._beyond: Counter[str] = Counter()
        for step in steps:
            kind, number, _ = step.key
            if kind not in _IN_LINE and not path_of(step.identity):
                raise Halted(_diverged("it began as an agent that was not adopted"))
            self._beyond[kind] = max(self._beyond[kind], (number or 0) + 1)

    def meet(self, wanted: Wanted) -> StepCall:
        kind, name = wanted.kind, _name(wanted.kind)
        number = self._uses[kind, name]
        # A turn that has failed leaves no record, and the next try takes its place.
        self._uses[kind, name] += kind != "model"
        if name:
            wanted = wanted._replace(identity=f"{wanted.identity}@{name}#{number}")
        # Whatever came before one of the agent's own turns must have been asked for by then.
        is_in_line = not name or (kind == "model" and "/" not in name)
        place = Place(kind, MAIN, None if is_in_line else name, number)
        return StepCall(wanted, self._main, place, number, self._uses["inbox", ""])

    async def claim(self, call: StepCall) -> RecordedStep | None:
        step = self._left.pop(_place_of_call(call), None)
        if step and not step.record and step.identity != call.wanted.identity:
            # Its approval, or its intent, is of the arguments that it had then.
            tool = without_path(step.identity).partition(" ")[0]
            raise Halted(_diverged(f"the open call of {tool!r} now has other arguments"))
        return step

    def new_key(self, call: StepCall) -> StepKey:
        kind = call.wanted.kind
        if kind in _IN_LINE:
            return StepKey(kind, call.arrival)
        if (place := _place_of_call(call)) not in self._keys:
            self._keys[place] = StepKey(kind, self._beyond[kind])
            self._beyond[kind] += 1
        return self._keys[place]

    def upcoming(self, kind: StepKind, count: int) -> list[str | None]:
        name = _name(kind)
        numbers = range(self._uses[kind, name], self._uses[kind, name] + count)
        steps = (self._left.get((kind, f"{name}#{number}")) for number in numbers)
        return [without_path(step.identity) if step else None for step in steps]

    def unclaimed(self) -> list[RecordedStep]:
        return [*self._left.values()]

    def skipped(self) -> StepKey | None:
        """A tool call that has run, or may have. The model would not hear of it, and repeat it."""
        return next(self._skipped(), None)

    def _skipped(self) -> Iterator[StepKey]:
        for step in self._left.values():
            has_begun = step.record or ToolIntended.type in step.part_types
            if step.key.kind == "tool" and has_begun and not is_nested(step.identity):
                yield step.key


def _name(kind: str) -> str:
    return "" if kind in _IN_LINE else current_name.get() or ""


def _place(key: StepKey, identity: str) -> tuple[str, str]:
    return key.kind, path_of(identity) or f"#{key.number}"


def _place_of_call(call: StepCall) -> tuple[str, str]:
    return _place(StepKey(call.wanted.kind, call.arrival), call.wanted.identity)


def _diverged(how: str) -> Failed:
    said = f"The task cannot be resumed: {how}. To finish it, retry it on the code that began it."
    return Failed("replay_diverged", said)
