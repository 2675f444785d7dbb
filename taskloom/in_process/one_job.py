"""`App.run`: one job in this process, from its submission to its result."""

import asyncio
import re
from contextlib import suppress
from pathlib import Path

import structlog

from taskloom.in_process.stack import AppParts, open_in_process
from taskloom_contract.errors import Conflict, InvalidRequest
from taskloom_contract.requests import Submission
from taskloom_contract.resources import Task
from taskloom_planner.journal.records import TaskEnded, TaskPaused
from taskloom_service.auth.keys import Caller
from taskloom_service.commands import intake
from taskloom_service.reads.paging import PageRequest
from taskloom_service.reads.queries import Reads
from taskloom_service.telemetry.events import TaskEvent
from taskloom_service.telemetry.logs import configure_logs

_CALLER = Caller()
_ONE = PageRequest(1, None)


async def run_job(app: AppParts, job: Submission, artifacts: Path | None) -> Task:
    """Returns once its detached children and their follow-up turns have ended too."""
    if artifacts:
        _make_folder(artifacts)
    if not structlog.is_configured():
        configure_logs("warning", as_text=True)
    for doubt in app.catalog.doubts:
        structlog.get_logger().warning("app.doubtful", message=doubt)
    news = asyncio.Event()

    def observe(event: TaskEvent) -> None:
        if event.type in (TaskEnded.type, TaskPaused.type):
            news.set()

    async with open_in_process(app) as service:
        service.observers.append(observe)
        reads = service.reads(_CALLER.tenant_id)
        task = (await intake.submit(service, _CALLER, job)).task
        while await reads.db.fetch("SELECT 1 FROM tasks WHERE unsettled LIMIT 1"):
            await _refuse_if_waiting_for_a_person(reads)
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), 1)
            news.clear()
        task = await reads.task(task.id)
        if artifacts:
            await _save(reads, task.session_id, artifacts)
    return task


async def _refuse_if_waiting_for_a_person(reads: Reads) -> None:
    if approvals := (await reads.approvals(_ONE, status="pending")).items:
        what = f"approve {approvals[0].tool or 'its work'}"
    elif paused := (await reads.tasks(_ONE, status="paused")).items:
        what = f"answer ({paused[0].pause.reason})" if paused[0].pause else "answer"
    elif await reads.db.fetch("SELECT 1 FROM tasks WHERE unsettled AND ended_at IS NOT NULL"):
        what = "release a child's result"
    else:
        return
    raise Conflict(
        f"The job waits for a person to {what}, and `app.run` has nobody to ask. Decide in code "
        "with `Confirmation(callback=...)`, or run it under `taskloom dev`.",
        code="needs_a_person",
    )


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidRequest(f"Cannot keep artifacts in {folder}: {error.strerror}.") from None


async def _save(reads: Reads, session_id: str, folder: Path) -> None:
    for artifact in await reads.session_artifacts(session_id, 1_000_000):
        _, content = await reads.artifact(artifact.id)
        name = re.sub(r"[^\w.-]", "_", artifact.name)[-50:]
        (folder / f"{artifact.id}-{name}").write_bytes(content)
