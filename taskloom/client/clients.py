"""The API's operations, apart from those on one task."""

import uuid
from collections.abc import Coroutine, Mapping
from datetime import datetime
from typing import Any, ClassVar, Generic, Self, TypedDict, TypeVar, Unpack, overload

from taskloom.client.administration import Administration
from taskloom.client.connection import Connection, as_header, checked, route
from taskloom.client.filters import Paging, TaskFilters, as_query
from taskloom.client.handles import AsyncTaskHandle, TaskHandle
from taskloom.client.outputs import Output, OutputReader
from taskloom.client.styles import Awaiting, Blocking, operation, overloaded_operation
from taskloom.client.uploads import Source, opened
from taskloom.client.wire import AwaitingWire, BlockingWire
from taskloom_contract.listing import TaskFilter
from taskloom_contract.many import Many
from taskloom_contract.memories import Memory, MemoryQuery, MemoryStats, MemoryType, NewMemory
from taskloom_contract.requests import (
    Decision,
    NewSchedule,
    NewSignal,
    Overlap,
    PatchEdit,
    Resumption,
    Submission,
    Tier,
)
from taskloom_contract.resources import (
    AgentInfo,
    Approval,
    ApprovalStatus,
    Artifact,
    Delivery,
    DeliveryStatus,
    Page,
    Patch,
    PatchStatus,
    Schedule,
    Session,
    SessionInfo,
    Signal,
    SignalStatus,
    Task,
)
from taskloom_contract.restrictions import (
    Budget,
    BudgetFields,
    MergeStrategy,
    ToolPolicy,
    ToolPolicyFields,
)
from taskloom_contract.traceparent import current_traceparent

Style = TypeVar("Style", Blocking, Awaiting)


class JobFields(TypedDict, total=False):
    """The optional fields of a `Submission`, for type checkers and editors."""

    input: object
    files: Many[Artifact | str] | None
    tool: str | None
    args: Mapping[str, object] | None
    session_id: str | None
    user_id: str | None
    labels: Mapping[str, str] | None
    llm_context: Mapping[str, object] | None
    tool_context: Mapping[str, object] | None
    tool_visibility: ToolPolicy | ToolPolicyFields | None
    budget: Budget | BudgetFields | None
    planner: str | None
    tier: Tier | None
    priority: int | None
    run_at: datetime | None
    background: bool | None
    merge_strategy: MergeStrategy | None
    merge_key: str | None
    webhook_url: str | None


class Operations(Administration, Generic[Style]):
    _wire: ClassVar[type[BlockingWire | AwaitingWire]]
    _handle: ClassVar[type[TaskHandle[Any] | AsyncTaskHandle[Any]]]

    def __init__(
        self,
        url: str | None = None,
        api_key: str | None = None,
        *,
        retry_s: float = 10,
        outage_s: float = 600,
        actor: str | None = None,
    ) -> None:
        """`url` and `api_key` default to TASKLOOM_URL and TASKLOOM_API_KEY.

        While the API is away, a request is tried again for `retry_s` seconds, and a wait or an
        event stream for `outage_s`. An admin's key may name the `actor` for whom it acts.
        """
        self._api = Connection(self._wire, url, api_key, retry_s, outage_s, actor)

    @property
    def url(self) -> str:
        return self._api.url

    # No type can say "this client's kind of handle, for that output". So the two methods that
    # take an `output` state their signature for each style, and a test holds those to the body's.

    @overload
    def task(
        self: "Operations[Blocking]", /, task_id: str, *, output: type[Output] | None = None
    ) -> TaskHandle[Output]: ...
    @overload
    def task(
        self: "Operations[Awaiting]", /, task_id: str, *, output: type[Output] | None = None
    ) -> AsyncTaskHandle[Output]: ...
    def task(self, task_id: str, *, output: type[Output] | None = None) -> Any:
        """A handle on an existing task. It makes no request.

        `output` is the class as which `result()` reads the task's output.
        """
        return self._handle(self._api, task_id, _reader(output))

    @overload
    def submit(
        self: "Operations[Blocking]",
        /,
        agent: str,
        query: str | None = None,
        *,
        output: type[Output] | None = None,
        idempotency_key: str | None = None,
        **fields: Unpack[JobFields],
    ) -> TaskHandle[Output]: ...
    @overload
    def submit(
        self: "Operations[Awaiting]",
        /,
        agent: str,
        query: str | None = None,
        *,
        output: type[Output] | None = None,
        idempotency_key: str | None = None,
        **fields: Unpack[JobFields],
    ) -> Coroutine[Any, Any, AsyncTaskHandle[Output]]: ...
    @overloaded_operation
    async def submit(
        self,
        agent: str,
        query: str | None = None,
        *,
        output: type[Output] | None = None,
        idempotency_key: str | None = None,
        **fields: Unpack[JobFields],
    ) -> Any:
        """Start a task. However often the request has to be sent, it starts one.

        `output` is the class as which `result()` reads the task's output.
        """
        reader = _reader(output)
        body = checked(Submission, agent=agent, query=query, **fields)
        headers = {}
        if idempotency_key is not None:
            headers["Idempotency-Key"] = as_header(idempotency_key, "An idempotency key")
        if traceparent := current_traceparent():
            headers["traceparent"] = traceparent.encode()
        task = await self._api.post(Task, "/v1/tasks", body, headers=headers)
        return self._handle(self._api, task.id, reader)

    @operation
    async def tasks(
        self, *, limit: int | None = None, cursor: str | None = None, **filters: Unpack[TaskFilters]
    ) -> Page[Task]:
        """Tasks, newest first. A page may be short, or empty, and still have a `next_cursor`."""
        given = as_query(checked(TaskFilter, **filters))
        return await self._api.get(Page[Task], "/v1/tasks", limit=limit, cursor=cursor, **given)

    @operation
    async def agents(self) -> Page[AgentInfo]:
        return await self._api.get(Page[AgentInfo], "/v1/agents")

    @operation
    async def session(self, session_id: str) -> Session:
        """A conversation's turns and its merged results."""
        return await self._api.get(Session, route("/v1/sessions/{}", session_id))

    @operation
    async def sessions(self, **paging: Unpack[Paging]) -> Page[SessionInfo]:
        return await self._api.get(Page[SessionInfo], "/v1/sessions", **paging)

    @operation
    async def patches(
        self,
        *,
        session_id: str | None = None,
        task_id: str | None = None,
        status: PatchStatus | None = None,
        **paging: Unpack[Paging],
    ) -> Page[Patch]:
        return await self._api.get(
            Page[Patch], "/v1/patches", session_id=session_id, task_id=task_id, status=status,
            **paging,
        )  # fmt: skip

    @operation
    async def patch(self, patch_id: str) -> Patch:
        return await self._api.get(Patch, route("/v1/patches/{}", patch_id))

    @operation
    async def apply_patch(self, patch_id: str, *, digest: str | None = None) -> Patch:
        """Merge a held result, with an edited `digest` if one is given."""
        path = route("/v1/patches/{}/apply", patch_id)
        return await self._api.post(Patch, path, checked(PatchEdit, digest=digest))

    @operation
    async def reject_patch(self, patch_id: str) -> Patch:
        return await self._api.post(Patch, route("/v1/patches/{}/reject", patch_id))

    @operation
    async def approvals(
        self,
        *,
        task_id: str | None = None,
        status: ApprovalStatus | None = None,
        **paging: Unpack[Paging],
    ) -> Page[Approval]:
        return await self._api.get(
            Page[Approval], "/v1/approvals", task_id=task_id, status=status, **paging
        )

    @operation
    async def approval(self, approval_id: str) -> Approval:
        return await self._api.get(Approval, route("/v1/approvals/{}", approval_id))

    @operation
    async def approve(
        self,
        approval_id: str,
        *,
        args: Mapping[str, object] | None = None,
        feedback: str | None = None,
    ) -> Approval:
        """Let the tool run. `args` replace the model's arguments."""
        body = checked(Decision, approve=True, args=args, feedback=feedback)
        return await self._api.post(Approval, route("/v1/approvals/{}", approval_id), body)

    @operation
    async def deny(self, approval_id: str, *, feedback: str | None = None) -> Approval:
        """Refuse the call. The model reads `feedback` and goes on."""
        body = checked(Decision, approve=False, feedback=feedback)
        return await self._api.post(Approval, route("/v1/approvals/{}", approval_id), body)

    @operation
    async def resume(
        self,
        token: str,
        payload: object = None,
        *,
        tool_context: Mapping[str, object] | None = None,
    ) -> Task:
        """Answer a paused task. The token works once. `tool_context` is laid over the job's."""
        body = checked(Resumption, token=token, payload=payload, tool_context=tool_context)
        return await self._api.post(Task, "/v1/resume", body)

    @operation
    async def signal(
        self,
        name: str,
        payload: object = None,
        *,
        task_id: str | None = None,
        id: str | None = None,
    ) -> Signal:
        """Send a signal, which is kept until one waiter takes it. The same `id` counts once."""
        once = uuid.uuid4().hex if id is None else id
        body = checked(NewSignal, name=name, payload=payload, task_id=task_id, id=once)
        return await self._api.post(Signal, "/v1/signals", body)

    @operation
    async def signals(
        self,
        *,
        name: str | None = None,
        task_id: str | None = None,
        status: SignalStatus | None = None,
        **paging: Unpack[Paging],
    ) -> Page[Signal]:
        return await self._api.get(
            Page[Signal], "/v1/signals", name=name, task_id=task_id, status=status, **paging
        )

    @operation
    async def delete_signal(self, signal_id: str) -> None:
        """Take back one that is unclaimed."""
        await self._api.send("DELETE", route("/v1/signals/{}", signal_id), repeatable=False)

    @operation
    async def upload(
        self, file: Source, *, name: str | None = None, type: str | None = None
    ) -> Artifact:
        """Store a path's file, bytes or an open file, for a job's `files`. It is streamed."""
        with opened(file, name) as upload:
            return await self._api.upload(upload, type)

    @operation
    async def delete_upload(self, artifact_id: str) -> None:
        """Delete an uploaded file. The jobs that were given it must have ended."""
        await self._api.send("DELETE", route("/v1/artifacts/{}", artifact_id), repeatable=False)

    @operation
    async def download(self, artifact_id: str) -> bytes:
        return (await self._api.send("GET", route("/v1/artifacts/{}", artifact_id))).content

    @operation
    async def create_schedule(
        self,
        name: str,
        cron: str,
        agent: str,
        query: str | None = None,
        *,
        timezone: str | None = None,
        overlap: Overlap | None = None,
        **fields: Unpack[JobFields],
    ) -> Schedule:
        """Submit the job at every tick of `cron`."""
        job = checked(Submission, agent=agent, query=query, **fields)
        body = checked(
            NewSchedule, name=name, cron=cron, timezone=timezone, overlap=overlap, job=job
        )
        return await self._api.post(Schedule, "/v1/schedules", body)

    @operation
    async def schedules(self, **paging: Unpack[Paging]) -> Page[Schedule]:
        return await self._api.get(Page[Schedule], "/v1/schedules", **paging)

    @operation
    async def schedule(self, name: str) -> Schedule:
        return await self._api.get(Schedule, route("/v1/schedules/{}", name))

    @operation
    async def pause_schedule(self, name: str) -> Schedule:
        return await self._api.post(Schedule, route("/v1/schedules/{}/pause", name))

    @operation
    async def resume_schedule(self, name: str) -> Schedule:
        return await self._api.post(Schedule, route("/v1/schedules/{}/resume", name))

    @operation
    async def delete_schedule(self, name: str) -> None:
        await self._api.send("DELETE", route("/v1/schedules/{}", name), repeatable=False)

    @operation
    async def webhooks(
        self,
        *,
        task_id: str | None = None,
        status: DeliveryStatus | None = None,
        **paging: Unpack[Paging],
    ) -> Page[Delivery]:
        return await self._api.get(
            Page[Delivery], "/v1/webhooks", task_id=task_id, status=status, **paging
        )

    @operation
    async def redeliver(self, webhook_id: str) -> Delivery:
        """Send a webhook again, with the same id and body."""
        return await self._api.post(Delivery, route("/v1/webhooks/{}/redeliver", webhook_id))

    @operation
    async def remember(
        self,
        agent: str,
        text: str,
        *,
        type: MemoryType | None = None,
        user_id: str | None = None,
        key: str | None = None,
    ) -> Memory:
        """Add to the agent's vector memory. The same text, or the same `key`, is kept once."""
        body = checked(NewMemory, text=text, type=type, user_id=user_id, key=key)
        return await self._api.post(Memory, route("/v1/agents/{}/memories", agent), body)

    @operation
    async def search_memory(
        self,
        agent: str,
        query: str,
        *,
        types: Many[MemoryType] | None = None,
        user_id: str | None = None,
        limit: int | None = None,
    ) -> Page[Memory]:
        """The closest memories first: those that are everyone's, and those of `user_id`."""
        body = checked(MemoryQuery, query=query, types=types, user_id=user_id, limit=limit)
        path = route("/v1/agents/{}/memories/search", agent)
        return await self._api.post(Page[Memory], path, body)

    @operation
    async def memory_stats(self, agent: str) -> MemoryStats:
        return await self._api.get(MemoryStats, route("/v1/agents/{}/memories/stats", agent))

    @operation
    async def clean_memory(self, agent: str) -> MemoryStats:
        """Delete now what is past the memory's `max_age_s` or `max_count`."""
        return await self._api.post(MemoryStats, route("/v1/agents/{}/memories/cleanup", agent))

    @operation
    async def forget(self, agent: str, memory_id: str) -> None:
        path = route("/v1/agents/{}/memories", agent) + route("/{}", memory_id)
        await self._api.send("DELETE", path, repeatable=False)

    @operation
    async def forget_user(self, agent: str, user_id: str) -> None:
        """Delete all of one user's memories."""
        path = route("/v1/agents/{}/memories", agent)
        await self._api.send("DELETE", path, params={"user_id": user_id})

    @operation
    async def close(self) -> None:
        await self._api.wire.close()


class Client(Operations[Blocking], Blocking):
    """Talks to a Taskloom API. Threads may share it."""

    _wire = BlockingWire
    _handle = TaskHandle

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient(Operations[Awaiting], Awaiting):
    """`Client` for asyncio: the same operations, awaited."""

    _wire = AwaitingWire
    _handle = AsyncTaskHandle

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


def _reader(output: object) -> OutputReader | None:
    return None if output is None else OutputReader(output)
