"""Finding the secrets of a `tool_context` in text, also URL-encoded, escaped or in base64."""

import base64
import json
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import quote, quote_plus, unquote

from pydantic import BaseModel, SecretStr

_MIN_CHARS = 8
_MIN_CHARS_UNDER_SECRET_KEY = 4
"""The shortest values that count as secrets: under any key, and under a key such as `password`."""
_SECRET_KEY = r"(?i)secret|passw|pwd|token|key|credential|auth|cookie|(?<![a-z])(pin|otp|pass)\b"
_EMBEDDED_SECRET = r"(?:Bearer|Basic|Token) (\S+)$|\w[\w+.-]{0,30}://[^\s/@:]*:([^\s/@]+)@"
# With more strings than this, one pass over the text in Python beats one `find` for each string.
_MAX_SEPARATE_SEARCHES = 200


class Literals:
    """Finds any of a set of strings, none of them empty."""

    def __init__(self, strings: Iterable[str]) -> None:
        self._all = frozenset(strings)
        self._sorted = sorted(self._all)
        self._initials = {string[0] for string in self._all}
        self._shortest = min(map(len, self._all))
        self._longest = max(map(len, self._all))
        self._lengths: dict[str, set[int]] = {}
        if len(self._all) > _MAX_SEPARATE_SEARCHES:
            for string in self._all:
                self._lengths.setdefault(string[: self._shortest], set()).add(len(string))

    def spans(self, text: str, start: int = 0) -> list[tuple[int, int]]:
        if self._lengths:
            return [
                (at, at + length)
                for at in range(start, len(text))
                for length in self._lengths.get(text[at : at + self._shortest], ())
                if at + length <= len(text) and text[at : at + length] in self._all
            ]
        found = []
        for string in self._sorted:
            at = text.find(string, start) if string in text else -1
            while at >= 0:
                found.append((at, at + len(string)))
                at = text.find(string, at + len(string))
        return found

    def undecided_from(self, text: str, start: int) -> int:
        """The start of the longest suffix of `text` that is the beginning of one of the strings."""
        for at in range(max(start, len(text) - self._longest + 1), len(text)):
            if text[at] in self._initials and self._begins_one(text[at:]):
                return at
        return len(text)

    def _begins_one(self, tail: str) -> bool:
        at = bisect_left(self._sorted, tail + "\0")
        return at < len(self._sorted) and self._sorted[at].startswith(tail)


def _sounds_secret(key: str) -> bool:
    return re.search(_SECRET_KEY, key) is not None


def secrets_in(tool_context: Mapping[str, object]) -> Iterator[str]:
    for secret in set(_values(tool_context)):
        yield secret
        data = secret.encode(errors="replace")
        if not (secret.isascii() and secret.replace("-", "").replace("_", "").isalnum()):
            yield from (quote(data), quote(data, safe=""), quote_plus(data), repr(secret)[1:-1])
            for escaped in (json.dumps(secret), json.dumps(secret, ensure_ascii=False)):
                yield from (escaped[1:-1], escaped[1:-1].replace("/", "\\/"))
        for encoded in _in_base64(data):
            if len(encoded) >= _MIN_CHARS:
                yield from (encoded, encoded.replace("+", "-").replace("/", "_"))


def _in_base64(data: bytes) -> Iterator[str]:
    yield base64.b64encode(data).decode()
    # Inside longer data, as in a Basic header, the encoding depends on the offset modulo three. The
    # characters at both ends also depend on the neighbouring bytes, so they are left off.
    for offset, mixed in enumerate((0, 2, 3)):
        yield base64.b64encode(bytes(offset) + data).decode()[mixed : (offset + len(data)) * 4 // 3]


def _values(tool_context: Mapping[str, object]) -> Iterator[str]:
    left: list[tuple[object, bool]] = [(tool_context, False)]
    seen: set[tuple[int, bool]] = set()
    while left:
        value, secret = left.pop()
        if (id(value), secret) in seen:
            continue
        seen.add((id(value), secret))
        match value:
            case SecretStr():
                left.append((value.get_secret_value(), True))
            case str() if len(value.strip()) >= (
                _MIN_CHARS_UNDER_SECRET_KEY if secret else _MIN_CHARS
            ):
                yield value.strip()
                embedded = re.match(_EMBEDDED_SECRET, value)
                if embedded and len(part := embedded[1] or embedded[2]) >= _MIN_CHARS:
                    yield from (part, unquote(part))
            case Mapping():
                left += [(item, _sounds_secret(str(key))) for key, item in value.items()]
            case list() | tuple() | set() | frozenset():
                left += [(item, secret) for item in value]
            case BaseModel():
                left.append((vars(value), secret))
