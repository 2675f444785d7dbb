"""Telling a server's credentials from its plain settings. A server may echo either."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from urllib.parse import parse_qsl, unquote, urlsplit

from taskloom_planner.guardrails.redaction import Redactor

# These are searched for in a name whose words are in lower case, with `_` between them.
_SECRET = re.compile(
    r"secret|passw|passphrase|_pwd|token(?![a-z])|credential|cookie|authorization"
    r"|(api|access|private|license|signing|encryption)_?key"
    r"|(?<![a-z])(pin|otp|pass|pat|jwt|bearer)(?![a-z])"
)
_PERHAPS = re.compile(r"(keys?|tokens|auth|session|signature|sig)(?![a-z])|webhook|dsn")
_ABOUT_ONE = re.compile(
    r"(^|_)(file|path|dir|endpoint|host|port|mode|type|method|name|header|ttl"
    r"|limit|length|timeout|expiry|scopes?|provider|issuer|audience|domain|region|prefix|version"
    r"|user|username|email|agent|accept|language|(?<!session_)(?<!secret_)id|(?<!webhook_)ur[li])$"
)
_NAMES_A_THING = re.compile(r"(project|space|team|board|issue|repo|sort|partition|primary)_keys?$")
_PLAIN_VALUE = re.compile(r"(?i)true|false|none|null|enabled|disabled|[~.]?/[\w./-]+\.\w{2,5}")
_TAKES_A_VALUE = re.compile(r"--(?!(no|use|with|allow|skip|require|enable|disable)-)[\w-]+")
_PAIR = re.compile(r"(?:^|;)\s*([\w -]+)[=:](?!//) *([^;]+)")
_MIN_GUESSED_CHARS = 8
_MAX_NAME_CHARS = 20


def redactor_for(settings: Mapping[str, str], *address: str, personal: bool) -> Redactor:
    """`personal` settings are a user's own headers, which are secret unless they look plain.

    `address` is a URL, or the words of a command.
    """
    found = [*_credentials(settings, personal)]
    for before, word in pairwise(["", *map(str, address)]):
        is_value = _TAKES_A_VALUE.fullmatch(before) and not word.startswith("-")
        found += _credentials({before if is_value else "": word})
    return Redactor.of({"secret": found}, known_shapes=False)


def _credentials(settings: Mapping[str, object], personal: bool = False) -> Iterator[str]:
    for name, value in settings.items():
        if isinstance(value, dict):
            yield from _credentials(value)
        elif isinstance(value, str):
            yield from _inside(value)
            yield from _if_secret(name, value, personal)


def _if_secret(name: str, value: str, personal: bool) -> Iterator[str]:
    if _is_secret(name, value, personal):
        yield value
        # The token after any scheme, and each value of a cookie.
        parts = re.findall(r"^\w+ (\S+)$|=([^;\s]+)", value)
        yield from (p for p in map("".join, parts) if len(p) >= _MIN_GUESSED_CHARS)


def _is_secret(name: str, value: str, personal: bool) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+", "_", name).lower()
    if _ABOUT_ONE.search(words) or _PLAIN_VALUE.fullmatch(value):
        return False
    if _SECRET.search(words):
        return True
    if _NAMES_A_THING.search(words) and len(value) < _MAX_NAME_CHARS:
        return False
    is_count = "tokens" in words and value.isdecimal()
    may_be = personal or _PERHAPS.search(words) is not None
    return may_be and len(value) >= _MIN_GUESSED_CHARS and not is_count


def _inside(value: str) -> Iterator[str]:
    """The credentials in a URL, or in settings that are packed as JSON, pairs or a header."""
    yield from re.findall(r"(?i)\bbearer (\S{8,})$", value)
    for name, packed in _PAIR.findall(value):
        yield from _if_secret(name, packed, personal=False)
    with suppress(ValueError):
        if value.startswith("{"):
            yield from _credentials(json.loads(value))
        elif "://" in value:
            url = urlsplit(value)
            # A default such as `postgres:postgres` is also a word of ordinary results.
            if url.password and url.password != url.username:
                yield from (url.password, unquote(url.password))
            yield from _credentials(dict(parse_qsl(url.query)))
