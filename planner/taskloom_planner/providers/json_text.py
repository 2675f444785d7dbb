"""JSON as models write it: fenced, wrapped in prose, or slightly broken."""

import re
from collections.abc import Iterator
from contextlib import suppress
from json import JSONDecoder

from taskloom_contract.values import Json, plain
from taskloom_planner.argument_text import keep_digits_in, number

MAX_REPAIRED = 20_000
"""The longest text that is repaired. Repair is slow and blocks the event loop."""

_FENCE = re.compile(r"^```[\w-]*+\s*+(.*?)(?:```|\Z)", re.DOTALL | re.MULTILINE)
_OPENING = re.compile(r"[{\[]")
_STRUCTURE = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}\[\]]', re.DOTALL)
_MAX_SPANS = 50
_DECODER = JSONDecoder(strict=False, parse_float=number)


def parse_json(text: str, *, has_calls: bool = False) -> Json:
    """Extract the text's JSON value, in storable form. Raises `ValueError` if it has none."""
    try:
        value = _read(text.strip())
        if has_calls:
            keep_digits_in(value)
        return plain(value)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None


def _read(text: str) -> object:
    with suppress(ValueError):
        return _DECODER.decode(text)
    # Only a fence that starts a line counts. One inside a JSON string belongs to the value.
    if fence := _FENCE.search(text):
        with suppress(ValueError):
            return _DECODER.decode(fence[1])
    # Prose has brackets of its own, such as "[1]". The longest bracketed span is the value.
    span = max(_spans(text), key=len, default="")
    with suppress(ValueError):
        return _DECODER.decode(span)
    if span and len(span) <= MAX_REPAIRED:
        import json_repair

        repaired = json_repair.loads(span, skip_json_loads=True)
        if repaired and isinstance(repaired, dict | list):
            return repaired
    raise ValueError("the text holds no JSON")


def _spans(text: str) -> Iterator[str]:
    """The outermost bracketed parts. One that is never closed runs to the end."""
    end = 0
    for _ in range(_MAX_SPANS):
        if not (opening := _OPENING.search(text, end)):
            return
        depth, end = 0, len(text)
        for token in _STRUCTURE.finditer(text, opening.start()):
            depth += (token[0] in ("{", "[")) - (token[0] in ("}", "]"))
            if not depth:
                end = token.end()
                break
        yield text[opening.start() : end].rstrip("`\n ")
