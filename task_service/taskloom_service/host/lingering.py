"""A parent that is woken again and again waits on its worker for a moment, and so need not replay.

Its patience grows with its journal, up to a bound. A longer wait costs a replay.
"""

import time
from collections.abc import Awaitable, Callable
from typing import Literal, TypeAlias

from taskloom_planner.journal.entries import Entry
from taskloom_planner.journal.halts import ForCall, ForChildren, Halted
from taskloom_service.db.json_columns import ChildWait
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.host.news import Hearing
from taskloom_service.lifecycle.settling import has_ended

FROM_ATTEMPT = 3
_PATIENCE_FOR_EACH_ENTRY_S = 0.05
_MAX_PATIENCE_S = 10
_LOOK_EVERY_S = 0.25

Verdict: TypeAlias = Literal["over", "stay", "leave"]


async def linger(
    step: Callable[[], Awaitable[Entry]],
    look: Callable[[ForChildren], Awaitable[Verdict]],
    news: Hearing,
    entries: int,
    called: ForChildren | None = None,
) -> Entry:
    """Do the step. If it halts for children, do it again once they have settled."""
    give_up_at = time.monotonic() + min(entries * _PATIENCE_FOR_EACH_ENTRY_S, _MAX_PATIENCE_S)
    while True:
        try:
            return await step()
        except Halted as halted:
            halt = called if isinstance(halted.halt, ForCall) else halted.halt
            if not isinstance(halt, ForChildren):
                raise
            while not await _hears_the_end(news, halt) and (verdict := await look(halt)) != "over":
                if verdict == "leave" or time.monotonic() > give_up_at:
                    raise
            news.heard.clear()


async def judge(unit: Unit, task: TaskRow, halt: ForChildren) -> Verdict:
    wait = ChildWait(task_ids=halt.task_ids, mode=halt.mode)
    if await has_ended(unit, task, wait) or (halt.until is not None and halt.until <= unit.now):
        return "over"
    # A child that stays in the backlog may need this very slot, or this place under a cap.
    others = await unit.under_way(task.session)
    queued = (t.ready_at or 0 for t in others if t.state in ("ready", "admitted"))
    is_in_the_way = min(queued, default=unit.now) < unit.now - _LOOK_EVERY_S / 2
    called = (t for t in others if t.call_key and t.id in halt.task_ids)
    is_asleep = any(child.state in ("waiting", "paused") for child in called)
    return "leave" if task.control or is_in_the_way or is_asleep else "stay"


async def _hears_the_end(news: Hearing, halt: ForChildren) -> bool:
    """Before it is time for a look."""
    enough = all if halt.mode == "all" else any
    return await news.until(lambda heard: enough(c in heard for c in halt.task_ids), _LOOK_EVERY_S)
