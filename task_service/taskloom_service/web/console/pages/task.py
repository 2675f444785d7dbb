"""One task: its page, what changes on it, its steps and its streamed text."""

import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Annotated

from fastapi import Path, Query, Response
from sse_starlette import ServerSentEvent

from taskloom_contract.errors import TaskloomError
from taskloom_contract.values import Key
from taskloom_planner.catalog import planner_of
from taskloom_service.reads import pending, task_lists, trees
from taskloom_service.reads.conversations import conversation
from taskloom_service.reads.queries import MAX_SEQ, Reads
from taskloom_service.reads.waits import with_waits
from taskloom_service.web.console import steps
from taskloom_service.web.console.offers import offers
from taskloom_service.web.console.page_context import CurrentPage, PageContext, console_of, render
from taskloom_service.web.console.routing import pages
from taskloom_service.web.event_streams import event_stream
from taskloom_service.web.transfers import as_download

_Seq = Annotated[int, Query(ge=0, le=MAX_SEQ)]
_RECHECK_S = 0.25

router = pages()


@router.get("/tasks/{task_id}")
async def show_task(page: CurrentPage, task_id: Key, after: _Seq = 0, step: _Seq = 0) -> Response:
    live = await _live_values(page, task_id, after)
    chosen = await _details(page.reads, task_id, step) if step else {"step": None, "keep": None}
    return await page.render("task", whole=True, **live, **chosen)


@router.get("/tasks/{task_id}/live")
async def show_changes(page: CurrentPage, task_id: Key, after: _Seq = 0) -> Response:
    """The parts of the page that change, and the steps that it does not have yet."""
    return await page.render("task", whole=False, **await _live_values(page, task_id, after))


@router.get("/tasks/{task_id}/steps/{seq}")
async def show_step(
    page: CurrentPage, task_id: Key, seq: Annotated[int, Path(ge=1, le=MAX_SEQ)]
) -> Response:
    reads = page.reads
    offered = offers(page.caller, await reads.task(task_id), await reads.task_state(task_id))
    line, details = await task_lists.line(reads, task_id), await _details(reads, task_id, seq)
    return render(page.request, "step", task=line, offers=offered, **details)


@router.get("/tasks/{task_id}/conversation")
async def show_conversation(page: CurrentPage, task_id: Key, turn: _Seq = 0) -> Response:
    shown = await conversation(page.reads, task_id, turn or None)
    line = await task_lists.line(page.reads, task_id)
    return await page.render("conversation", line=line, conversation=shown, turn=turn)


@router.get("/tasks/{task_id}/stream")
async def stream(page: CurrentPage, task_id: Key) -> Response:
    """Streamed text, and word that there is something new to fetch."""
    last_seq = (await page.reads.task_state(task_id)).last_seq
    passes = console_of(page.request).passes

    async def frames() -> AsyncGenerator[ServerSentEvent, None]:
        checked_at = time.monotonic()
        # The latest event comes again, so the page catches up once it is sure to miss no more.
        events = page.service.watchers.follow(page.reads, task_id, last_seq - 1)
        with suppress(TaskloomError):
            async with aclosing(events):
                async for event in events:
                    if time.monotonic() - checked_at > _RECHECK_S:
                        checked_at = time.monotonic()
                        await passes.identify(page.request)  # Revoking a key ends its streams too.
                    if event.type == "chunk":
                        yield ServerSentEvent(event.model_dump_json(), event="chunk")
                    else:
                        yield ServerSentEvent(event.type, event="changed")

    return event_stream(frames())


@router.get("/artifacts/{artifact_id}")
async def download(page: CurrentPage, artifact_id: Key) -> Response:
    return await as_download(page.commands, artifact_id)


async def _live_values(page: PageContext, task_id: str, after: int) -> dict[str, object]:
    reads = page.reads
    [task] = await with_waits(reads.db, [await reads.task(task_id)])
    current = await reads.task_state(task_id)
    spec = current.spec
    agent = page.service.catalog.agents.get(task.agent)
    shown = await steps.after(reads, task_id, after)
    tree = await task_lists.tree(reads, task.root_id, [*spec.ancestors, task_id])
    below = trees.descendants(tree, task_id)
    return {
        "task": task,
        "offers": offers(page.caller, task, current),
        "forks": await task_lists.forks(reads, task_id, task.session_id),
        "earlier_errors": await steps.earlier_errors(reads, task),
        "children_artifacts": await trees.artifacts(reads, below),
        "line": await task_lists.line(reads, task_id),
        "state": current.state,
        "control": current.control,
        "spec": spec,
        "planner": spec.planner or (agent and planner_of(agent)),
        "tree": tree,
        "pending": await pending.oldest(reads, task.root_id),
        "artifacts": await reads.artifacts(task_id),
        "recoveries": await trees.recoveries(reads, [task_id, *below]),
        "steps": shown,
        "through": shown[-1].event.id if shown else after,
        "more": len(shown) == steps.BATCH,
    }


async def _details(reads: Reads, task_id: str, seq: int) -> dict[str, object]:
    return {
        "step": await steps.one(reads, task_id, seq),
        "keep": await steps.turns_before(reads, task_id, seq),
    }
