"""The W3C `traceparent`, which carries a trace from a caller to a task and on to its children."""

import re
import sys

_FORM = re.compile(r"00-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}")


def valid_traceparent(given: object) -> str | None:
    """Return `given` if it is well formed, or else None: the standard says to ignore it."""
    return given if isinstance(given, str) and _FORM.fullmatch(given) else None


def current_traceparent() -> str | None:
    # A process that has not imported OpenTelemetry has no span, so skip the slow import.
    if "opentelemetry.trace" not in sys.modules:
        return None
    from opentelemetry.trace import get_current_span

    span = get_current_span().get_span_context()
    if not span.is_valid:
        return None
    return f"00-{span.trace_id:032x}-{span.span_id:016x}-{span.trace_flags:02x}"
