"""A planner's arguments as the first release wrote them.

A call is recorded under a hash of that text. So a task that was in flight then needs the same
text again, even where it was a poor one.
"""

import base64
import json
import math
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from taskloom_contract.json_form.limits import MAX_DEPTH
from taskloom_contract.values import clean_text
from taskloom_planner.tool_calls.state import CallRequest


def recorded_request(
    name: str, arguments: object, identities: Container[str]
) -> CallRequest | None:
    """The call as it was written then, if the journal has it so."""
    with suppress(Exception):
        request = CallRequest(name, json.dumps(_as_then(arguments, 0)), "planner")
        if request.identity in identities:
            return request
    return None


def _as_then(value: object, depth: int) -> object:
    if depth > MAX_DEPTH or isinstance(value, Iterator):  # That can be read only once.
        raise ValueError
    match value:
        case str():
            return clean_text(value)
        case None | bool() | int():
            return value
        case float():
            return value if math.isfinite(value) else None
        case Mapping():
            return {clean_text(str(key)): _as_then(item, depth + 1) for key, item in value.items()}
        case list() | tuple() | set() | frozenset():
            return [_as_then(item, depth + 1) for item in value]
        case bytes() | bytearray():
            try:
                return value.decode()
            except UnicodeDecodeError:
                return base64.b64encode(value).decode()
        case BaseModel():
            return _as_then(value.model_dump(by_alias=True), depth)
    return _as_then(to_jsonable_python(value, fallback=str, bytes_mode="base64"), depth)
