"""When a worker looks for reference cycles.

Python looks after a number of allocations. In a worker, most of those belong to tasks in flight,
so it would look in vain during a burst. And a few cycles that hold large values would stay for
hours. So a worker looks less often by count, and also by the clock.
"""

import gc
import time

_YOUNG_OBJECTS = 250_000
_YOUNG_ROUNDS = 4
_EVERY_S = 30


def tune_collector() -> None:
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_ROUNDS, 20)


class Garbage:
    """A chore."""

    def __init__(self) -> None:
        self._collected_at = time.monotonic()

    async def __call__(self) -> None:
        if time.monotonic() - self._collected_at >= _EVERY_S:
            gc.collect(1)
            self._collected_at = time.monotonic()
