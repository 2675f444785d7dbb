"""What a person does to a task."""

from fastapi import Response

from taskloom_contract.requests import NewSignal, Retry, Steering
from taskloom_contract.resources import Task
from taskloom_contract.values import Key
from taskloom_service.commands import signals
from taskloom_service.web.console.forms import Posted, build
from taskloom_service.web.console.links import link
from taskloom_service.web.console.page_context import CurrentPage, PageContext, go
from taskloom_service.web.console.routing import pages
from taskloom_service.web.permissions import needs

router = pages()


@router.post("/tasks/{task_id}/pause")
@needs("control")
async def pause(page: CurrentPage, task_id: Key) -> Response:
    task = await page.commands.pause(task_id)
    said = {"paused": "Paused.", "pending": "It will pause before it starts."}
    return _show(page, task, said.get(task.status, "Pausing at the next step."))


@router.post("/tasks/{task_id}/resume")
@needs("control")
async def resume(page: CurrentPage, task_id: Key) -> Response:
    pause = (await page.reads.task(task_id)).pause
    said = " It still waits for an answer." if pause and pause.reason != "requested" else ""
    return _show(page, await page.commands.resume(task_id), f"The pause is lifted.{said}")


@router.post("/tasks/{task_id}/stop")
@needs("control")
async def stop(page: CurrentPage, task_id: Key) -> Response:
    task = await page.commands.stop(task_id)
    return _show(page, task, "The task has ended." if task.ended else "Stopping at the next step.")


@router.post("/tasks/{task_id}/cancel")
@needs("control")
async def cancel(page: CurrentPage, task_id: Key) -> Response:
    task = await page.commands.cancel(task_id)
    return _show(page, task, f"The task is {task.status}.")


@router.post("/tasks/{task_id}/steer")
@needs("control")
async def steer(page: CurrentPage, task_id: Key, form: Posted) -> Response:
    steering = build(Steering, text=form.text("text"), kind=form.text("kind"))
    task = await page.commands.steer(task_id, steering)
    when = "in its next request" if task.status == "running" else "once the task goes on"
    return _show(page, task, f"Sent. The model sees it {when}.")


@router.post("/tasks/{task_id}/signal")
@needs("submit")
async def signal(page: CurrentPage, task_id: Key, form: Posted) -> Response:
    name, payload = form.fields.get("name"), form.json("payload")
    new = build(NewSignal, name=name, payload=payload, task_id=task_id, id=form.text("wait"))
    await signals.send(page.service, page.caller, new)
    return go(page.request, link("tasks", task_id), "The signal is sent.")


@router.post("/tasks/{task_id}/retry")
@needs("control")
async def retry(page: CurrentPage, task_id: Key, form: Posted) -> Response:
    request = build(
        Retry,
        budget=form.budget(),
        tool_context=form.json("tool_context"),
        all_failures=form.text("all_failures"),
    )
    task = await page.commands.retry(task_id, request)
    return _show(page, task, "Going on from the last step.")


def _show(page: PageContext, task: Task, said: str = "") -> Response:
    return go(page.request, link("tasks", task.id), said)
