"""Creating a task."""

import re
from dataclasses import dataclass
from typing import Any

from taskloom_contract.errors import Overloaded
from taskloom_contract.restrictions import Budget
from taskloom_contract.values import JsonObject
from taskloom_planner.agent import Agent
from taskloom_planner.journal import records
from taskloom_service.db.database import as_json
from taskloom_service.db.json_columns import Input, Spec
from taskloom_service.db.rows import SessionKey, TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle.transitions import line_up
from taskloom_service.outbox.enqueue import promise_reply

# A cancel, a pause or a deadline loads all of a session's unsettled tasks.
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


def spawning_limits(agent: Agent, depth: int = 0, ceiling: int | None = None) -> dict[str, Any]:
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
        title=_CONTROLS.sub(" ", (new.input.query or new.tool or "")[:300]),
        admissions=0,
        input=new.input.dump(),
        llm_context=as_json(new.llm_context),
        secrets=new.secrets,
    )
    if new.callbacks:
        promise_reply(unit, task, new.callbacks)
    unit.log(task, records.TaskSubmitted(origin_id=new.spec.origin_id, queue=task.queue))
    return task
