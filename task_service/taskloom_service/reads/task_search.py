"""Finding tasks, newest first, at a cost that has a bound.

One condition chooses an index, and the others are tried on a window of the tasks in it. So a page
may be short, or empty, and still have a cursor.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import TypeVar

from taskloom_contract.listing import TaskFilter
from taskloom_contract.resources import Page
from taskloom_service.db.database import Queries, Row, as_json
from taskloom_service.db.states import PENDING, State, in_state
from taskloom_service.reads.paging import Filter, PageRequest, Position, cursor_at

T = TypeVar("T")

WINDOW = 100_000
TEXT_WINDOW = 20_000

_ERROR = "coalesce(json_extract_path_text(error, '{}'), '')"
_TEXT = (
    f"(id || ' ' || title || ' ' || {_ERROR.format('code')} || ' ' || {_ERROR.format('message')})"
)
_LABELLED = "EXISTS (SELECT 1 FROM task_labels WHERE task_id = tasks.id AND label = ?)"
# A time is shown in whole microseconds, and a task is neither before nor after its own.
_ROUNDING_S = 7e-7

_OTHER_FORMS = {"ss": ("ß", "ẞ", "sS"), "\u03c3": "\u03c2", "\u03c2": "\u03c3", "i": "İ"}

_Condition = tuple[str, object]


async def find(
    db: Queries,
    tenant_id: str,
    wanted: TaskFilter,
    paging: PageRequest,
    select: str,
    view: Callable[[Row], T],
) -> Page[T]:
    ids = await find_ids(db, tenant_id, wanted, paging)
    rows = await db.fetch(f"{select} WHERE id = ANY($1)", ids.items) if ids.items else ()
    by_id = {row["id"]: row for row in rows}
    return Page(
        items=[view(by_id[id]) for id in ids.items if id in by_id], next_cursor=ids.next_cursor
    )


async def find_ids(
    db: Queries,
    tenant_id: str,
    wanted: TaskFilter,
    paging: PageRequest,
    submitter: str | None = None,
) -> Page[str]:
    conditions = dict(_conditions(wanted, submitter))
    leading, ranges = _indexed(wanted)
    conditions.pop(leading, None)
    window = TEXT_WINDOW if wanted.q else WINDOW
    found: set[Position] = set()
    horizons: list[Position] = []
    for table, id_column, condition in ranges:
        inner = _within(Filter(tenant_id).where(*condition), wanted, paging, id_column)
        listed = (
            f"SELECT created_at AS found_at, {id_column} AS found_id FROM {table} "
            f"WHERE {' AND '.join(inner.conditions)} ORDER BY created_at DESC, {id_column} DESC"
        )
        args, sql = list(inner.args), listed
        if conditions:
            inner.conditions = ["id = found_id"]
            for each in conditions.values():
                inner.where(*each)
            # As a join or with EXISTS, PostgreSQL may read all the tasks.
            sql = f"""SELECT * FROM ({listed} LIMIT {window}) candidates
                      WHERE (SELECT 1 FROM tasks WHERE {" AND ".join(inner.conditions)}) IS NOT NULL
                      ORDER BY found_at DESC, found_id DESC"""
        rows = await db.fetch(f"{sql} LIMIT {inner.bound(paging.limit + 1)}", *inner.args)
        found.update(map(_position, rows))
        if conditions and len(rows) <= paging.limit:
            horizons += map(
                _position, await db.fetch(f"{listed} LIMIT 1 OFFSET {window - 1}", *args)
            )
    # Past the end of a window, one range is unread. So the page stops there for all of them.
    horizon = max(horizons, default=None)
    newest = sorted((at for at in found if horizon is None or at >= horizon), reverse=True)
    last = newest[paging.limit - 1] if len(newest) > paging.limit else horizon
    return Page(
        items=[id for _, id in newest[: paging.limit]], next_cursor=last and cursor_at(last)
    )


def _position(row: Row) -> Position:
    return row["found_at"], row["found_id"]


def _within(found: Filter, wanted: TaskFilter, paging: PageRequest, id_column: str) -> Filter:
    if after := wanted.created_after:
        found.where("created_at > ?", after.timestamp() + _ROUNDING_S)
    if before := wanted.created_before:
        found.where("created_at < ?", before.timestamp() - _ROUNDING_S)
    return found.older_than(paging.cursor, id_column)


def _states(wanted: TaskFilter) -> tuple[State, ...]:
    if wanted.status is None:
        return ("failed", "cancelled") if wanted.error_code else ()
    return PENDING if wanted.status == "pending" else (wanted.status,)


def _indexed(wanted: TaskFilter) -> tuple[str, list[tuple[str, str, _Condition]]]:
    """The condition that leads; and each stretch of an index to read, by its table and task id."""
    if wanted.parent_id:
        return "parent_id", [("tasks", "id", ("parent_id = ?", wanted.parent_id))]
    if wanted.root_id:
        places = ("parent_id IS NOT NULL AND root_id = ?", "parent_id IS NULL AND id = ?")
        return "root_id", [("tasks", "id", (place, wanted.root_id)) for place in places]
    for name in ("session_id", "user_id"):
        if value := getattr(wanted, name):
            return name, [("tasks", "id", (f"{name} = ?", value))]
    if wanted.label:
        return wanted.label[0], [("task_labels", "task_id", ("label = ?", wanted.label[0]))]
    if (states := _states(wanted)) and "complete" not in states:
        return "status", [("tasks", "id", (in_state(state), True)) for state in states]
    return "agent", [("tasks", "id", ("agent = ?", wanted.agent))]


def _conditions(wanted: TaskFilter, submitter: str | None) -> Iterator[tuple[str, _Condition]]:
    """By name. None can use an index, or PostgreSQL might take that in place of the task's id."""
    for name in ("parent_id", "root_id", "session_id", "user_id", "agent"):
        if value := getattr(wanted, name):
            yield name, (f"{name} || '' = ?", value)
    if states := _states(wanted):
        yield "status", ("state || '' = ANY(?)", list(states))
    if wanted.roots:
        yield "roots", ("id = root_id", True)
    for label in wanted.label:
        yield label, (_LABELLED, label)
    if wanted.error_code:
        yield "error_code", (f"{_ERROR.format('code')} = ?", wanted.error_code)
    if submitter:
        pattern = r"(\[|,)" + _escaped(as_json(submitter))
        yield "submitter", ("json_extract_path_text(spec, 'submitters') ~ ?", pattern)
    for number, word in enumerate((wanted.q or "").split()):
        yield f"word {number}", (f"{_TEXT} ~ ?", _in_any_case(word))


def _in_any_case(word: str) -> str:
    """A pattern. Neither database's `lower` goes beyond ASCII in every collation."""
    pattern = ""
    folded = unicodedata.normalize("NFC", word).replace("İ", "i").lower().replace("ß", "ss")
    for letter in re.findall("ss|.", folded):
        forms = {letter, letter.upper(), letter.title(), *_OTHER_FORMS.get(letter, ())}
        forms |= {unicodedata.normalize("NFD", form) for form in forms}
        pattern += f"(?:{'|'.join(map(_escaped, sorted(forms)))})"
    return pattern


def _escaped(text: str) -> str:
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
