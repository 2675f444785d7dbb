"""Forking a task, with what the fork keeps and what it may do again."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Query, Response

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.requests import Fork
from taskloom_contract.resources import Task
from taskloom_contract.values import Key
from taskloom_planner.journal import records
from taskloom_planner.journal.entries import Entries
from taskloom_service.db import journal
from taskloom_service.reads.queries import MAX_SEQ
from taskloom_service.web.console import steps
from taskloom_service.web.console.forms import Posted, build
from taskloom_service.web.console.links import link
from taskloom_service.web.console.page_context import CurrentPage, go
from taskloom_service.web.console.routing import pages
from taskloom_service.web.permissions import needs

_SHOWN = (records.ModelReplied, records.ToolIntended, records.ToolFinished, records.InboxRead)

router = pages()


@dataclass
class Turn:
    """What a fork has if it keeps this turn. Turn 0 is what came before the first reply."""

    said: str = ""
    effects: list[str] = field(default_factory=list)
    steering: list[str] = field(default_factory=list)


@router.get("/tasks/{task_id}/fork")
@needs("control")
async def show_fork(
    page: CurrentPage, task_id: Key, keep: Annotated[int | None, Query(ge=0, le=MAX_SEQ)] = None
) -> Response:
    task = await page.reads.task(task_id)
    turns = _turns((await journal.entries_of_kinds(page.reads.db, [task_id], _SHOWN))[task_id])
    chosen = _safe_choice(task, turns) if keep is None else keep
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


def _turns(entries: Entries) -> list[Turn]:
    turns, intended = [Turn()], set()
    for entry in sorted(entries.values(), key=lambda entry: entry.seq):
        match record := entry.record:
            case records.ModelReplied():
                turns.append(Turn(steps.summary_of(record)))
            case records.ToolIntended() if entry.header.key.step not in intended:
                intended.add(entry.header.key.step)
                turns[-1].effects.append(f"{record.tool}({steps.arguments(record.args or {})})")
            case records.ToolFinished() if _starts_a_child(record):
                turns[-1].effects.append(f"{record.tool}({steps.arguments(record.args or {})})")
            case records.InboxRead():
                turns[-1].steering += steps.steering_in(record)
    return turns


def _starts_a_child(call: records.ToolFinished) -> bool:
    """That counts as an effect, since the child's tools may have some."""
    return (
        call.by_host
        and not call.error
        and isinstance(call.result, dict)
        and (call.tool == "tasks.spawn" or not call.tool.startswith("tasks."))
    )


def _safe_choice(task: Task, turns: list[Turn]) -> int | None:
    """All that can be kept but the answer, unless even that would repeat an effect."""
    last = len(turns) - 1
    if task.status in ("failed", "cancelled") or not last:
        return last
    return None if turns[last].effects else last - 1
