"""How far a database's clock has been put forward. Only the testing kit does that."""

from dataclasses import dataclass
from weakref import WeakValueDictionary


@dataclass
class Clock:
    skipped_s: float = 0


_CLOCKS: WeakValueDictionary[str, Clock] = WeakValueDictionary()


def clock_of(database_url: str) -> Clock:
    """All of this process's connections to the database share it."""
    return _CLOCKS.setdefault(database_url, Clock())
