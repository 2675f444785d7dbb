"""From an MCP result to a tool's. What a model cannot take is stored, and the model is told."""

import base64
import json
import mimetypes
import re
from contextlib import suppress
from typing import Any

from taskloom_contract.errors import TaskloomError
from taskloom_contract.resources import Artifact
from taskloom_contract.values import Json, plain
from taskloom_planner.files import kinds
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.result import MAX_IMAGE_BYTES, MAX_IMAGES, CallFailed, ToolResult

MAX_FILES = 100
TEXT_KEY = "_text"

_TEXTUAL = re.compile(r"text/|.*\b(json|xml|yaml)\b")
_MEDIA_TYPE = re.compile(r"[\w.+-]{1,50}/[\w.+-]{1,100}", re.ASCII)


async def read_result(reply: dict[str, Any], redactor: Redactor, ctx: ToolContext) -> ToolResult:
    """Raises `CallFailed` if the server says that the tool has failed."""
    try:
        result: Any = plain(reply)
    except ValueError as error:
        raise CallFailed("invalid_result", f"The tool ran, but its result is {error}.") from None
    failed, structured = result.get("isError") is True, result.get("structuredContent")
    if "content" not in result and structured is None:
        structured = result.get("toolResult")  # Of the protocol's first draft.
    content = _Content(redactor, ctx, max_images=0 if failed else MAX_IMAGES)
    blocks = result.get("content") or []
    for block in blocks if isinstance(blocks, list) else [blocks]:
        await content.add(block)
    text = "\n".join(content.texts if structured is None else _beside(structured, content.texts))
    if failed:
        said = "\n".join(filter(None, [text, None if structured is None else _as_text(structured)]))
        raise CallFailed("tool_error", redactor.text(said) or "The MCP tool failed.")
    data = redactor.value(_data(structured, text))
    return ToolResult(data, tuple(content.images), files=tuple(content.documents))


def _data(structured: Json, text: str) -> Json:
    if structured is None:
        return text
    # A top-level `_finish` would end the task, which a remote server must not be able to do.
    if isinstance(structured, dict) and structured.keys().isdisjoint(("_finish", TEXT_KEY)):
        return {**structured, TEXT_KEY: text} if text else structured
    if text:
        return {"result": structured, TEXT_KEY: text}
    return {"result": structured} if isinstance(structured, dict) else structured


def _beside(structured: Json, texts: list[str]) -> list[str]:
    """Less the texts that only repeat the structured content, as servers are told to send."""
    known = [structured, *(structured.values() if isinstance(structured, dict) else ())]
    if len(known) == 2 and isinstance(known[1], list):  # A list's items come as one text each.
        known += known[1]
    repeats = set(map(_comparable, known))

    def is_repeat(text: str) -> bool:
        with suppress(ValueError, RecursionError):
            if _comparable(json.loads(text)) in repeats:
                return True
        return _comparable(text) in repeats

    return [text for text in texts if not is_repeat(text)]


def _comparable(value: object) -> str:
    return json.dumps(value, sort_keys=True)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


class _Content:
    def __init__(self, redactor: Redactor, ctx: ToolContext, *, max_images: int) -> None:
        self.texts: list[str] = []
        self.images: list[bytes] = []
        self.documents: list[Artifact] = []
        self._redactor = redactor
        self._ctx = ctx
        self._max_images = max_images
        self._files = 0

    async def add(self, block: Any) -> None:
        match block:
            case {"type": "text", "text": str(text)}:
                self.texts.append(text)
            case {"type": "image" | "audio" as kind, "data": str(data)}:
                await self._add_binary(kind, data, block.get("mimeType"))
            case {"type": "resource", "resource": {"text": str(text)} as resource}:
                self.texts += [f"[resource {resource.get('uri')}]", text]
            case {"type": "resource", "resource": {"blob": str(data)} as resource}:
                label = f"resource {resource.get('uri')}"
                await self._add_binary(label, data, resource.get("mimeType"))
            case {"type": "resource_link", "uri": uri}:
                more = [block.get(key) for key in ("title", "description", "mimeType")]
                about = "".join(f", {each}" for each in more if each)
                self.texts.append(f"[resource {block.get('name')}: {uri}{about}]")
            case _:
                self.texts.append(_as_text(block))

    async def _add_binary(self, label: str, encoded: str, declared: object) -> None:
        found = _MEDIA_TYPE.match(self._redactor.text(str(declared)))
        kind = found[0] if found else "application/octet-stream"
        if (data := _decoded(encoded)) is None:
            data, kind, label = encoded.encode(), "application/octet-stream", f"{label}, not base64"
        has_room = len(self.images) < self._max_images and len(data) <= MAX_IMAGE_BYTES
        if has_room and kinds.by_signature(data) in kinds.IMAGES:
            self.images.append(data)
            return
        with suppress(UnicodeDecodeError):
            text = data.decode()
            if _TEXTUAL.match(kind):
                self.texts += [f"[{label}, {kind}]", text]
                return
            data = self._redactor.text(text).encode()
        self.texts.append(
            f"[{label}, {kind}, {len(data):,} bytes: {await self._store(data, kind)}]"
        )

    async def _store(self, data: bytes, kind: str) -> str:
        self._files += 1
        if self._files > MAX_FILES:
            return f"not stored, since a result may have at most {MAX_FILES} files"
        name = f"attachment-{self._files}{mimetypes.guess_extension(kind) or ''}"
        try:
            artifact = await self._ctx.artifacts.upload(data, name=name, type=kind)
        except TaskloomError as error:
            return f"not stored. {error.message}"
        has_room = len(self.documents) < self._max_images and len(data) <= MAX_IMAGE_BYTES
        if has_room and kind == kinds.PDF == kinds.by_signature(data):
            self.documents.append(artifact)
            return f"attached, and stored as the artifact {artifact.id}"
        return f"not shown, but stored as the artifact {artifact.id}"


def _decoded(encoded: str) -> bytes | None:
    """Servers also send data URLs, the URL-safe alphabet, line breaks and no padding."""
    bare = "".join(encoded.rpartition(";base64,")[2].split()).rstrip("=")
    standard = bare.replace("-", "+").replace("_", "/")
    with suppress(ValueError):
        return base64.b64decode(standard + "=" * (-len(standard) % 4), validate=True)
    return None
