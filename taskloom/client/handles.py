"""What can be done with one task."""

import math
import time
import uuid
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from typing import Generic, TypeVar, cast

from taskloom.client.connection import Connection, checked, route
from taskloom.client.outputs import Output, OutputReader, TypedResult
from taskloom.client.styles import Awaiting, Blocking, operation, stream
from taskloom_contract.conversations import Conversation
from taskloom_contract.recordings import Recording
from taskloom_contract.requests import Fork, Retry, Steering, SteeringKind, TaskChange
from taskloom_contract.resources import Artifact, Event, Page, Task
from taskloom_contract.restrictions import Budget, BudgetFields
from taskloom_contract.task_errors import TaskFailed, WaitTimeout

MAX_WAIT_S = 60
_REPOLL_PAUSE_S = 0.1
"""Before asking again after an early reply, which an API sends while it shuts down."""

H = TypeVar("H", covariant=True)


class Handle(Generic[H, Output]):
    def __init__(
        self, connection: Connection, task_id: str, reader: OutputReader | None = None
    ) -> None:
        self.id = task_id
        self._reader = reader
        self._api = connection
        self._path = route("/v1/tasks/{}", task_id)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.id!r})"

    @operation
    async def get(self) -> Task:
        """The task as it is now."""
        return await self._api.get(Task, self._path)

    @operation
    async def wait(self, timeout: float | None = None) -> Task:
        """The task once it has ended, in whichever way. Raises `WaitTimeout` after `timeout`."""
        return await self._ended(timeout)

    @operation
    async def result(self, timeout: float | None = None) -> TypedResult[Output]:
        """The answer. Raises `TaskFailed` if the task fails or is cancelled.

        Raises `UnexpectedOutput` if a class was named, and the output does not fit it.
        """
        task = await self._ended(timeout)
        if task.status != "complete" or task.result is None:
            raise TaskFailed(task)
        result = self._reader.read(task, task.result) if self._reader else task.result
        return cast("TypedResult[Output]", result)

    @stream
    async def events(self, after: int | None = None) -> AsyncGenerator[Event, None]:
        """Every event past the id `after`, and streamed text, until the task ends."""
        had_ended = False
        while True:
            last = None
            async with aclosing(self._api.listen(f"{self._path}/events", after)) as events:
                async for event in events:
                    if event.id is not None:
                        after, last = event.id, event.type
                    yield event
            if had_ended or last == "task.ended":
                return
            # An API that shuts down closes its streams too. If the task has ended meanwhile,
            # one more pass collects the rest.
            await self._api.wire.sleep(_REPOLL_PAUSE_S)
            task = await self._api.poll(Task, self._path, at_most_s=0, deadline=math.inf)
            had_ended = task.ended

    @operation
    async def journal(self, *, limit: int | None = None, cursor: str | None = None) -> Page[Event]:
        """The events stored so far, oldest first."""
        return await self._api.get(Page[Event], f"{self._path}/journal", limit=limit, cursor=cursor)

    @operation
    async def conversation(self, turn: int | None = None) -> Conversation:
        """Each message that the model was sent or wrote, or one `turn`'s request and its reply."""
        return await self._api.get(Conversation, f"{self._path}/conversation", turn=turn)

    @operation
    async def recording(self, *, tree: bool = True) -> Recording:
        """What `taskloom tasks export` writes."""
        return await self._api.get(Recording, f"{self._path}/recording", tree=tree)

    @operation
    async def artifacts(self) -> Page[Artifact]:
        return await self._api.get(Page[Artifact], f"{self._path}/artifacts")

    @operation
    async def change(
        self,
        *,
        priority: int | None = None,
        budget: Budget | BudgetFields | None = None,
        llm_context: Mapping[str, object] | None = None,
    ) -> Task:
        """In force from the next step. `llm_context` is merged, and `None` in it removes a key."""
        body = checked(TaskChange, priority=priority, budget=budget, llm_context=llm_context)
        return await self._api.write("PATCH", Task, self._path, body)

    @operation
    async def cancel(self) -> Task:
        """End the task and its descendants at once."""
        return await self._api.post(Task, f"{self._path}/cancel")

    @operation
    async def pause(self) -> Task:
        """Hold the task at its next step boundary."""
        return await self._api.post(Task, f"{self._path}/pause")

    @operation
    async def resume(self) -> Task:
        """Undo `pause`. A task that asked a question needs the client's `resume` instead."""
        return await self._api.post(Task, f"{self._path}/resume")

    @operation
    async def stop(self) -> Task:
        """End the task at its next step boundary, and keep its partial result."""
        return await self._api.post(Task, f"{self._path}/stop")

    @operation
    async def steer(
        self, text: str, *, kind: SteeringKind = "user_message", id: str | None = None
    ) -> Task:
        """Put `text` into the model's next request. The same `id` is delivered once."""
        body = checked(Steering, text=text, kind=kind, id=uuid.uuid4().hex if id is None else id)
        return await self._api.post(Task, f"{self._path}/steer", body)

    @operation
    async def retry(
        self,
        *,
        budget: Budget | BudgetFields | None = None,
        tool_context: Mapping[str, object] | None = None,
        all_failures: bool = False,
    ) -> Task:
        """Let a failed task go on from its last step.

        With `all_failures`, a workflow also runs again the failed calls that it has gone past.
        """
        body = checked(
            Retry, budget=budget, tool_context=tool_context, all_failures=all_failures or None
        )
        return await self._api.post(Task, f"{self._path}/retry", body)

    @operation
    async def fork(
        self,
        keep_iters: int,
        *,
        instruction: str | None = None,
        model: str | None = None,
        budget: Budget | BudgetFields | None = None,
        tool_context: Mapping[str, object] | None = None,
    ) -> H:
        """Start a new task that keeps the first `keep_iters` model turns and their results."""
        body = checked(
            Fork, keep_iters=keep_iters, instruction=instruction, model=model, budget=budget,
            tool_context=tool_context,
        )  # fmt: skip
        task = await self._api.post(Task, f"{self._path}/fork", body)
        return cast(H, type(self)(self._api, task.id, self._reader))

    async def _ended(self, timeout: float | None) -> Task:
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        while True:
            task = await self._api.poll(Task, self._path, at_most_s=MAX_WAIT_S, deadline=deadline)
            if task.ended:
                return task
            if deadline - time.monotonic() < 0.01:
                raise WaitTimeout(task)
            await self._api.wire.sleep(min(_REPOLL_PAUSE_S, max(0, deadline - time.monotonic())))


class TaskHandle(Handle["TaskHandle[Output]", Output], Blocking):
    """A task, from `Client.submit` or `Client.task`."""


class AsyncTaskHandle(Handle["AsyncTaskHandle[Output]", Output], Awaiting):
    """A task, from `AsyncClient.submit` or `AsyncClient.task`."""
