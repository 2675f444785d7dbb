"""The artifacts that a task stores, and those that it may read."""

import mimetypes
from collections.abc import Sequence
from functools import partial

from taskloom_contract.errors import TooLarge
from taskloom_contract.resources import Artifact
from taskloom_contract.values import clean_text
from taskloom_planner.files import kinds
from taskloom_service.db.database import Row, retry_while_unavailable
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.files.store import TAKE_LOOSE, as_chunks, checked_name, checked_type
from taskloom_service.host.fence import FencedWrite
from taskloom_service.ids import new_id
from taskloom_service.lifecycle.attempts import Claim
from taskloom_service.lifecycle.files import Reader, find_rows
from taskloom_service.service import Service

MAX_PER_TASK = 5000
MAX_LISTED = 5000

_LISTED = f"""
    SELECT id, name, type, size, created_at FROM artifacts
    WHERE session_id = $1 AND tenant_id = $2 AND (gate_id IS NULL OR gate_id = ANY($3))
    UNION
    SELECT id, name, type, size, created_at FROM artifacts
    WHERE id IN (SELECT artifact_id FROM task_files WHERE session_id = $1 AND tenant_id = $2)
      AND (gate_id IS NULL OR gate_id = ANY($3))
    ORDER BY created_at DESC LIMIT {MAX_LISTED}"""


class SessionArtifacts:
    def __init__(self, service: Service, claim: Claim, write: FencedWrite) -> None:
        self._service = service
        self._write = write
        job = claim.job
        lineage = [job.task_id, *claim.payers]
        self._reader = Reader(job.tenant_id, job.session_id, lineage, job.is_workflow)

    async def upload(self, data: bytes | str, *, name: str, type: str | None = None) -> Artifact:
        content = clean_text(data).encode() if isinstance(data, str) else bytes(data)
        self._service.files.check_size(len(content))
        name = checked_name(name)
        unknown = "text/plain" if isinstance(data, str) else kinds.by_signature(content)
        type = checked_type(type or mimetypes.guess_type(name)[0] or unknown or kinds.UNKNOWN)
        return await self._store(content, name, type, is_listed=True)

    async def keep_image(self, image: bytes) -> str:
        kind = kinds.by_signature(image) or kinds.UNKNOWN
        name = f"image{mimetypes.guess_extension(kind) or ''}"
        return (await self._store(image, name, kind, is_listed=False)).id

    async def download(self, artifact_id: str) -> bytes:
        [row] = await self._find([artifact_id], "content, location")
        return await retry_while_unavailable(partial(self._service.files.read_whole, row))

    async def describe(self, artifact_ids: Sequence[str]) -> Sequence[Artifact]:
        return [Artifact(**row) for row in await self._find(artifact_ids)]

    async def list(self) -> Sequence[Artifact]:
        reader, db = self._reader, self._service.store.db
        read = partial(db.fetch, _LISTED, reader.session_id, reader.tenant_id, reader.lineage)
        return [Artifact(**row) for row in reversed(await retry_while_unavailable(read))]

    async def _store(self, content: bytes, name: str, kind: str, *, is_listed: bool) -> Artifact:
        artifact = Artifact(id=new_id(), name=name, type=kind, size=len(content))
        files, location = self._service.files, None
        if files.bucket:
            tenant_id = self._reader.tenant_id
            location = await retry_while_unavailable(
                lambda: files.put(tenant_id, as_chunks(content))
            )

        async def store_artifact(unit: Unit, task: TaskRow) -> bool:
            if is_listed and task.artifacts >= MAX_PER_TASK:
                return False
            task.artifacts += is_listed
            if location:
                await unit.execute(TAKE_LOOSE, location)
            unit.insert(
                "artifacts",
                if_new=True,
                **artifact.model_dump(),
                task_id=task.id,
                tenant_id=task.tenant_id,
                session_id=task.session_id if is_listed else None,
                gate_id=task.spec.gate_id if is_listed else None,
                content=None if location else content,
                location=location,
                created_at=unit.tick(),
            )
            return True

        if not await self._write(store_artifact, lock=bool(location)):
            raise TooLarge(f"A task keeps at most {MAX_PER_TASK:,} artifacts. Store fewer.")
        return artifact

    async def _find(self, artifact_ids: Sequence[str], more: str = "") -> Sequence[Row]:
        find = partial(find_rows, self._service.store.db, self._reader, artifact_ids, more)
        return await retry_while_unavailable(find)
