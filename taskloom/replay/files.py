"""Copying the files that a recorded job's models saw into the replay's own database."""

import asyncio
from collections.abc import Callable, Sequence

from taskloom.replay.recorded import Original
from taskloom_contract.errors import NotFound
from taskloom_contract.resources import Artifact
from taskloom_planner.journal.entries import records_of
from taskloom_planner.journal.records import ToolFinished
from taskloom_service.service import Service

_COPY = """
    INSERT INTO artifacts (id, name, type, size, tenant_id, content, created_at)
    VALUES ($1, $2, $3, $4, $5, $6, now_s()) ON CONFLICT DO NOTHING"""


async def copy_files(
    service: Service, originals: Sequence[Original], download: Callable[[str], bytes]
) -> list[Artifact]:
    files: dict[str, Artifact] = {}
    for original in originals:
        files |= {file.id: file for file in original.task.files}
        for call in records_of(ToolFinished, original.entries):
            images = (Artifact(id=each, name="image", type="", size=0) for each in call.image_ids)
            files |= {file.id: file for file in (*call.files, *call.artifacts, *images)}
    copied, tenant_id = [], originals[0].recorded.tenant_id
    for file in files.values():
        try:
            content = await asyncio.to_thread(download, file.id)
        except NotFound:
            continue  # The task that needs it says so.
        values = file.id, file.name, file.type, len(content), tenant_id, content
        await service.store.db.statement(_COPY, *values)
        copied.append(file)
    return copied
