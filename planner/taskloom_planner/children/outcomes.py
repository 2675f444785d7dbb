"""Shortening the results of the `tasks.*` tools to `clamp_chars`, for a model."""

from collections import Counter
from itertools import accumulate

from pydantic_core import to_json

from taskloom_contract.values import Json, JsonObject
from taskloom_planner.context.clipping import FRAME_CHARS, cut_to_fit
from taskloom_planner.journal.records import ToolFinished
from taskloom_planner.journal.task_calls import OUTCOME_TOOLS

_TELLING = (*OUTCOME_TOOLS, "tasks.list")
_CONTENT = ("facts", "digest", "error", "progress")
_SHORTEST_OUTCOME = 100
_DIGEST_CHARS = len(',"digest":"",')


def shortened(call: ToolFinished, clamp_chars: int) -> Json:
    """What a model gets of the call's result, or `None` if it gets all."""
    result = call.result if call.tool in _TELLING else None
    if not isinstance(result, dict) or _size(result) <= clamp_chars:
        return None
    room = clamp_chars - FRAME_CHARS
    if not isinstance(tasks := result.get("tasks"), list):
        return _shared([result], room)[0]
    outcomes = [task for task in tasks if isinstance(task, dict)]
    shown = _shared(outcomes, room)
    told: JsonObject = {"tasks": [*shown], "note": "Outcomes are cut. tasks.get gives more of one."}
    if len(shown) < len(outcomes):
        left_out = Counter(str(task["status"]) for task in outcomes)
        left_out -= Counter(str(task["status"]) for task in shown)
        told["left_out"] = {**left_out}
    return result | told


def _shared(outcomes: list[JsonObject], room: int) -> list[JsonObject]:
    """An outcome comes unasked only once, so all are shortened before any is left out."""
    for frame_of in (_details, _essentials):
        frames = list(map(frame_of, outcomes))
        share = (room - _size([*frames])) // len(outcomes) - _DIGEST_CHARS
        if share >= _SHORTEST_OUTCOME:
            return [_shortened(o, frame, share) for o, frame in zip(outcomes, frames, strict=True)]
    # That a task went well is the least news.
    ranked = sorted(outcomes, key=lambda outcome: outcome["status"] == "complete")
    brief = [_shortened(outcome, _essentials(outcome), _SHORTEST_OUTCOME) for outcome in ranked]
    fitting = sum(size <= room for size in accumulate(_size(outcome) + 1 for outcome in brief))
    return brief[: max(fitting, 1)]


def _details(outcome: JsonObject) -> JsonObject:
    return {key: value for key, value in outcome.items() if key not in _CONTENT}


def _essentials(outcome: JsonObject) -> JsonObject:
    held = ("patch_id",) if outcome.get("patch_status") == "pending" else ()
    return {key: outcome[key] for key in ("task_id", "status", *held)}


def _shortened(outcome: JsonObject, frame: JsonObject, chars: int) -> JsonObject:
    if (key := next((key for key in _CONTENT if key in outcome), None)) is None:
        return frame
    content = outcome[key]
    if _size(content) <= chars:
        return {**frame, key: content}
    text = content if isinstance(content, str) else to_json(content).decode()
    return {**frame, "digest" if key == "facts" else key: cut_to_fit(text, chars)}


def _size(value: Json) -> int:
    return len(to_json(value).decode())
