"""What a fork keeps of a task, and what it can do again."""

from dataclasses import dataclass, field

from taskloom_contract.errors import Conflict
from taskloom_contract.resources import Task
from taskloom_planner.journal import records
from taskloom_planner.journal.entries import Entries
from taskloom_planner.journal.forking import kept_entries


@dataclass
class Turn:
    """What a fork has if it keeps this turn. Turn 0 is what came before the first reply."""

    reply: records.ModelReplied | None = None
    effects: list[records.ToolIntended | records.ToolFinished] = field(default_factory=list)
    reads: list[records.InboxRead] = field(default_factory=list)


def turns_of(entries: Entries) -> list[Turn]:
    turns, intended = [Turn()], set()
    for entry in sorted(entries.values(), key=lambda entry: entry.seq):
        match record := entry.record:
            case records.ModelReplied():
                turns.append(Turn(record))
            case records.ToolIntended() if entry.header.key.step not in intended:
                intended.add(entry.header.key.step)
                turns[-1].effects.append(record)
            case records.ToolFinished() if _starts_a_child(record):
                turns[-1].effects.append(record)
            case records.InboxRead():
                turns[-1].reads.append(record)
    return turns


def safe_to_keep(task: Task, entries: Entries) -> int | None:
    """All that can be kept but the answer. `None` if even that could repeat an effect."""
    turns = turns_of(entries)
    keep = len(turns) - 1
    if keep and task.status not in ("failed", "cancelled"):
        keep -= 1
    while keep >= 0 and not any(turn.effects for turn in turns[keep + 1 :]):
        try:
            kept_entries(entries, keep, ended=task.ended)
        except Conflict:  # A call of that turn has not finished.
            keep -= 1
        else:
            return keep
    return None


def _starts_a_child(call: records.ToolFinished) -> bool:
    """Its tools may have effects too."""
    is_spawn = call.tool == "tasks.spawn" or not call.tool.startswith("tasks.")
    return call.by_host and is_spawn and not call.error and isinstance(call.result, dict)
