"""Creating a task."""

import re
from dataclasses import dataclass
from typing import Any

from taskloom_contract.errors import InvalidRequest, Overloaded
from taskloom_contract.restrictions import Budget
from taskloom_contract.values import Json, JsonObject
from taskloom_planner.agent import Agent
from taskloom_planner.agent_settings import TaskSettings
from taskloom_planner.journal import records
from taskloom_planner.workflows.definition import Workflow
from taskloom_service.db.database import as_json
from taskloom_service.db.json_columns import Input, Spec
from taskloom_service.db.rows import SessionKey, TaskRow
from taskloom_service.db.schema import WITH_WORKFLOWS
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle.transitions import line_up
from taskloom_service.outbox.enqueue import promise_reply

# A cancel, a pause or a deadline loads all of a session's unsettled tasks.
MAX_UNSETTLED_PER_SESSION = 5000

_INHERITED = (
    "gate_id", "visibility", "scopes", "submitters", "labels", "tier", "version", "webhook_url",
)  # fmt: skip
_CONTROLS = re.compile(r"[\x00-\x1f\x7f]+")


@dataclass(frozen=True, kw_only=True)
class NewTask:
    id: str
    session: SessionKey
    user_id: str | None
    agent: str
    tool: str | None = None
    queue: str
    is_turn: bool
    priority: int
    spec: Spec
    budget: Budget
    input: Input
    llm_context: JsonObject
    secrets: bytes | None
    parent: TaskRow | None = None
    callbacks: bytes | None = None
    """Of the Celery request that waits for the outcome, encrypted."""
    call_key: str | None = None
    file_ids: tuple[str, ...] = ()
    """Still to be looked up, and put in `input`."""


def spec_fields(
    agent: Agent | Workflow, depth: int = 0, ceiling: int | None = None
) -> dict[str, Any]:
    """What the `Spec` of a task at this depth takes from its agent."""
    if isinstance(agent, Workflow):
        return {"is_workflow": True, "max_depth": ceiling}
    # Kept with the task, whose journal only that planner can replay.
    planner = agent.planner if isinstance(agent.planner, str) else None
    if (rules := agent.background_tasks) is None:
        return {"planner": planner, "max_depth": ceiling}
    own = depth + rules.max_depth
    return {
        "planner": planner,
        "max_depth": own if ceiling is None else min(own, ceiling),
        "max_concurrent": rules.max_concurrent,
        "max_total": rules.max_total,
    }


def child_spec(
    parent: TaskRow,
    agent: Agent | Workflow,
    traceparent: str | None,
    *,
    ceiling: int | None,
    cascades: bool = True,
    **own: Any,
) -> Spec:
    above = parent.spec
    inherited: dict[str, Any] = {
        "ancestors": (*above.ancestors, parent.id),
        "payers": (*above.payers, parent.id),
        "cancelled_with": (*above.cancelled_with, parent.id) if cascades else (),
        "private": not parent.is_turn,
        "traceparent": traceparent or above.traceparent,
    } | {name: getattr(above, name) for name in _INHERITED}
    return Spec(**(inherited | spec_fields(agent, len(above.ancestors) + 1, ceiling) | own))


def work_for(
    agent: Agent | Workflow, query: str | None, given: Json, tool: str | None
) -> dict[str, Any]:
    """The `query` or the `input` of an `Input`. Raises if the agent does not take it."""
    if isinstance(agent, Workflow):
        return {"input": agent.input_of(query, given)}
    if given is not None:
        raise InvalidRequest(f"{agent.name!r} is no workflow. Give it a `query`, and no `input`.")
    if query is None and tool is None:
        raise InvalidRequest("The job has no work. Give either `query`, or `tool` with its `args`.")
    return {"query": query}


def queue_of(agent: TaskSettings, tool: str | None) -> str:
    declared = agent.tool(tool) if tool else None
    return (declared and declared.queue) or agent.queue


async def check_room(unit: Unit, session: SessionKey) -> None:
    if await unit.count_unsettled(session) >= MAX_UNSETTLED_PER_SESSION:
        raise Overloaded(
            f"The session has {MAX_UNSETTLED_PER_SESSION:,} unsettled tasks, which is the limit. "
            "Wait for some to end, or use more sessions.",
            code="session_full",
        )


async def create(unit: Unit, new: NewTask) -> TaskRow:
    task = store_new(unit, new)
    task.set_deadline()
    if new.spec.run_at is not None and new.spec.run_at > unit.now:
        task.wake_at = new.spec.run_at
    else:
        await line_up(unit, task)
    return task


def store_new(unit: Unit, new: NewTask) -> TaskRow:
    """Add the row, in its first state."""
    now, parent = unit.tick(), new.parent
    task = TaskRow(
        id=new.id,
        tenant_id=new.session.tenant_id,
        session_id=new.session.session_id,
        user_id=new.user_id,
        parent_id=parent.id if parent else None,
        root_id=parent.root_id if parent else new.id,
        call_key=new.call_key,
        agent=new.agent,
        tool=new.tool,
        queue=new.queue,
        is_turn=new.is_turn,
        control="pause" if parent and parent.control == "pause" else None,
        precedence=-new.priority,
        rank=parent.rank if parent else now,
        spec=new.spec.with_secrets(new.secrets),
        budget=new.budget,
        created_at=now,
    )
    unit.add(
        task,
        # Tasks in one lane compete for the same slots under the same caps.
        lane=" ".join((task.queue, task.tenant_id, task.agent, task.tool or "")),
        title=_CONTROLS.sub(" ", _title(new)[:300]),
        admissions=0,
        input=new.input.dump(),
        llm_context=as_json(new.llm_context),
        secrets=new.secrets,
    )
    if new.call_key or new.spec.is_workflow or new.input.files or new.spec.labels:
        unit.set(task, min_claim=WITH_WORKFLOWS)
    for name, value in new.spec.labels.items():
        label = f"{name}:{value}"
        unit.insert(
            "task_labels", task_id=task.id, label=label, tenant_id=task.tenant_id, created_at=now
        )
    if new.callbacks:
        promise_reply(unit, task, new.callbacks)
    unit.log(task, records.TaskSubmitted(origin_id=new.spec.origin_id, queue=task.queue))
    return task


def _title(new: NewTask) -> str:
    if not new.spec.is_workflow:
        return new.input.query or new.tool or ""
    given = new.input.input
    return given if isinstance(given, str) else new.agent if given is None else as_json(given)
