"""Creating a task."""

import re
from dataclasses import dataclass
from typing import Any

from taskloom_contract.errors import Overloaded
from taskloom_contract.restrictions import Budget
from taskloom_contract.values import JsonObject
from taskloom_planner.agent import Agent
from taskloom_service.db.database import as_json
from taskloom_service.db.json_columns import Input, Spec
from taskloom_service.db.rows import SessionKey, TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle.transitions import line_up
from taskloom_service.outbox.enqueue import promise_reply

# Each transition in a session loads that session's unsettled tasks.
MAX_UNSETTLED_PER_SESSION = 5000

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


def spawning_terms(agent: Agent, depth: int = 0, ceiling: int | None = None) -> dict[str, Any]:
    """The fields of a `Spec` that bound the children of a task of this agent at this depth."""
    rules = agent.background_tasks
    if rules is None:
        return {"max_depth": ceiling}
    own = depth + rules.max_depth
    return {
        "max_depth": own if ceiling is None else min(own, ceiling),
        "max_concurrent": rules.max_concurrent,
        "max_total": rules.max_total,
    }


def planner_of(agent: Agent) -> str | None:
    """Kept with the task, whose journal only that planner can replay."""
    return agent.planner if isinstance(agent.planner, str) else None


def queue_of(agent: Agent, tool: str | None) -> str:
    declared = agent.tool(tool) if tool else None
    return (declared and declared.queue) or agent.queue


async def check_room(unit: Unit, session: SessionKey) -> None:
    if len(await unit.unsettled(session)) >= MAX_UNSETTLED_PER_SESSION:
        raise Overloaded(
            f"The session has {MAX_UNSETTLED_PER_SESSION:,} unsettled tasks, which is the limit. "
            "Wait for some to end, or use more sessions.",
            code="session_full",
        )


async def create(unit: Unit, draft: NewTask) -> TaskRow:
    task = store_draft(unit, draft)
    if draft.spec.run_at is not None and draft.spec.run_at > unit.now:
        task.wake_at = draft.spec.run_at
    else:
        await line_up(unit, task)
    return task


def store_draft(unit: Unit, draft: NewTask) -> TaskRow:
    """Add the row, in its first state."""
    now, parent = unit.tick(), draft.parent
    task = TaskRow(
        id=draft.id,
        tenant_id=draft.session.tenant_id,
        session_id=draft.session.session_id,
        user_id=draft.user_id,
        parent_id=parent.id if parent else None,
        root_id=parent.root_id if parent else draft.id,
        agent=draft.agent,
        tool=draft.tool,
        queue=draft.queue,
        is_turn=draft.is_turn,
        control="pause" if parent and parent.control == "pause" else None,
        precedence=-draft.priority,
        rank=parent.rank if parent else now,
        spec=draft.spec,
        budget=draft.budget,
        created_at=now,
    )
    unit.add(
        task,
        # Tasks in one lane compete for the same slots under the same caps.
        lane=" ".join((task.queue, task.tenant_id, task.agent, task.tool or "")),
        title=_CONTROLS.sub(" ", (draft.input.query or draft.tool or "")[:300]),
        admissions=0,
        input=draft.input.dump(),
        llm_context=as_json(draft.llm_context),
        secrets=draft.secrets,
    )
    if draft.callbacks:
        promise_reply(unit, task, draft.callbacks)
    unit.log(task, "task.submitted", {"origin_id": draft.spec.origin_id, "queue": task.queue})
    return task
