"""Results that are too long for a conversation."""

from functools import lru_cache

import structlog
from pydantic import NonNegativeInt
from pydantic_core import to_json

from taskloom_contract.errors import TaskloomError
from taskloom_contract.resources import Artifact, Failure
from taskloom_contract.values import JsonObject, Key
from taskloom_planner.context.clipping import FRAME_CHARS, cut_to_fit, head
from taskloom_planner.journal.host import Artifacts
from taskloom_planner.journal.records import ToolFinished
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.definition import BuiltIn, Tool
from taskloom_planner.tools.limits import ToolLimits
from taskloom_planner.tools.result import CallFailed, ToolResult

log = structlog.get_logger()

READER = "artifacts.read"
PREVIEW_CHARS = 2000
PAGE_CHARS = 8000
MAX_WHOLE_CHARS = 50_000_000
"""Of a result that a planner's own code gets."""

_TEXT, _JSON = ".result.txt", ".result.json"


async def fit(
    record: ToolFinished, limits: ToolLimits, store: Artifacts, *, keep_whole: bool
) -> ToolFinished:
    """The record, with a result or an error that a model can take."""
    if error := record.error:
        message = cut_to_fit(error.message, _room(limits) - FRAME_CHARS)
        return record.changed(error=Failure(code=error.code, message=message))
    result, encoded = record.result, to_json(record.result).decode()
    if len(encoded) <= _room(limits):
        return record
    text = result if isinstance(result, str) else encoded
    shown: JsonObject
    if limits.artifact_over_chars and (artifact := await _spill(record, text, store)):
        shown = _preview(artifact, text, limits)
        record = record.changed(artifacts=(*record.artifacts, artifact), spilled=True)
    elif len(encoded) <= limits.clamp_chars:
        return record
    else:
        shown = {"truncated": cut_to_fit(text, limits.clamp_chars - FRAME_CHARS)}
    # An answer is for the caller, not for the model, so it stays whole.
    if (answer := ToolResult(result).finish) is not None:
        shown["_finish"] = answer
    if not keep_whole:
        return record.changed(result=shown)
    if len(encoded) <= MAX_WHOLE_CHARS:
        return record.changed(result=shown, whole_result=result)
    said = (
        f"The tool ran, but its result is over {MAX_WHOLE_CHARS:,} characters. Have it store "
        "the data with `ctx.artifacts`, and return the artifact's id."
    )
    return record.with_error(Failure(code="invalid_result", message=said))


async def _spill(record: ToolFinished, text: str, store: Artifacts) -> Artifact | None:
    is_text = isinstance(record.result, str)
    suffix, kind = (_TEXT, "text/plain") if is_text else (_JSON, "application/json")
    try:
        return await store.upload(text, name=f"{record.tool}{suffix}", type=kind)
    except TaskloomError as error:
        log.warning("tool.result_not_stored", tool=record.tool, error_class=error.code)
        return None


def _preview(artifact: Artifact, text: str, limits: ToolLimits) -> JsonObject:
    preview = head(text, min(PREVIEW_CHARS, _room(limits) - FRAME_CHARS))
    return {
        "note": f"The result is long, so this is its start. {READER} gives more.",
        "artifact_id": artifact.id,
        "total_chars": len(text),
        "next_offset": len(preview),
        "preview": preview,
    }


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
        page = head(text[offset : offset + page_chars], page_chars)
        end = offset + len(page)
        more = end if end < len(text) else None
        return {"text": page, "next_offset": more, "total_chars": len(text)}

    return BuiltIn(read, name=READER, side_effects="read")


def _room(limits: ToolLimits) -> int:
    return min(limits.artifact_over_chars or limits.clamp_chars, limits.clamp_chars)
