"""A recording, read: its tasks' journals, and which recorded step a new one corresponds to."""

import json
from collections import Counter, defaultdict
from functools import cached_property
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import to_json

from taskloom_contract.errors import InvalidRequest, explain
from taskloom_contract.recordings import RecordedTask, Recording
from taskloom_planner.children.lists import ChildLists
from taskloom_planner.journal import parts
from taskloom_planner.journal.by_path import path_of
from taskloom_planner.journal.calls import INPUTLESS, Place
from taskloom_planner.journal.entries import Entries, Entry, Header, records_of
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import ModelReplied, StepPlaced, ToolFinished, read_record

MAX_FILE_BYTES = 500_000_000


class Original:
    """One task of a recording."""

    def __init__(self, recorded: RecordedTask) -> None:
        self.recorded = recorded
        self.task = recorded.task
        self.entries: dict[StepKey, Entry] = {}
        for each in recorded.journal:
            header = Header(StepKey.parse(each.step), each.identity, each.reads)
            record = read_record(each.type, to_json(each.data).decode())
            self.entries[header.key] = Entry(each.id, header, record)

    def counterpart(self, key: StepKey, entries: Entries, identity: str = "") -> Entry | None:
        """What was recorded for this key of a new run, whose journal so far is `entries`.

        Where a planner has branches, the numbers of steps differ from run to run.
        """
        step: StepKey | None = key.step
        placing = entries.get(key.step.part(parts.place(0).name))
        if placing and isinstance(placed := placing.record, StepPlaced) and self._by_place:
            place = Place(key.kind, placed.branch, placed.name, placed.number)
            step = self._by_inputs.get((key.kind, placed.inputs)) or self._by_place.get(place)
        elif key.kind == "model" and path_of(identity):
            step = self._turns_by_identity.get(identity)
        return self.entries.get(step._replace(parts=key.parts)) if step else None

    def whole_wait(self, key: StepKey) -> ToolFinished:
        """A wait's difference names an earlier step, whose number may be another in a new run."""
        wait = self.entries[key]
        assert isinstance(wait.record, ToolFinished)
        return wait.record.changed(difference=None, result=self._child_lists.whole(wait))

    @cached_property
    def _child_lists(self) -> ChildLists:
        return ChildLists(self.entries)

    @cached_property
    def parts_of(self) -> defaultdict[StepKey, list[Entry]]:
        """The entries of each step's parts."""
        found = defaultdict(list)
        for key, entry in self.entries.items():
            if key.parts:
                found[key.step].append(entry)
        return found

    @property
    def own_planner(self) -> str | None:
        """The first release did not record whether a job had named its planner."""
        is_old = any(turn.sent is None for turn in records_of(ModelReplied, self.entries))
        return self.recorded.planner if self.recorded.has_own_planner or is_old else None

    @cached_property
    def is_branched(self) -> bool:
        return bool(self._placings)

    @cached_property
    def _placings(self) -> dict[StepKey, StepPlaced]:
        """Each step's latest place."""
        entries = self.entries.values()
        return {h.key.step: record for _, h, record in entries if isinstance(record, StepPlaced)}

    @cached_property
    def _turns_by_identity(self) -> dict[str, StepKey]:
        entries = self.entries.values()
        return {h.identity: h.key for _, h, record in entries if isinstance(record, ModelReplied)}

    @cached_property
    def _by_place(self) -> dict[Place, StepKey]:
        return {Place(k.kind, p.branch, p.name, p.number): k for k, p in self._placings.items()}

    @cached_property
    def _by_inputs(self) -> dict[tuple[str, str], StepKey]:
        """The steps whose kind and inputs no other step shares."""
        keys = [((k.kind, p.inputs), k) for k, p in self._placings.items()]
        times = Counter(looks for looks, _ in keys)
        return {looks: k for looks, k in keys if times[looks] == 1 and k.kind not in INPUTLESS}


def require_ended(recording: Recording) -> Recording:
    """A job that is under way has no outcome to compare with, so any code would pass."""
    if not (task := recording.tasks[0].task).ended:
        raise InvalidRequest(
            f"The task {task.id} has not ended in this recording: it is {task.status}. Wait for "
            f"it with `taskloom tasks watch {task.id}`, then export or replay it."
        )
    return recording


def read_file(path: str | Path) -> Recording:
    remedy = "Write one with `taskloom tasks export ID --out FILE`."
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise ValueError(f"it is over {MAX_FILE_BYTES:,} bytes")
        # A shell on Windows redirects to UTF-16, and editors add a byte order mark.
        return Recording.model_validate_json(data.decode(json.detect_encoding(data)))
    except OSError as error:
        raise InvalidRequest(f"Cannot read {path}: {error.strerror}. {remedy}") from None
    except ValidationError as error:
        if any(fault["loc"] == ("format",) for fault in error.errors()):
            remedy = "A later release may have written it; upgrade Taskloom."
        raise InvalidRequest(f"{path} is no recording: {explain(error)}. {remedy}") from None
    except ValueError as error:
        raise InvalidRequest(f"{path} is no recording: {error}. {remedy}") from None
