"""What a person does to a task."""

from fastapi import Response

from taskloom_contract.requests import Fork, NewSignal, Retry, Steering
from taskloom_contract.resources import Task
from taskloom_contract.values import Key
from taskloom_service.commands import signals
from taskloom_service.web.console.forms import Posted, build
from taskloom_service.web.console.links import link
from taskloom_service.web.console.page_context import CurrentPage, PageContext, go
from taskloom_service.web.console.routing import pages

router = pages()


@router.post("/tasks/{task_id}/pause")
async def pause(page: CurrentPage, task_id: Key) -> Response:
    return _show(page, await page.commands.pause(task_id), "Pausing at the next step.")


@router.post("/tasks/{task_id}/resume")
async def resume(page: CurrentPage, task_id: Key) -> Response:
    return _show(page, await page.commands.resume(task_id), "Resumed.")


@router.post("/tasks/{task_id}/stop")
async def stop(page: CurrentPage, task_id: Key) -> Response:
    task = await page.commands.stop(task_id)
    return _show(page, task, "The task has ended." if task.ended else "Stopping at the next step.")


@router.post("/tasks/{task_id}/cancel")
async def cancel(page: CurrentPage, task_id: Key) -> Response:
    task = await page.commands.cancel(task_id)
    return _show(page, task, f"The task is {task.status}.")


@router.post("/tasks/{task_id}/steer")
async def steer(page: CurrentPage, task_id: Key, form: Posted) -> Response:
    steering = build(Steering, text=form.text("text"), kind=form.text("kind"))
    task = await page.commands.steer(task_id, steering)
    return _show(page, task, "Sent. The model sees it in its next request.")


@router.post("/tasks/{task_id}/signal")
async def signal(page: CurrentPage, task_id: Key, form: Posted) -> Response:
    name, payload = form.fields.get("name"), form.json("payload")
    new = build(NewSignal, name=name, payload=payload, task_id=task_id, id=form.text("once"))
    await signals.send(page.service, page.commands.caller.tenant_id, new)
    return go(page.request, link("tasks", task_id), "The signal is sent.")


@router.post("/tasks/{task_id}/retry")
async def retry(page: CurrentPage, task_id: Key, form: Posted) -> Response:
    request = build(
        Retry,
        budget=form.budget(),
        tool_context=form.json("tool_context"),
        all_failures=form.text("all_failures"),
    )
    task = await page.commands.retry(task_id, request)
    return _show(page, task, "Going on from the last step.")


@router.post("/tasks/{task_id}/fork")
async def fork(page: CurrentPage, task_id: Key, form: Posted) -> Response:
    request = build(
        Fork,
        **{name: form.text(name) for name in ("keep_iters", "instruction", "model")},
        budget=form.budget(),
        tool_context=form.json("tool_context"),
    )
    return _show(page, await page.commands.fork(task_id, request))


def _show(page: PageContext, task: Task, said: str = "") -> Response:
    return go(page.request, link("tasks", task.id), said)
