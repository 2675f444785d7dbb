"""What a step's function has captured, which is all that tells steps of one name apart.

Strings and integers are the step's inputs. A list, dict or other object may be shared by all the
branches and change as they go, so it can only show that two steps have changed places.
"""

import dis
import hashlib
import inspect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from types import CodeType

from taskloom_planner.journal.calls import RecordedStep, StepCall
from taskloom_planner.journal.halts import Halted, diverged

_MAX_ITEMS = 50


def captured_by(work: object) -> list[object]:
    values: list[object] = []
    while isinstance(work, partial):
        values += (*work.args, *work.keywords.values())
        work = work.func
    if inspect.ismethod(work):
        values.append(work.__self__)
    elif inspect.isfunction(work):
        values += (*(work.__defaults__ or ()), *(work.__kwdefaults__ or {}).values())
        code = work.__code__
        for name, cell in zip(code.co_freevars, work.__closure__ or (), strict=True):
            if name not in _assigned_by(code):  # A replay does not run it, so those would differ.
                with suppress(ValueError):  # The variable has no value yet.
                    values.append(cell.cell_contents)
    else:
        values.append(work)
    return values


def plain_inputs(values: Iterable[object]) -> bytes:
    flat = (item for value in values for item in (value if type(value) is tuple else (value,)))
    return ascii([item for item in flat if type(item) in (str, bytes, int)]).encode()


class CapturedObjects:
    """Notices when steps that look the same have been given each other's objects."""

    def __init__(self, steps: Iterable[RecordedStep]) -> None:
        self._seen: defaultdict[str, dict[int, object]] = defaultdict(dict)
        """By the steps' name. It holds the objects, so that their ids stay theirs."""
        self._recorded = {
            (step.identity, digest)
            for step in steps
            for placing in step.placings
            for digest in placing.objects
        }
        self._given_to_others: set[tuple[str, str]] = set()

    def digests(self, name: str, values: Iterable[object]) -> tuple[str, ...]:
        """Of the objects that no earlier step of this name has had, so not of shared ones."""
        seen, found = self._seen[name], []
        for value in values:
            if id(value) not in seen and (content := plain_inputs(_parts(value))) != b"[]":
                seen[id(value)] = value
                found.append(hashlib.sha256(content).hexdigest()[:8])
        return tuple(found)

    def check(self, call: StepCall, step: RecordedStep | None) -> None:
        mine = {(call.wanted.identity, digest) for digest in call.objects}
        recorded = step.placings[0].objects if step and step.placings else ()
        its = {(call.wanted.identity, digest) for digest in recorded}
        if not mine or mine & its:
            return
        # In a branch with no fixed place, this may be a call that no earlier attempt has reached.
        may_be_another = call.branch.unordered or mine & self._recorded
        if mine & self._given_to_others or (its and may_be_another):
            name = call.wanted.identity
            raise Halted(diverged(f"the steps named {name!r} have changed places"))
        self._given_to_others |= its


def _parts(value: object) -> Iterator[object]:
    if isinstance(value, dict):
        return islice(value.values(), _MAX_ITEMS)
    if isinstance(value, list):
        return islice(value, _MAX_ITEMS)
    if inspect.isroutine(value) or inspect.isclass(value) or inspect.ismodule(value):
        return iter(())
    return islice(getattr(value, "__dict__", {}).values(), _MAX_ITEMS)


@lru_cache(maxsize=1024)
def _assigned_by(code: CodeType) -> frozenset[str]:
    return frozenset(op.argval for op in dis.get_instructions(code) if op.opname == "STORE_DEREF")
