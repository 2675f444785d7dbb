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
_SHARE_OF_TIME = 0.002


def tune_collector() -> None:
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_ROUNDS, 20)


class Garbage:
    """A chore. A collection stops every task, so the longer it takes, the later the next is."""

    def __init__(self) -> None:
        self._collected_at, self._pause_s = time.monotonic(), 0.0

    async def __call__(self) -> None:
        began = time.monotonic()
        if began - self._collected_at >= max(_EVERY_S, self._pause_s / _SHARE_OF_TIME):
            gc.collect()
            self._collected_at = time.monotonic()
            self._pause_s = self._collected_at - began
