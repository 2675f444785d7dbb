"""Images and files in a tool's result, which rules cannot read and limits on text do not fit."""

import re

from taskloom_contract.values import Json

_MEDIA_KEYS = frozenset({"media_type", "mime_type", "mimeType"})
_BASE64 = re.compile(r"[\w+/=-]{200,}")
_DATA_URL = re.compile(r"data:[\w.+/-]+;base64,[\w+/=-]{200,}")
_PLACE = re.compile(r"\[binary (\d{1,6})\]")


def take_out(value: Json, found: list[Json], *, is_media: bool = False) -> Json:
    """The value, with a short mark for each piece that is added to `found`."""
    if isinstance(value, dict):
        is_media = not _MEDIA_KEYS.isdisjoint(value)
        return {key: take_out(item, found, is_media=is_media) for key, item in value.items()}
    if isinstance(value, list):
        return [take_out(item, found) for item in value]
    if isinstance(value, str) and (
        _DATA_URL.fullmatch(value) or (is_media and _BASE64.fullmatch(value))
    ):
        found.append(value)
        return f"[binary {len(found) - 1}]"
    return value


def put_back(value: Json, found: list[Json]) -> Json:
    if isinstance(value, dict):
        return {key: put_back(item, found) for key, item in value.items()}
    if isinstance(value, list):
        return [put_back(item, found) for item in value]
    if isinstance(value, str) and (mark := _PLACE.fullmatch(value)) and int(mark[1]) < len(found):
        return found[int(mark[1])]
    return value
