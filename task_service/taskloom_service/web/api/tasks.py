"""Routes for tasks."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Annotated

from fastapi import Header, Query, Request, Response
from sse_starlette import EventSourceResponse, ServerSentEvent

from taskloom_contract.conversations import Conversation
from taskloom_contract.errors import NotFound, Unavailable
from taskloom_contract.recordings import Recording
from taskloom_contract.requests import Fork, Retry, Steering, Submission, TaskChange
from taskloom_contract.resources import AgentInfo, Event, Page, Task
from taskloom_contract.values import Key
from taskloom_planner.catalog import planner_of
from taskloom_planner.workflows.definition import Workflow
from taskloom_service.commands import intake
from taskloom_service.reads.conversations import conversation
from taskloom_service.reads.queries import MAX_SEQ
from taskloom_service.reads.recordings import recording
from taskloom_service.reads.waits import with_waits
from taskloom_service.web.api.routing import v1_router
from taskloom_service.web.event_streams import event_stream
from taskloom_service.web.parameters import Commanding, Paging, Reading, commands_of, respond
from taskloom_service.web.permissions import needs

MAX_WAIT_S = 60

router = v1_router("tasks", strict=False)


@router.post("/tasks", status_code=201, response_model=Task, responses={200: {"model": Task}})
@needs("submit")
async def submit_task(
    request: Request, job: Submission, idempotency_key: Annotated[Key | None, Header()] = None
) -> Response:
    """Accept a job. A repeated `Idempotency-Key` gives 200 and the same task."""
    commands = commands_of(request)
    accepted = await intake.submit(
        commands.service,
        commands.caller,
        job,
        idempotency_key=idempotency_key,
        traceparent=request.headers.get("traceparent"),
    )
    return respond(accepted.task, 201 if accepted.created else 200)


@router.get("/tasks/{task_id}", response_model=Task)
async def get_task(
    request: Request, task_id: Key, wait: Annotated[float, Query(ge=0, allow_inf_nan=False)] = 0
) -> Response:
    """`wait` holds the reply until the task ends, for that many seconds and at most 60."""
    commands = commands_of(request)
    task = await commands.service.watchers.wait(commands.reads, task_id, min(wait, MAX_WAIT_S))
    [task] = await with_waits(commands.reads.db, [task])
    return respond(task)


@router.patch("/tasks/{task_id}")
@needs("control")
async def change_task(commands: Commanding, task_id: Key, change: TaskChange) -> Task:
    """In force from the task's next step."""
    return await commands.change(task_id, change)


@router.post("/tasks/{task_id}/cancel")
@needs("control")
async def cancel_task(commands: Commanding, task_id: Key) -> Task:
    """At once, with its descendants. An ended task stays as it is."""
    return await commands.cancel(task_id)


@router.post("/tasks/{task_id}/stop")
@needs("control")
async def stop_task(commands: Commanding, task_id: Key) -> Task:
    """At the next step boundary, keeping the partial result."""
    return await commands.stop(task_id)


@router.post("/tasks/{task_id}/pause")
@needs("control")
async def pause_task(commands: Commanding, task_id: Key) -> Task:
    """At the next step boundary, with its descendants."""
    return await commands.pause(task_id)


@router.post("/tasks/{task_id}/resume")
@needs("control")
async def resume_task(commands: Commanding, task_id: Key) -> Task:
    """Undo `pause`."""
    return await commands.resume(task_id)


@router.post("/tasks/{task_id}/steer")
@needs("control")
async def steer_task(commands: Commanding, task_id: Key, steering: Steering) -> Task:
    """The model sees the text in its next request."""
    return await commands.steer(task_id, steering)


@router.post("/tasks/{task_id}/retry")
@needs("control")
async def retry_task(commands: Commanding, task_id: Key, retry: Retry | None = None) -> Task:
    """Go on from a failed task's last step."""
    return await commands.retry(task_id, retry or Retry())


@router.post("/tasks/{task_id}/fork")
@needs("control")
async def fork_task(commands: Commanding, task_id: Key, fork: Fork) -> Task:
    """Start a task that keeps the first `keep_iters` model turns and their tool results."""
    return await commands.fork(task_id, fork)


@router.get("/tasks/{task_id}/journal")
async def read_journal(reads: Reading, task_id: Key, paging: Paging) -> Page[Event]:
    """The task's events so far, oldest first."""
    return await reads.journal(task_id, paging)


@router.get("/tasks/{task_id}/conversation")
async def read_conversation(
    reads: Reading, task_id: Key, turn: Annotated[int | None, Query(ge=1, le=MAX_SEQ)] = None
) -> Conversation:
    """Each message that the model was sent or wrote. With `turn`, that request and its reply."""
    return await conversation(reads, task_id, turn)


@router.get("/tasks/{task_id}/recording")
async def read_recording(reads: Reading, task_id: Key, tree: bool = True) -> Recording:
    """What a replay needs: the task, its descendants unless `tree` is false, and their steps."""
    return await recording(reads, task_id, tree=tree)


@router.get(
    "/tasks/{task_id}/events",
    response_class=EventSourceResponse,
    responses={200: {"content": {"text/event-stream": {}}}},
)
async def follow_events(
    commands: Commanding, task_id: Key, last_event_id: Annotated[int, Header(ge=0, le=MAX_SEQ)] = 0
) -> Response:
    """Server-sent events, until the task ends."""
    await commands.reads.task_state(task_id)  # A 404 must come before the stream starts.

    async def frames() -> AsyncGenerator[ServerSentEvent, None]:
        events = commands.service.watchers.follow(commands.reads, task_id, last_event_id)
        # The status has been sent. A reader that finds the stream cut short connects again.
        with suppress(Unavailable, NotFound):
            async with aclosing(events):
                async for event in events:
                    number = None if event.id is None else str(event.id)
                    data = event.model_dump_json()
                    yield ServerSentEvent(data, event=event.type, id=number, sep="\n")

    return event_stream(frames(), sep="\n")


@router.get("/agents")
async def list_agents(commands: Commanding) -> Page[AgentInfo]:
    return Page(
        items=[
            AgentInfo(
                name=agent.name,
                description=agent.description,
                queue=agent.queue,
                planner=planner_of(agent),
                tools=agent.tool_names,
                input_schema=agent.input_schema if isinstance(agent, Workflow) else None,
            )
            for agent in commands.service.catalog.agents.values()
        ]
    )
