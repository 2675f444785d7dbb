"""Counting the children of workflows, in their ancestors' rows."""

from typing import Any

from taskloom_service.db.json_columns import Calls, OpenMap, read_calls
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit


def calls_of(task: TaskRow) -> Calls:
    return read_calls(task.calls)


def change(task: TaskRow, **fields: Any) -> None:
    task.calls = calls_of(task).model_copy(update=fields).dump()


def change_map(task: TaskRow, key: str, state: OpenMap | None, **fields: Any) -> None:
    """`None` closes it."""
    maps = calls_of(task).maps | {key: state and state.model_copy(update=fields)}
    change(task, maps={each: kept for each, kept in maps.items() if kept})


async def count_started(unit: Unit, parent: TaskRow, children: int) -> None:
    for above in (parent, *await unit.find_all(parent.spec.payers)):
        calls = calls_of(above)
        above.descendants += children
        change(above, started=calls.started + children, open=calls.open + children)


async def count_ending(unit: Unit, child: TaskRow, sign: int = 1) -> None:
    """With a `sign` of -1, the child is about to be reopened."""
    for above in await unit.find_all(child.spec.payers):
        calls, key = calls_of(above), child.call_key or ""
        fields: dict[str, Any] = {"open": calls.open - sign}
        if above.id == child.parent_id and (state := calls.maps.get(key)):
            ending = "complete" if child.state == "complete" else "failed"
            counts = {"open": state.open - sign, ending: getattr(state, ending) + sign}
            fields["maps"] = calls.maps | {key: state.model_copy(update=counts)}
        change(above, **fields)


async def root_of(unit: Unit, task: TaskRow) -> TaskRow:
    return await unit.find(task.root_id) or task
