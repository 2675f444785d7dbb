"""`App.run`: one job in this process, from its submission to its result."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from pathlib import Path

import structlog

from taskloom.client.uploads import Upload, opened
from taskloom.in_process.stack import AppParts, open_in_process
from taskloom_contract.errors import Conflict, InvalidRequest
from taskloom_contract.listing import TaskFilter
from taskloom_contract.requests import Submission
from taskloom_contract.resources import Task
from taskloom_planner.journal.records import TaskEnded, TaskPaused
from taskloom_service.auth.callers import Caller
from taskloom_service.commands import intake, uploads
from taskloom_service.reads.paging import PageRequest
from taskloom_service.reads.queries import Reads
from taskloom_service.service import Service
from taskloom_service.telemetry.events import TaskEvent
from taskloom_service.telemetry.logs import configure_logs

_CALLER = Caller()
_ONE = PageRequest(1, None)
_ONLY_SIGNALS = """SELECT name FROM signal_waits WHERE NOT EXISTS (
    SELECT 1 FROM tasks WHERE unsettled AND (state <> 'waiting' OR wake_at IS NOT NULL)) LIMIT 1"""


async def run_job(
    app: AppParts, job: Submission, files: Sequence[str | Path], artifacts: Path | None
) -> Task:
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
        job = job.model_copy(update={"files": tuple([await _upload(service, p) for p in files])})
        task = (await intake.submit(service, _CALLER, job)).task
        while await reads.db.fetch("SELECT 1 FROM tasks WHERE unsettled LIMIT 1"):
            await _refuse_if_waiting_for_a_person(reads)
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), 1)
            news.clear()
        task = await reads.task(task.id)
        if artifacts:
            await _save(service, reads, task.session_id, artifacts)
    return task


async def _upload(service: Service, path: str | Path) -> str:
    async def chunks(upload: Upload) -> AsyncIterator[bytes]:
        for chunk in upload.chunks():
            yield chunk

    with opened(path, None) as upload:
        return (await uploads.upload(service, _CALLER, upload.name, "", chunks(upload))).id


async def _refuse_if_waiting_for_a_person(reads: Reads) -> None:
    if signals := await reads.db.fetch(_ONLY_SIGNALS):
        what = f"send the signal {signals[0]['name']!r}"
    elif approvals := (await reads.approvals(_ONE, status="pending")).items:
        what = f"approve {approvals[0].tool or 'its work'}"
    elif paused := (await reads.tasks(_ONE, TaskFilter(status="paused"))).items:
        what = f"answer ({paused[0].pause.reason})" if paused[0].pause else "answer"
    elif await reads.db.fetch("SELECT 1 FROM tasks WHERE unsettled AND ended_at IS NOT NULL"):
        what = "release a child's result"
    else:
        return
    in_code = "Decide in code with `Confirmation(callback=...)`, or run"
    remedy = "Run" if signals or (approvals and not approvals[0].tool) else in_code
    raise Conflict(
        f"The job waits for a person to {what}, and `app.run` has nobody to ask. {remedy} it "
        "under `taskloom dev`.",
        code="needs_a_person",
    )


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidRequest(f"Cannot keep artifacts in {folder}: {error.strerror}.") from None


async def _save(service: Service, reads: Reads, session_id: str, folder: Path) -> None:
    for artifact in await reads.session_artifacts(session_id, 1_000_000):
        content = await service.files.read_whole(await reads.artifact(artifact.id))
        name = re.sub(r"[^\w.-]", "_", artifact.name)[-50:]
        (folder / f"{artifact.id}-{name}").write_bytes(content)
