"""When a schedule ticks."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import islice
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError

from taskloom_contract.errors import InvalidRequest


@dataclass(frozen=True)
class Cron:
    """Times are seconds since the epoch."""

    expression: str
    timezone: str

    def check(self, now: float) -> None:
        if self.timezone not in _zones():
            raise InvalidRequest(
                f"There is no time zone {self.timezone!r}. Use an IANA name, such as UTC or "
                "Europe/Berlin.",
                code="invalid_timezone",
            )
        try:
            fault = "it names a time that never comes" if self.after(now) is None else None
        except CronSimError as error:
            fault = str(error).lower()
        except (AssertionError, TypeError, ValueError):  # What cronsim makes of `1#2/3`.
            fault = "its operators cannot be combined"
        if fault:
            raise InvalidRequest(
                f"`cron` is not valid: {fault}. Give minute, hour, day of month, month and day of "
                "week, such as '0 9 * * MON-FRI'.",
                code="invalid_cron",
            )

    def after(self, time: float) -> float | None:
        # In the hour that repeats in autumn, cronsim may name that hour's first pass.
        return next((tick for tick in self._ticks(time) if tick > time), None)

    def back(self, time: float, ticks: int) -> float:
        """The earliest of the last `ticks` ticks before that time."""
        return min(islice(self._ticks(time, reverse=True), ticks), default=time)

    def _ticks(self, time: float, *, reverse: bool = False) -> Iterator[float]:
        start = datetime.fromtimestamp(time, ZoneInfo(self.timezone))
        return (tick.timestamp() for tick in CronSim(self.expression, start, reverse))


@cache
def _zones() -> set[str]:
    # `localtime` would mean something else on each worker.
    return available_timezones() - {"localtime"}
