"""Files that tools make, which stay out of the conversation."""

import asyncio
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema, to_json

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.json_form.walk import Context
from taskloom_contract.resources import Artifact
from taskloom_contract.values import Json, clean_text
from taskloom_planner.files.text import text_of
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal.host import Artifacts

_WRAPPER = "_attachment"


class ToolArtifacts:
    """`ctx.artifacts`: the files of this session, and those that its jobs were given."""

    def __init__(self, store: Artifacts, redactor: Redactor) -> None:
        self._store = store
        self._redactor = redactor
        self.uploaded: list[Artifact] = []
        self.was_read = False

    async def upload(self, data: bytes | str, *, name: str, type: str | None = None) -> Artifact:
        """Store a file. Text is redacted first, also where it is given as UTF-8 bytes."""
        name = self._redactor.text(clean_text(name))
        artifact = await self._store.upload(self._redacted(data), name=name, type=type)
        self.uploaded.append(artifact)
        return artifact

    async def download(self, artifact_id: str) -> bytes:
        self.was_read = True
        return await self._store.download(artifact_id)

    async def read_text(self, artifact_id: str) -> str:
        """A text file, in whichever encoding it was saved, with `\\n` at the end of each line."""
        content = await self.download(artifact_id)
        [file] = await self._store.describe([artifact_id])
        return await asyncio.to_thread(text_of, content, file.name, file.type)

    async def list(self) -> Sequence[Artifact]:
        self.was_read = True
        return await self._store.list()

    def _redacted(self, data: object) -> bytes | str:
        if isinstance(data, str):
            return self._redactor.text(clean_text(data))
        if not isinstance(data, bytes | bytearray):
            raise InvalidRequest(f"An artifact is bytes or text, not {type(data).__name__}.")
        try:
            text = data.decode()
        except UnicodeDecodeError:
            return bytes(data)
        # An archive of text files decodes too, and a change of length would corrupt it.
        return bytes(data) if "\x00" in text else self._redactor.text(text).encode()


@dataclass(frozen=True)
class AsArtifact:
    """Marks a field of a tool's result: `report: Annotated[bytes, AsArtifact("report.pdf")]`.

    The value is stored as a file, and the model gets only its id, name, type and size.
    """

    name: str | None = None
    type: str | None = None

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        # As a serializer, the mark works at any depth and in whatever pydantic can dump.
        divert = core_schema.wrap_serializer_function_ser_schema(
            self._divert, schema=(inner := handler(source)), info_arg=True
        )
        return core_schema.chain_schema([inner], serialization=divert)

    def _divert(
        self,
        value: object,
        dump: core_schema.SerializerFunctionWrapHandler,
        info: core_schema.SerializationInfo[Any],
    ) -> object:
        if value is None or not isinstance(info.context, Attachments):
            return dump(value)
        # In pydantic's JSON mode, bytes would come back as text, or not at all.
        is_binary = info.mode_is_json() and isinstance(value, bytes)
        return info.context.add(self, value if is_binary else dump(value))


class Attachments(Context):
    """Collects the marked fields of one result while it is dumped."""

    def __init__(self, *, exact: bool = False) -> None:
        super().__init__(exact=exact)
        self._found: dict[str, tuple[AsArtifact, bytes | None]] = {}

    def add(self, mark: AsArtifact, value: object) -> dict[str, object]:
        """A wrapper, which becomes JSON with the rest of the result until `store` replaces it."""
        name, raw = uuid.uuid4().hex, value if isinstance(value, bytes) else None
        self._found[name] = mark, raw
        return {_WRAPPER: name, "content": value if raw is None else None}

    async def store(self, result: Json, artifacts: ToolArtifacts, default_name: str) -> Json:
        """The result, with a reference to a file in the place of each wrapper."""
        if not self._found or not isinstance(result, dict | list):
            return result
        if isinstance(result, list):
            return [await self.store(item, artifacts, default_name) for item in result]
        fields = {k: await self.store(v, artifacts, default_name) for k, v in result.items()}
        if not (isinstance(name := fields.get(_WRAPPER), str) and name in self._found):
            return fields
        mark, raw = self._found[name]
        value = fields["content"] if raw is None else raw
        if isinstance(value, bytes | str):
            data, type = value, mark.type
        else:
            data, type = to_json(value).decode(), mark.type or "application/json"
        artifact = await artifacts.upload(data, name=mark.name or default_name, type=type)
        return {"artifact": artifact.model_dump(mode="json")}
