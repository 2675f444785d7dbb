"""The HTTP header `Retry-After`."""

import math
import time
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz


def retry_after_s(header: str) -> float | None:
    """It gives seconds or a date. The result has no upper bound, and is `None` for other text."""
    with suppress(ValueError):
        return None if math.isnan(seconds := float(header)) else max(seconds, 0.0)
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(header):
            return max(mktime_tz(date) - time.time(), 0.0)
    return None
