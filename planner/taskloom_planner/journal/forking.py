"""Which entries of a journal a fork begins with."""

import math

from taskloom_contract.errors import Conflict, InvalidRequest
from taskloom_planner.journal import records
from taskloom_planner.journal.entries import Entries, Entry, Header
from taskloom_planner.journal.keys import SESSION, StepKey
from taskloom_planner.journal.parts import MEMORY


def kept_entries(entries: Entries, keep_turns: int, *, ended: bool) -> list[Entry]:
    """The first model turns to finish, and all other steps that began before the next one did."""
    journal = sorted(entries.values(), key=lambda entry: entry.seq)
    turns = [entry for entry in journal if isinstance(entry.record, records.ModelReplied)]
    if keep_turns > len(turns):
        raise InvalidRequest(
            f"The task has {len(turns)} model turns. Set `keep_iters` to at most that."
        )
    kept_turns = {entry.header.key for entry in turns[:keep_turns]}
    begun = [entry for entry in journal if not isinstance(entry.record, records.StepPlaced)]
    later_turns = {_step(entry) for entry in begun if _step(entry).kind == "model"} - kept_turns
    if keep_turns and not later_turns and not ended:
        # Both tasks would make the calls that this turn has asked for.
        raise _unfinished("The last kept turn")

    cut = turns[keep_turns].seq if keep_turns < len(turns) else math.inf
    steps = {_step(e) for e in begun if e.seq < cut and _step(e).is_step} - later_turns
    if not steps <= entries.keys():
        # Its effect may be under way, or its approval be spent, in the origin.
        raise _unfinished("A tool call of the last kept turn")
    placings = (e for e in journal if isinstance(e.record, records.StepPlaced))
    last_placing = max((entry.seq for entry in placings if _step(entry) in steps), default=0)

    def is_kept(entry: Entry) -> bool:
        if isinstance(entry.record, records.StepPlaced):  # Also for the inbox reads that it counts.
            return entry.seq <= last_placing
        if isinstance(entry.record, records.MemoryRecalled):  # The session as it was then.
            return True
        return _step(entry) in steps if _step(entry).is_step else entry.seq < cut

    return [_detached(entry, steps) for entry in journal if is_kept(entry)]


def _detached(entry: Entry, steps: set[StepKey]) -> Entry:
    """What was recalled in a turn that is not kept must not count as that turn's start."""
    if isinstance(entry.record, records.MemoryRecalled) and _step(entry) not in steps:
        return entry._replace(header=Header(SESSION.part(MEMORY.name)))
    return entry


def _step(entry: Entry) -> StepKey:
    return entry.header.key.step


def _unfinished(what: str) -> Conflict:
    return Conflict(
        f"{what} has not finished. Wait for it, or keep fewer turns.", code="step_unfinished"
    )
