"""A map under way. Each child that ends starts the next, so the workflow sleeps through it all."""

from functools import partial

from taskloom_planner.journal import records
from taskloom_service.db.json_columns import Input, OpenMap
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import call_counts, called, redo
from taskloom_service.lifecycle.call_counts import calls_of, change_map
from taskloom_service.lifecycle.transitions import wake

SHARED_CONCURRENCY = 5000
"""Of all the maps in a tree. Past it each has one child at a time, so that nested ones go on."""
_AT_A_TIME = 1000

_TAKE = """DELETE FROM map_items WHERE task_id = $1 AND call_key = $2 AND position >= $3
           AND position < $4 RETURNING position, child_id, input"""


async def settle(unit: Unit, child: TaskRow) -> None:
    """Call this when a workflow's child has ended."""
    await call_counts.count_ending(unit, child)
    if (parent := await unit.find(child.parent_id or "")) is None:
        return
    key = child.call_key or ""
    if (state := calls_of(parent).maps.get(key)) is None:
        if parent.state == "running":
            unit.effects.settled.append((parent.id, child.id))
        await _wake_if_waiting(unit, parent, key)
        return
    if await called.has_starved(unit, parent, child):
        change_map(parent, key, state, starved=True)
    advance(unit, parent, key)


def advance(unit: Unit, parent: TaskRow, key: str) -> None:
    """Once for all the children that end in one commit."""
    unit.at_the_end((parent.id, key), partial(_advance, unit, parent, key))


async def _advance(unit: Unit, parent: TaskRow, key: str) -> None:
    if parent.ended or (state := calls_of(parent).maps.get(key)) is None:
        return
    shared = SHARED_CONCURRENCY - calls_of(await call_counts.root_of(unit, parent)).open
    room = min(state.concurrency - state.open, max(shared, 1 - state.open), _AT_A_TIME)
    if not state.starved and (count := min(room, state.total - state.next)) > 0:
        await _start(unit, parent, key, state, count)
        state = calls_of(parent).maps[key]
        if count == _AT_A_TIME or not state.open:
            advance(unit, parent, key)
    percent = 100 * (state.complete + state.failed) // max(state.total, 1)
    if percent != state.reported:
        change_map(parent, key, state, reported=percent)
        counts = state.model_dump(include={"name", "total", "complete", "failed"})
        unit.log(parent, records.MapProgressed(**counts))
    if state.is_over:
        await _wake_if_waiting(unit, parent, key)


async def _start(unit: Unit, parent: TaskRow, key: str, state: OpenMap, count: int) -> None:
    rows = await unit.execute(_TAKE, parent.id, key, state.next, state.next + count)
    rows = sorted(rows, key=lambda row: row["position"])
    new = [(r["child_id"], Input.model_validate_json(r["input"])) for r in rows if r["input"]]
    change_map(parent, key, state, next=state.next + count, open=state.open + len(new))
    await called.create_children(unit, parent, key, state.template, new)
    await retry_failed(unit, parent, [row["child_id"] for row in rows if not row["input"]])


async def retry_failed(unit: Unit, parent: TaskRow, child_ids: list[str]) -> None:
    """Each goes on from its last step."""
    for child in await unit.find_all(child_ids):
        if child.state == "failed":
            secrets = (await called.heritage(unit, parent))["secrets"]
            await redo.reopen(
                unit, child, secrets, parent.spec.all_failures, parent.control == "pause"
            )


async def _wake_if_waiting(unit: Unit, parent: TaskRow, key: str) -> None:
    if parent.waits and f'"{key}"' in parent.waits:
        await wake(unit, parent)
