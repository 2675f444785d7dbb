"""Artifacts live in the database, so every machine has them and a backup holds them."""

import mimetypes
import re
from collections.abc import Sequence
from functools import partial

from taskloom_contract.errors import InvalidRequest, NotFound, TooLarge
from taskloom_contract.resources import Artifact
from taskloom_contract.values import clean_text
from taskloom_service.db.database import Row, retry_while_unavailable
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.host.fence import FencedWrite
from taskloom_service.ids import new_id
from taskloom_service.lifecycle.attempts import Claim
from taskloom_service.reads.views import SELECT_ARTIFACTS
from taskloom_service.service import Service

MAX_PER_TASK = 5000
MAX_LISTED = 5000

_MEDIA_TYPE = re.compile(r"[\w.+-]{1,60}/[\w.+-]{1,100}(; ?charset=[\w-]{1,30})?", re.ASCII)
_UNFIT_FOR_NAMES = re.compile(r"[\x00-\x1f\x7f/\\]")
# A result that is held for a person hides its artifacts from all but the tasks that made it.
_VISIBLE = "session_id = $1 AND tenant_id = $2 AND (gate_id IS NULL OR gate_id = ANY($3))"


class SessionArtifacts:
    def __init__(self, service: Service, claim: Claim, write: FencedWrite) -> None:
        self._service = service
        self._claim = claim
        self._write = write

    async def upload(self, data: bytes | str, *, name: str, type: str | None = None) -> Artifact:
        content = clean_text(data).encode() if isinstance(data, str) else bytes(data)
        if len(content) > (limit := self._service.settings.max_artifact_bytes):
            raise TooLarge(
                f"The artifact has {len(content):,} bytes, and the limit is {limit:,}. Store less, "
                "or raise TASKLOOM_MAX_ARTIFACT_BYTES."
            )
        name = _UNFIT_FOR_NAMES.sub("_", clean_text(name))[:200] or "artifact"
        unknown = "text/plain" if isinstance(data, str) else "application/octet-stream"
        type = type or mimetypes.guess_type(name)[0] or unknown
        if not _MEDIA_TYPE.fullmatch(type):
            raise InvalidRequest("An artifact's `type` is a media type, such as text/csv.")
        artifact = Artifact(id=new_id(), name=name, type=type, size=len(content))

        async def store_artifact(unit: Unit, task: TaskRow) -> bool:
            if task.artifacts >= MAX_PER_TASK:
                return False
            task.artifacts += 1
            unit.insert(
                "artifacts",
                if_new=True,
                **artifact.model_dump(),
                task_id=task.id,
                tenant_id=task.tenant_id,
                session_id=task.session_id,
                gate_id=task.spec.gate_id,
                content=content,
                created_at=unit.tick(),
            )
            return True

        if not await self._write(store_artifact):
            raise TooLarge(f"A task keeps at most {MAX_PER_TASK:,} artifacts. Store fewer.")
        return artifact

    async def download(self, artifact_id: str) -> bytes:
        sql = f"SELECT content FROM artifacts WHERE {_VISIBLE} AND id = $4"
        rows = await self._fetch(sql, artifact_id) if artifact_id.isprintable() else ()
        if not rows:
            raise NotFound(f"This session has no artifact {artifact_id[:100]!r}. Check the id.")
        return bytes(rows[0]["content"])

    async def list(self) -> Sequence[Artifact]:
        sql = f"{SELECT_ARTIFACTS} WHERE {_VISIBLE} ORDER BY created_at DESC LIMIT {MAX_LISTED}"
        return [Artifact(**row) for row in reversed(await self._fetch(sql))]

    async def _fetch(self, sql: str, *args: object) -> Sequence[Row]:
        job, db = self._claim.job, self._service.store.db
        lineage = [job.task_id, *self._claim.payers]
        return await retry_while_unavailable(
            partial(db.fetch, sql, job.session_id, job.tenant_id, lineage, *args)
        )
