"""Offers an API's agents and task operations to any MCP client."""

import json
import re
from collections.abc import Awaitable, Callable, Sequence
from functools import wraps
from importlib.metadata import version
from itertools import count
from typing import Annotated, Any, ParamSpec, TypeVar

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

from taskloom.client import AsyncClient, AsyncTaskHandle
from taskloom_contract.errors import TaskloomError
from taskloom_contract.requests import SteeringKind, Tier
from taskloom_contract.resources import (
    AgentInfo,
    Approval,
    Failure,
    Page,
    Pause,
    Result,
    Signal,
    Status,
    Task,
)
from taskloom_contract.task_errors import WaitTimeout
from taskloom_contract.values import Json, clip

P = ParamSpec("P")
R = TypeVar("R")

_INSTRUCTIONS = (
    "Each ask_ tool starts a durable task, which goes on if you disconnect. If it has not ended "
    "when the call returns, call tasks_get with its task_id. A paused task waits for a person."
)
_TIERS = "Leave it out unless told: flex, background and batch cost less, and can take hours"
# Most clients give up on a call after a minute.
_DEFAULT_WAIT_S = 45
_Wait = Annotated[float, Field(ge=0, le=3600, description="Seconds to wait for the task's end")]
_Limit = Annotated[int, Field(ge=1, le=100)]


class TaskView(BaseModel):
    """The fields of a task that are useful to a model."""

    task_id: str
    agent: str
    session_id: str
    status: Status
    query: str
    progress: str | None
    result: Result | None
    error: Failure | None
    pause: Pause | None
    waits_for: list[str] = []


async def build(client: AsyncClient, *, decisions: bool = False) -> MCPServer:
    """A server with the tools that the key's roles allow.

    With `decisions`, its client may also approve, answer and signal.
    """
    server = MCPServer(
        "taskloom", instructions=_INSTRUCTIONS, version=version("taskloom"), log_level="WARNING"
    )
    tasks = _Tasks(client, decisions)
    reads: list[Callable[..., Any]] = [tasks.tasks_get, tasks.tasks_list, tasks.approvals_list]
    by_permission: dict[str, list[Callable[..., Any]]] = {
        "control": [
            tasks.tasks_steer, tasks.tasks_pause, tasks.tasks_resume, tasks.tasks_stop,
            tasks.tasks_cancel, tasks.tasks_retry,
        ],
        "decide": [tasks.approvals_decide] if decisions else [],
        "answer": [tasks.tasks_answer] if decisions else [],
        "submit": [tasks.signals_send] if decisions else [],
    }  # fmt: skip
    allowed = (await client.identity()).permissions
    writes = [
        each for name, offered in by_permission.items() if name in allowed for each in offered
    ]
    agents = (await client.agents()).items if "submit" in allowed else []
    for name, agent in _by_tool_name(agents).items():
        said = f"Give the agent {agent.name!r} a task. {agent.description}".strip()
        if agent.input_schema is not None:
            schema = json.dumps(agent.input_schema)
            said = f"Run the workflow {agent.name!r}. {agent.description} Its `input`: {schema}"
        start = tasks.asker(agent) if agent.input_schema is None else tasks.runner(agent)
        server.add_tool(_with_tool_errors(start), name, description=said)
    for operation in (*reads, *writes):
        hints = ToolAnnotations(read_only_hint=operation in reads)
        server.add_tool(_with_tool_errors(operation), annotations=hints)
    return server


def _by_tool_name(agents: Sequence[AgentInfo]) -> dict[str, AgentInfo]:
    """`a.b` and `a_b` would both be `ask_a_b`, so the later one gets a number."""
    usual = ["ask_" + re.sub(r"[^A-Za-z0-9_-]", "_", agent.name) for agent in agents]
    named: dict[str, AgentInfo] = {}
    for name, agent in zip(usual, agents, strict=True):
        numbered = (f"{name}_{number}" for number in count(2))
        free = (each for each in numbered if each not in usual and each not in named)
        named[next(free) if name in named else name] = agent
    return named


class _Tasks:
    def __init__(self, client: AsyncClient, decisions: bool) -> None:
        self._client = client
        self._decisions = decisions

    def asker(self, agent: AgentInfo) -> Callable[..., Awaitable[TaskView]]:
        async def ask(
            query: str,
            session_id: Annotated[
                str | None, Field(description="An earlier task's, to go on with that conversation")
            ] = None,
            wait_s: _Wait = _DEFAULT_WAIT_S,
            tier: Annotated[Tier | None, Field(description=_TIERS)] = None,
        ) -> TaskView:
            handle = await self._client.submit(agent.name, query, session_id=session_id, tier=tier)
            return await self._outcome(handle, wait_s)

        return ask

    def runner(self, workflow: AgentInfo) -> Callable[..., Awaitable[TaskView]]:
        async def run(input: Json = None, wait_s: _Wait = _DEFAULT_WAIT_S) -> TaskView:
            # Some clients send any value as text, which a query is read from in both ways.
            work: Any = {"query" if input and isinstance(input, str) else "input": input}
            return await self._outcome(await self._client.submit(workflow.name, **work), wait_s)

        return run

    async def tasks_get(self, task_id: str, wait_s: _Wait = 0) -> TaskView:
        """A task's status, and its result once it has ended."""
        return self._view(await self._wait_for(self._client.task(task_id), wait_s))

    async def tasks_list(
        self,
        status: Status | None = None,
        agent: str | None = None,
        session_id: str | None = None,
        parent_id: str | None = None,
        limit: _Limit = 20,
        cursor: str | None = None,
    ) -> Page[TaskView]:
        """Tasks, newest first, without their results."""
        page = await self._client.tasks(
            status=status, agent=agent, session_id=session_id, parent_id=parent_id, limit=limit,
            cursor=cursor,
        )  # fmt: skip
        views = [self._view(task).model_copy(update={"result": None}) for task in page.items]
        return Page[TaskView](items=views, next_cursor=page.next_cursor)

    async def tasks_steer(
        self, task_id: str, text: str, kind: SteeringKind = "user_message"
    ) -> TaskView:
        """Send a message to a task that has not ended."""
        return self._view(await self._client.task(task_id).steer(text, kind=kind))

    async def tasks_pause(self, task_id: str) -> TaskView:
        """Pause a task after its current step."""
        return self._view(await self._client.task(task_id).pause())

    async def tasks_resume(self, task_id: str) -> TaskView:
        """Undo tasks_pause."""
        return self._view(await self._client.task(task_id).resume())

    async def tasks_stop(self, task_id: str) -> TaskView:
        """End a task at its next step, and keep its partial result."""
        return self._view(await self._client.task(task_id).stop())

    async def tasks_cancel(self, task_id: str) -> TaskView:
        """End a task and its descendants at once."""
        return self._view(await self._client.task(task_id).cancel())

    async def tasks_retry(self, task_id: str) -> TaskView:
        """Continue a failed task from its last step."""
        return self._view(await self._client.task(task_id).retry())

    async def tasks_answer(self, resume_token: str, payload: Json = None) -> TaskView:
        """Answer the question of a paused task."""
        return self._view(await self._client.resume(resume_token, payload))

    async def approvals_list(
        self, task_id: str | None = None, limit: _Limit = 20, cursor: str | None = None
    ) -> Page[Approval]:
        """What waits for a person's approval."""
        return await self._client.approvals(
            task_id=task_id, status="pending", limit=limit, cursor=cursor
        )

    async def approvals_decide(
        self, approval_id: str, approve: bool, feedback: str | None = None
    ) -> Approval:
        """Approve or deny a tool call that waits for a person."""
        if approve:
            return await self._client.approve(approval_id, feedback=feedback)
        return await self._client.deny(approval_id, feedback=feedback)

    async def signals_send(
        self, name: str, payload: Json = None, task_id: str | None = None
    ) -> Signal:
        """Send the signal that a task waits for."""
        return await self._client.signal(name, payload, task_id=task_id)

    async def _outcome(self, handle: AsyncTaskHandle, wait_s: float) -> TaskView:
        task = await self._wait_for(handle, wait_s)
        if task.status == "failed" and task.error:
            raise ToolError(f"Task {task.id} failed ({task.error.code}): {task.error.message}")
        return self._view(task)

    async def _wait_for(self, handle: AsyncTaskHandle, wait_s: float) -> Task:
        """Return the task once it has ended or paused, or else after `wait_s`."""
        while True:
            try:
                return await handle.wait(min(wait_s, 1))
            except WaitTimeout as timeout:
                wait_s -= 1
                if wait_s <= 0 or timeout.task.status == "paused":
                    return timeout.task

    def _view(self, task: Task) -> TaskView:
        pause = task.pause
        if pause and not self._decisions:
            pause = pause.model_copy(update={"resume_token": None})
        return TaskView(
            task_id=task.id,
            agent=task.agent,
            session_id=task.session_id,
            status=task.status,
            query=clip(task.query or task.tool or "", 200),
            progress=task.progress,
            result=task.result,
            error=task.error,
            pause=pause,
            waits_for=[*map(str, task.waits)],
        )


def _with_tool_errors(operation: Callable[P, Awaitable[R]]) -> Callable[P, Awaitable[R]]:
    """Raise Taskloom's errors as `ToolError`, because the SDK hides other errors' messages."""

    @wraps(operation)
    async def call(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return await operation(*args, **kwargs)
        except TaskloomError as error:
            raise ToolError(error.message) from None

    return call
