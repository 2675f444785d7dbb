"""`ctx.map` and the retry of a workflow, as its host performs them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from taskloom_contract.errors import InvalidRequest
from taskloom_planner.agent import Agent
from taskloom_planner.catalog import Catalog
from taskloom_planner.journal import records
from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.halts import ForCall, Halted
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.workflow_calls import ChildWork, Reruns
from taskloom_planner.workflows.definition import Workflow
from taskloom_service.db.json_columns import ChildTemplate, OpenMap
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import called, child_calls, maps
from taskloom_service.lifecycle.attempts import append
from taskloom_service.lifecycle.call_counts import calls_of, change_map

MAX_OPEN_MAPS = 100

_PAGE_ITEMS = 2000
_PAGE_CHARS = 2_000_000
_FAILURE_CHARS = 1000

_CLEAR = "DELETE FROM map_items WHERE task_id = $1 AND call_key = $2"
_SIZES = "SELECT id, length(CAST(result AS TEXT)) AS chars FROM tasks WHERE id = ANY($1)"
_UNFINISHED = """SELECT id, state FROM tasks WHERE parent_id = $1 AND call_key = $2
                 AND state <> 'complete' ORDER BY created_at"""


async def queue_items(
    unit: Unit,
    task: TaskRow,
    key: StepKey,
    agent: Agent | Workflow,
    first: int,
    works: Sequence[ChildWork],
) -> None:
    inputs = await called.inputs_of(unit, task, agent, works)
    if first == 0:  # An attempt that was cut off may have queued other items.
        await unit.execute(_CLEAR, task.id, str(key))
    for position, given in enumerate(inputs, first):
        _queue(unit, task, str(key), position, _child_id(task, key, position), given.dump())


async def start_map(
    unit: Unit,
    task: TaskRow,
    header: Header,
    record: records.MapStarted,
    agent: Agent | Workflow,
    traceparent: str | None,
) -> Entry:
    await called.check_limits(unit, task, record.total)
    if len(calls_of(task).maps) >= MAX_OPEN_MAPS:
        raise InvalidRequest(
            f"The workflow has {MAX_OPEN_MAPS} maps under way. Join them into one, or map another "
            "workflow that has one of them.",
            code="too_many_children",
        )
    await called.count_planned(unit, task, record.total)
    key, template = str(header.key.step), called.template_for(task, agent, traceparent)
    change_map(task, key, _opened(unit, record, template))
    maps.advance(unit, task, key)
    return await append(unit, task, record, header)


async def collect(unit: Unit, task: TaskRow, header: Header, first: int, typed: bool) -> Entry:
    key = header.key.step
    state = calls_of(task).maps[str(key)]
    if not state.is_over:
        raise Halted(ForCall("map", key, state.name, state.since))
    if state.starved:
        raise Halted(child_calls.STARVED)
    places = range(first, min(first + _PAGE_ITEMS, state.total))
    ids, chars = await _fill_page(unit, (_child_id(task, key, at) for at in places))
    results, failed = await child_calls.outcomes(unit, ids, typed=typed)
    page = records.MapCollected(results=tuple(results), failed=failed, chars=chars)
    return await append(unit, task, page, header)


async def end_map(unit: Unit, task: TaskRow, header: Header) -> Entry:
    state = calls_of(task).maps[str(header.key)]
    change_map(task, str(header.key), None)
    record = records.MapEnded(name=state.name, total=state.total, failed=state.failed)
    return await append(unit, task, record, header)


async def retry_calls(
    unit: Unit, task: TaskRow, header: Header, reruns: Reruns, catalog: Catalog
) -> Entry:
    await unit.execute(
        "UPDATE journal SET key = NULL WHERE task_id = $1 AND key = ANY($2)",
        task.id,
        [str(key) for key in reruns.forgotten],
    )
    await maps.retry_failed(unit, task, list(reruns.children))
    for key, started in reruns.maps:
        await _reopen_map(unit, task, str(key), started, catalog)
    record = records.WorkflowRetried(steps=tuple(map(str, reruns.steps)))
    return await append(unit, task, record, header)


async def _fill_page(unit: Unit, child_ids: Iterator[str]) -> tuple[list[str], int]:
    """Measuring a result reads it, so this measures at most twice as many as the page takes."""
    page, chars = list[str](), 0
    while more := [*islice(child_ids, max(len(page), 8))]:
        sizes = {row["id"]: row["chars"] for row in await unit.fetch(_SIZES, more)}
        for child_id in more:
            size = sizes.get(child_id) or _FAILURE_CHARS
            if page and chars + size > _PAGE_CHARS:
                return page, chars
            page.append(child_id)
            chars += size
    return page, chars


async def _reopen_map(
    unit: Unit, task: TaskRow, key: str, started: records.MapStarted, catalog: Catalog
) -> None:
    """Its failed children go back in line, ahead of the items that have not been started."""
    if (state := calls_of(task).maps.get(key)) is None:
        template = called.template_for(task, catalog.agent(started.agent), None)
        state = _opened(unit, started, template).model_copy(update={"next": started.total})
    retries = f"{_CLEAR} AND input IS NULL RETURNING 1"
    begun = state.next + len(await unit.execute(retries, task.id, key))
    rows = await unit.fetch(_UNFINISHED, task.id, key)
    failed = [row["id"] for row in rows if row["state"] == "failed"]
    for position, child_id in enumerate(failed, begun - len(failed)):
        _queue(unit, task, key, position, child_id, None)
    ended = len(failed) + sum(row["state"] == "cancelled" for row in rows)
    counts = {"open": len(rows) - ended, "complete": begun - len(rows), "failed": ended}
    change_map(task, key, state, next=begun - len(failed), starved=False, **counts)
    maps.advance(unit, task, key)


def _opened(unit: Unit, started: records.MapStarted, template: ChildTemplate) -> OpenMap:
    fields = started.model_dump(include={"name", "total", "concurrency"})
    return OpenMap(**fields, since=unit.now, template=template)


def _queue(
    unit: Unit, task: TaskRow, key: str, position: int, child_id: str, given: str | None
) -> None:
    unit.insert(
        "map_items",
        if_new=True,
        task_id=task.id,
        call_key=key,
        position=position,
        tenant_id=task.tenant_id,
        child_id=child_id,
        input=given,
    )


def _child_id(task: TaskRow, key: StepKey, position: int) -> str:
    return called.child_id_of(task, f"{key}/{position}")
