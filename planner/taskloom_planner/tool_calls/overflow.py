"""Results that are too long for a conversation."""

from dataclasses import replace
from functools import lru_cache

import structlog
from pydantic import NonNegativeInt
from pydantic_core import to_json

from taskloom_contract.errors import TaskloomError
from taskloom_contract.values import Json, JsonObject, Key, clip, plain
from taskloom_planner.journal.host import Artifacts, Record
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.definition import BuiltIn, Tool
from taskloom_planner.tools.limits import ToolLimits
from taskloom_planner.tools.result import CallFailed, ToolResult

log = structlog.get_logger()

READER = "artifacts.read"
PREVIEW_CHARS = 2000
PAGE_CHARS = 8000

_TEXT, _JSON = ".result.txt", ".result.json"
# Room for the keys and the note around a preview or a page.
FRAME_CHARS = 400


async def fit(record: Record, limits: ToolLimits, store: Artifacts) -> Record:
    """The record, with a result or an error that the model can take."""
    data = record.data
    if isinstance(error := data.get("error"), dict):
        message = cut_to_fit(str(error["message"]), _room(limits) - FRAME_CHARS)
        return replace(record, data={**data, "error": {**error, "message": message}})
    result = data["result"]
    encoded = to_json(result).decode()
    if len(encoded) <= _room(limits):
        return record
    text = result if isinstance(result, str) else encoded
    shown = await _spilled(data, text, limits, store) if limits.artifact_over_chars else None
    if shown is None:
        if len(encoded) <= limits.clamp_chars:
            return record
        shown = {"result": {"truncated": cut_to_fit(text, limits.clamp_chars - FRAME_CHARS)}}
    # An answer is for the caller, not for the model, so it stays whole.
    if (answer := ToolResult(result).finish) is not None:
        assert isinstance(shown["result"], dict)
        shown["result"]["_finish"] = answer
    return replace(record, data=data | shown)


async def _spilled(
    data: JsonObject, text: str, limits: ToolLimits, store: Artifacts
) -> JsonObject | None:
    is_text = isinstance(data["result"], str)
    suffix, kind = (_TEXT, "text/plain") if is_text else (_JSON, "application/json")
    try:
        artifact = await store.upload(text, name=f"{data['tool']}{suffix}", type=kind)
    except TaskloomError as error:
        log.warning("tool.result_not_stored", tool=data["tool"], error_class=error.code)
        return None
    preview = _head(text, min(PREVIEW_CHARS, _room(limits) - FRAME_CHARS))
    result: Json = {
        "note": f"The result is long, so this is its start. {READER} gives more.",
        "artifact_id": artifact.id,
        "total_chars": len(text),
        "next_offset": len(preview),
        "preview": preview,
    }
    earlier = data["artifacts"]
    assert isinstance(earlier, list)
    return {"result": result, "artifacts": [*earlier, plain(artifact)], "spilled": True}


def reader(limits: ToolLimits) -> Tool:
    return _reader(min(PAGE_CHARS, _room(limits) - FRAME_CHARS))


@lru_cache(maxsize=64)
def _reader(page_chars: int) -> Tool:
    async def read(ctx: ToolContext, artifact_id: Key, offset: NonNegativeInt = 0) -> JsonObject:
        """Read a page of a long tool result, from a character offset."""
        # Other artifacts were made so that the model would not see them.
        files = await ctx.artifacts.list()
        if not any(f.id == artifact_id and f.name.endswith((_TEXT, _JSON)) for f in files):
            raise CallFailed("not_found", "No long result has this id. Use a preview's id.")
        text = (await ctx.artifacts.download(artifact_id)).decode(errors="replace")
        page = _head(text[offset : offset + page_chars], page_chars)
        end = offset + len(page)
        more = end if end < len(text) else None
        return {"text": page, "next_offset": more, "total_chars": len(text)}

    return BuiltIn(read, name=READER, side_effects="read")


def _room(limits: ToolLimits) -> int:
    return min(limits.artifact_over_chars or limits.clamp_chars, limits.clamp_chars)


def _head(text: str, limit: int) -> str:
    """A start of the text that is at most `limit` characters once it is escaped as JSON."""
    text = text[:limit]
    while (size := len(to_json(text).decode()) - 2) > limit:
        text = text[: len(text) * limit // size]
    return text


def cut_to_fit(text: str, limit: int) -> str:
    """Like `clip`, for a limit on the text's length as JSON."""
    return clip(text, len(_head(text, limit))) if text else text
