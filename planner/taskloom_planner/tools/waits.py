"""`sleep` and `wait_for`, as tools and workflows both have them."""

import math
import re
from copy import deepcopy
from datetime import datetime, timedelta
from typing import Any, TypeAlias

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.task_errors import CallTimeout
from taskloom_contract.values import clean_text
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal.host import Awaited
from taskloom_planner.journal.records import Record, SignalTaken

Seconds: TypeAlias = float | timedelta
HowLong: TypeAlias = Seconds | datetime

MAX_WAIT_S = 100 * 365.25 * 86_400

_NAME = re.compile(r"[^\x00-\x1f\x7f]{1,200}")


def checked_name(name: object) -> str:
    if not (isinstance(name, str) and _NAME.fullmatch(name) and name == clean_text(name)):
        raise InvalidRequest(
            f"{name!r:.80} is no name for a call. The first argument is a string of 1 to 200 "
            "characters, with no line break."
        )
    return name


def checked_seconds(seconds: object, what: str) -> float:
    """A negative time counts as zero."""
    seconds = seconds.total_seconds() if isinstance(seconds, timedelta) else seconds
    if not isinstance(seconds, int | float) or seconds > MAX_WAIT_S or math.isnan(seconds):
        raise InvalidRequest(f"{what} is {seconds!r:.80}. Give seconds, for at most 100 years.")
    return max(float(seconds), 0)


def a_sleep(name: str, how_long: HowLong, redactor: Redactor) -> Awaited:
    name, what = redactor.text(checked_name(name)), f"The length of the sleep {name!r}"
    if not isinstance(how_long, datetime):
        return Awaited("sleep", name, seconds=checked_seconds(how_long, what))
    if how_long.utcoffset() is None:
        raise InvalidRequest(
            f"The end of the sleep {name!r} has no time zone, so workers could differ on it. "
            "Give it one, such as `tzinfo=UTC`."
        )
    checked_seconds((how_long - datetime.now(how_long.tzinfo)).total_seconds(), what)
    return Awaited("sleep", name, until=max(how_long.timestamp(), 0))


def a_signal(name: str, timeout_s: Seconds | None, redactor: Redactor) -> Awaited:
    seconds = None if timeout_s is None else checked_seconds(timeout_s, "`timeout_s`")
    return Awaited("signal", checked_name(name), seconds=seconds, redact=redactor.value)


def payload_of(ending: Record, name: str) -> Any:
    if not isinstance(ending, SignalTaken):
        raise CallTimeout(name, f"The signal {name!r} did not come in time.")
    return deepcopy(ending.payload)
