"""What a task may know of background tasks. Human gating is enforced here."""

from collections.abc import Callable, Sequence

from pydantic_core import from_json

from taskloom_contract.values import Json, JsonObject, clip
from taskloom_service.db.database import Row, as_json
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.states import status_of
from taskloom_service.db.unit import Unit

MAX_DIGEST_CHARS = 20_000
MAX_FACTS_CHARS = 20_000
MAX_BRIEFED_RESULTS = 200
MAX_BRIEFED_CHARS = 40_000

_SELECT = """
    SELECT t.id, t.agent, t.tool, t.state, t.spec, t.error, t.progress,
           p.id AS patch_id, p.status AS patch_status, p.merge_key, p.content
    FROM tasks t LEFT JOIN patches p ON p.task_id = t.id"""


async def outcomes(
    unit: Unit, task_ids: Sequence[str], *, whole: bool = False
) -> dict[str, JsonObject]:
    """`whole` is for a planner's code. A model gets at most `MAX_FACTS_CHARS` of each result."""
    select = _SELECT.replace("SELECT", "SELECT t.result,") if whole else _SELECT
    rows = await unit.fetch(f"{select} WHERE t.id = ANY($1)", list(task_ids)) if task_ids else ()
    return {row["id"]: _outcome(row, _whole_content if whole else _content) for row in rows}


def without_content(outcome: JsonObject) -> JsonObject:
    kept = ("task_id", "status", "agent", "tool", "group", "patch_id", "patch_status")
    return {name: outcome[name] for name in kept if name in outcome}


async def session_results(unit: Unit, reader: TaskRow) -> list[Json]:
    """The session's latest applied results, and those held for the planner. Oldest first."""
    rows = await unit.fetch(
        f"""{_SELECT} WHERE p.session_id = $1 AND p.tenant_id = $2 AND p.owner_id = ''
            AND (p.user_id IS NULL OR p.user_id = $3)
            AND (p.status = 'applied'
                 OR p.status = 'pending' AND p.merge_strategy = 'planner_gated')
            ORDER BY p.created_at DESC LIMIT {MAX_BRIEFED_RESULTS}""",
        reader.session_id,
        reader.tenant_id,
        reader.user_id,
    )
    results: list[Json] = []
    room = MAX_BRIEFED_CHARS
    for outcome in (_outcome(row, _content) for row in rows):
        room -= len(as_json(outcome))
        results.append(outcome if room >= 0 else without_content(outcome))
    return results[::-1]


async def take_notices(unit: Unit, turn: TaskRow) -> list[Json]:
    rows = await unit.execute(
        """DELETE FROM notices WHERE session_id = $1 AND tenant_id = $2 AND EXISTS (
               SELECT 1 FROM tasks WHERE id = task_id AND (user_id IS NULL OR user_id = $3))
           RETURNING task_id""",
        turn.session_id,
        turn.tenant_id,
        turn.user_id,
    )
    latest = [row["task_id"] for row in rows[-MAX_BRIEFED_RESULTS:]]
    return list((await outcomes(unit, latest)).values())


def _outcome(row: Row, content_of: Callable[[Row], JsonObject]) -> JsonObject:
    spec = from_json(row["spec"])
    gated = spec.get("merge_strategy") == "human_gated"
    outcome: JsonObject = {
        "task_id": row["id"],
        "status": status_of(row["state"]),
        "agent": row["agent"],
        "tool": row["tool"],
        "group": spec.get("group"),
        "merge_key": row["merge_key"],
        "error": row["error"] and from_json(row["error"]),
        "patch_id": row["patch_id"],
        "patch_status": row["patch_status"],
    }
    if row["progress"] and not gated and not row["patch_id"]:
        outcome["progress"] = from_json(row["progress"])["text"]
    if gated and row["error"]:
        # A planner's last words can be in the message, and no person has passed them.
        outcome["error"] = {"code": from_json(row["error"])["code"]}
    match row["patch_status"]:
        case "pending" if gated:
            outcome["note"] = "The result is held until a person has decided on it."
        case "rejected":
            outcome["note"] = "The result was rejected."
        case "superseded":
            outcome["note"] = "A newer result has replaced this one."
        case "pending":
            outcome |= content_of(row)
            outcome["note"] = "The result is held. Decide on it with tasks.apply_patch."
        case "applied":
            outcome |= content_of(row)
    return {name: value for name, value in outcome.items() if value is not None}


def _content(row: Row) -> JsonObject:
    """The facts or the digest. Where there are facts, the digest is only their text."""
    content = from_json(row["content"])
    facts = content["facts"]
    fits = facts is not None and len(as_json(facts)) <= MAX_FACTS_CHARS
    said = {"facts": facts} if fits else {"digest": clip(content["digest"], MAX_FACTS_CHARS)}
    return {**said, "artifacts": content["artifacts"] or None}


def _whole_content(row: Row) -> JsonObject:
    content, answer = from_json(row["content"]), from_json(row["result"])["answer"]
    if content["facts"] is not None:
        said = {"facts": content["facts"]}
    else:
        # A patch holds the start of a long answer, unless a person has rewritten it.
        as_written = content["digest"] == clip(answer, MAX_DIGEST_CHARS)
        said = {"digest": answer if as_written else content["digest"]}
    return {**said, "artifacts": content["artifacts"] or None}
