"""A worker frees reference cycles by the clock, however few objects it has made."""

import gc
import weakref

from taskloom_workers.runtime import garbage


class Large:
    def __init__(self):
        self.itself = self


async def test_a_cycle_is_freed_once_its_time_has_come(monkeypatch):
    chore = garbage.Garbage()
    gc.disable()
    try:
        large = Large()
        left = weakref.ref(large)
        gc.collect()  # It outlives a look, and so counts as old.
        del large
        await chore()
        assert left() is not None
        monkeypatch.setattr(garbage, "_EVERY_S", 0)
        await chore()
        assert left() is None
    finally:
        gc.enable()
