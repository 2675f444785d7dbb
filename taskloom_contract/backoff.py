"""How long to pause before trying again."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count


@dataclass(frozen=True)
class Backoff:
    """Exponential backoff up to `longest_s`. Jitter shortens each pause by up to half."""

    first_s: float
    longest_s: float

    def pause_s(self, failures_before: int) -> float:
        doubled = self.first_s * 2.0 ** min(failures_before, 30)
        return min(doubled, self.longest_s) * random.uniform(0.5, 1)

    def __iter__(self) -> Iterator[float]:
        return map(self.pause_s, count())
