"""Waiting for what may never come. Whether it should have come is for the checker to say."""

import math
import time
from concurrent.futures import ThreadPoolExecutor

from tests.chaos.terms import STALL_S

# Longer than a stall, so that no later fault mends one before it counts.
PATIENCE_S = 2 * STALL_S
_PAUSE_S = 0.15


def time_of(condition, patience_s=PATIENCE_S):
    """When the condition was first seen to hold, or infinity."""
    give_up_at = time.time() + patience_s
    while not condition():
        if time.time() > give_up_at:
            return math.inf
        time.sleep(_PAUSE_S)
    return time.time()


def times_of(conditions, patience_s=PATIENCE_S):
    """The same for several conditions by name, watched side by side."""
    with ThreadPoolExecutor(len(conditions) or 1) as threads:
        watches = {name: threads.submit(time_of, c, patience_s) for name, c in conditions.items()}
    return {name: watch.result() for name, watch in watches.items()}
