"""What a process remembers between its commits, so that the next may need no query."""

import time
from collections import OrderedDict
from typing import NamedTuple

from taskloom_service.db.database import Row

# With more tasks than this, groups are large, and share the query that a miss costs.
_MAX_ROWS = 2000


class KnownRow(NamedTuple):
    columns: Row
    version: int


class Remembered:
    """It may be out of date. `Database.save_if` finds out."""

    def __init__(self) -> None:
        self.rows: OrderedDict[str, KnownRow] = OrderedDict()
        self._clock = self._clock_read_at = 0.0

    @property
    def now(self) -> float | None:
        """The database's time, or a little earlier."""
        return self._clock + time.monotonic() - self._clock_read_at if self._clock else None

    def set_clock(self, now: float) -> None:
        self._clock, self._clock_read_at = now, time.monotonic()

    def keep(self, task_id: str, row: KnownRow) -> None:
        self.rows.pop(task_id, None)
        # Only such a task's own worker, or a child's, is likely to make the next change.
        if row.columns["state"] in ("running", "waiting"):
            self.rows[task_id] = row
            if len(self.rows) > _MAX_ROWS:
                self.rows.popitem(last=False)
