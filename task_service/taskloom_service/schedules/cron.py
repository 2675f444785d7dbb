"""When a schedule ticks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import islice
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError

from taskloom_contract.errors import InvalidRequest

_SHORTHANDS = {
    "@yearly": "0 0 1 1 *", "@annually": "0 0 1 1 *", "@monthly": "0 0 1 * *",
    "@weekly": "0 0 * * 0", "@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@hourly": "0 * * * *",
}  # fmt: skip
_WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday"
_MONTHS = "january february march april may june july august september october november december"
_FIELDS = (
    (range(60), ""), (range(60), ""), (range(24), ""), (range(1, 32), ""),
    (range(1, 13), _MONTHS), (range(7), _WEEKDAYS),
)  # fmt: skip
"""The values and names of each field, from the second to the day of the week."""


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
                "week, such as '0 9 * * MON-FRI', or a short form such as '@daily'.",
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
        return (tick.timestamp() for tick in CronSim(_for_cronsim(self.expression), start, reverse))


def _for_cronsim(expression: str) -> str:
    """The same times, in the forms that cronsim reads."""
    text = expression.strip().lower()
    if text.startswith("@") and text not in _SHORTHANDS:
        raise CronSimError(f"the short forms are {', '.join(_SHORTHANDS)}")
    if text.startswith(("cron_tz=", "tz=")):
        raise CronSimError("the time zone belongs in `timezone`")
    fields = _SHORTHANDS.get(text, text).split()
    if len(fields) == 5:
        # Not with six fields: those may be Quartz's, whose Sunday is 1.
        fields[2], fields[4] = (re.sub(r"^\?$", "*", field) for field in (fields[2], fields[4]))
    elif len(fields) != 6:
        return text
    return " ".join(
        ",".join(_unwrapped(term, values) for term in _numbered(field, values, names).split(","))
        for field, (values, names) in zip(fields, _FIELDS[-len(fields) :], strict=True)
    )


def _numbered(field: str, values: range, names: str) -> str:
    """A name may be written in full, or cut to three letters or more."""

    def number(word: re.Match[str]) -> str:
        named = (
            n for n, name in zip(values, names.split(), strict=False) if name.startswith(word[0])
        )
        return str(next(named, word[0]))

    return re.sub(r"[a-z]{3,}", number, field)


def _unwrapped(term: str, values: range) -> str:
    """A range that runs past the field's end, such as SAT-SUN or 22-2, as a list."""
    if not (found := re.fullmatch(r"([0-9]+)-([0-9]+)(?:/(0*[1-9][0-9]*))?", term)):
        return term
    first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
    is_sunday = first == len(values) == 7
    if first <= last or last not in values or not (first in values or is_sunday):
        return term
    around = [*range(first, values.stop), *range(values.start, last + 1)]
    return ",".join(map(str, around[::step]))


@cache
def _zones() -> set[str]:
    # `localtime` would mean something else on each worker.
    return available_timezones() - {"localtime"}
