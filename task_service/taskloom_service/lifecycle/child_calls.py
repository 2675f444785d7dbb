"""`ctx.start`, and a child's `result` and `cancel`, as a workflow's host performs them."""

from collections.abc import Sequence

from pydantic_core import from_json

from taskloom_contract.errors import NotFound
from taskloom_contract.values import Json, JsonObject
from taskloom_planner.agent import Agent
from taskloom_planner.journal import records
from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.halts import Failed, ForCall, Halted
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.workflow_calls import ChildWork
from taskloom_planner.workflows.definition import Workflow
from taskloom_service.db.json_columns import read_spec
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import called, control
from taskloom_service.lifecycle.attempts import append
from taskloom_service.reads.views import SELECT_TASKS, task_view

STARVED = Failed(
    "budget_exhausted",
    "The workflow's budget is spent, so its children cannot go on. Retry it with a higher one.",
    "budget_exhausted",
)

_RESULTS = "SELECT id, state, spec, result FROM tasks WHERE id = ANY($1)"
_GIVEN = {"query", "input", "llm_context"}


async def start_child(
    unit: Unit,
    task: TaskRow,
    header: Header,
    name: str,
    agent: Agent | Workflow,
    work: ChildWork,
    detached: bool,
    traceparent: str | None,
) -> Entry:
    await called.check_limits(unit, task, 1)
    [given] = await called.inputs_of(unit, task, agent, [work])
    await called.count_planned(unit, task, 1)
    child_id = called.child_id_of(task, header.key)
    template = called.template_for(task, agent, traceparent, detached=detached)
    await called.create_children(unit, task, str(header.key), template, [(child_id, given)])
    record = records.ChildStarted(name=name, child_id=child_id, agent=agent.name)
    return await append(unit, task, record, header)


async def take_result(
    unit: Unit,
    task: TaskRow,
    header: Header,
    key: StepKey,
    started: records.ChildStarted,
    typed: bool,
) -> Entry:
    child = await _find(unit, started)
    if not child.ended:
        raise Halted(ForCall("child", key, started.name, child.created_at))
    if await called.has_starved(unit, task, child):
        raise Halted(STARVED)
    [result], failed = await outcomes(unit, [child.id], typed=typed)
    record = records.ChildEnded(name=started.name, child_id=child.id, status=child.state)
    ended = record.changed(task=failed[0]) if failed else record.changed(result=result)
    return await append(unit, task, ended, header)


async def cancel_child(
    unit: Unit, task: TaskRow, header: Header, started: records.ChildStarted
) -> Entry:
    await control.cancel(unit, await _find(unit, started))
    record = records.ChildCancelled(name=started.name, child_id=started.child_id)
    return await append(unit, task, record, header)


async def outcomes(
    unit: Unit, ids: Sequence[str], *, typed: bool
) -> tuple[list[Json], dict[int, JsonObject]]:
    """Each child's result; and, by their places, the children that have none."""
    results: dict[str, Json] = {}
    for row in await unit.fetch(_RESULTS, list(ids)):
        if row["state"] == "complete":
            result = from_json(row["result"])
            has_output = result["output"] is not None or read_spec(row["spec"]).is_workflow
            results[row["id"]] = result["output" if typed and has_output else "answer"]
    places = {child_id: at for at, child_id in enumerate(ids) if child_id not in results}
    rows = await unit.fetch(f"{SELECT_TASKS} WHERE id = ANY($1)", [*places]) if places else ()
    if len(rows) < len(places):
        raise NotFound("One of its children is no longer stored. Submit the job again.")
    failed = {
        places[row["id"]]: task_view(row).model_dump(
            mode="json", exclude=_GIVEN, exclude_defaults=True
        )
        for row in rows
    }
    return [results.get(child_id) for child_id in ids], failed


async def _find(unit: Unit, started: records.ChildStarted) -> TaskRow:
    if (child := await unit.find(started.child_id)) is None:
        raise NotFound(f"Its child {started.child_id} is no longer stored. Submit the job again.")
    return child
