"""Forking a task, with what the fork keeps and what it may do again."""

from typing import Annotated

from fastapi import Query, Response

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.requests import Fork
from taskloom_contract.values import Key
from taskloom_service.db import journal
from taskloom_service.reads import forking
from taskloom_service.reads.queries import MAX_SEQ
from taskloom_service.web.console.forms import Posted, build
from taskloom_service.web.console.links import link
from taskloom_service.web.console.page_context import CurrentPage, go
from taskloom_service.web.console.routing import pages
from taskloom_service.web.permissions import needs

router = pages()


@router.get("/tasks/{task_id}/fork")
@needs("control")
async def show_fork(
    page: CurrentPage, task_id: Key, keep: Annotated[int | None, Query(ge=0, le=MAX_SEQ)] = None
) -> Response:
    task = await page.reads.task(task_id)
    entries = await journal.entries(page.reads.db, task_id)
    turns = forking.turns_of(entries)
    chosen = forking.safe_to_keep(task, entries) if keep is None else keep
    return await page.render("fork", task=task, turns=turns, chosen=chosen)


@router.post("/tasks/{task_id}/fork")
@needs("control")
async def fork(page: CurrentPage, task_id: Key, form: Posted) -> Response:
    if not form.text("keep_iters"):
        raise InvalidRequest("Choose the last turn that the fork keeps.")
    request = build(
        Fork,
        **{name: form.text(name) for name in ("keep_iters", "instruction", "model")},
        budget=form.budget(),
        tool_context=form.json("tool_context"),
    )
    return go(page.request, link("tasks", (await page.commands.fork(task_id, request)).id))
