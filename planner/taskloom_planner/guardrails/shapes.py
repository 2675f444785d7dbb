"""Patterns ("shapes") that find well-known credentials, such as API keys, in text."""

import re
from dataclasses import dataclass
from functools import cache

SHORTEST = 8
"""No credential that a shape matches is shorter than this."""

LOOKBEHIND = 3
"""How many characters before a match the patterns look at."""

_WORD = "[A-Za-z0-9_-]"
_ALNUM = "[A-Za-z0-9]"
_BEARER = "[A-Za-z0-9_.~+/=-]"
_USERINFO = r"[^\s/@\"'<>\\]"
# Requires a digit, a capital or a long run of letters, which excludes names such as
# `sk-learn-compatible-estimators`.
_RANDOM = "(?=[a-z_-]{0,64}?(?:[A-Z0-9]|[a-z]{20}))"


@dataclass(frozen=True)
class _Shape:
    prefixes: str
    body: str
    begun: str
    """Matches every prefix of a match of `body`, to spot a credential that is still streaming."""
    starts_word: bool = True


def _key(prefixes: str, alphabet: str, at_least: int) -> _Shape:
    return _Shape(prefixes, f"{_RANDOM}{alphabet}{{{at_least},2048}}+", f"{alphabet}{{0,2048}}+")


_SEGMENT = _WORD + "{8,4096}+"
_KEYS = (
    _key("sk-", _WORD, 20),
    _key("sk_live_|sk_test_|rk_live_|rk_test_|whsec_", "[A-Za-z0-9+/=]", 16),
    _key("ghp_|gho_|ghu_|ghs_|ghr_|hf_|npm_|gsk_|xai-", _ALNUM, 30),
    _key("github_pat_|glpat-|pypi-AgE|xoxb-|xoxp-|xoxa-|xoxs-|xapp-|ya29.", _WORD, 20),
    _key("tl_", "[0-9a-f_]", 61),
    _key("AIza", _WORD, 35),
    _Shape("AKIA|ASIA", f"[A-Z0-9]{{16}}(?!{_ALNUM})", "[A-Z0-9]{0,16}+"),
    _Shape("SG.", rf"{_WORD}{{22}}\.{_WORD}{{43}}", "[A-Za-z0-9_.-]{0,66}+"),
    _Shape(
        "eyJ",
        rf"{_SEGMENT}\.eyJ{_SEGMENT}\.{_SEGMENT}",
        rf"{_WORD}{{0,4096}}+(?:\.{_WORD}{{0,4100}}+){{0,2}}",
    ),
    _Shape(
        "Bearer ",
        f"(?P<bearer>(?=[A-Za-z_.~+/=-]{{0,64}}+[0-9]){_BEARER}{{20,4096}}+)",
        _BEARER + "{0,4096}+",
    ),
)
_URL_PASSWORD = _Shape(
    "://",
    rf"[^\s/@:\"'<>\\]{{0,128}}+:(?![$*{{\[])(?P<password>{_USERINFO}{{3,256}}+)@",
    _USERINFO + "{0,385}+",
    starts_word=False,
)
_PEM_LINES = r"(?:[A-Za-z0-9+/=\s\\:,]|-(?!-)){0,12000}+"
_PRIVATE_KEY = _Shape(
    "-----BEGIN ",
    f"[A-Z ]{{0,20}}PRIVATE KEY(?: BLOCK)?-----{_PEM_LINES}(?:-----END [A-Z ]{{1,40}}-----)?",
    f"[A-Z ]{{0,40}}+(?:-{{1,4}}|(?:(?<=KEY)|(?<=BLOCK))-----{_PEM_LINES}"
    "(?:-{1,5}|-----[A-Z ]{1,44}+-{0,4})?)?",
    starts_word=False,
)
_BY_PREFIX = {
    prefix: shape
    for shape in (*_KEYS, _URL_PASSWORD, _PRIVATE_KEY)
    for prefix in shape.prefixes.split("|")
}
_WITH_SPACES = [prefix for prefix in _BY_PREFIX if " " in prefix]
"""Only what follows one of these may span a space."""
# Searching for one character is many times faster than for a word, so a prefix is searched for only
# if the text contains the prefix's character from this list.
_MARKS = "_-JBIG9:"
_BY_MARK = {
    mark: [prefix for prefix in _BY_PREFIX if next(m for m in _MARKS if m in prefix) == mark]
    for mark in _MARKS
}


def spans(text: str, start: int = 0) -> list[tuple[int, int]]:
    """The credentials' positions, unsorted. For a URL or a header, only the secret's position."""
    return [
        found.span(found.lastgroup or 0)
        for mark, prefixes in _BY_MARK.items()
        if mark in text
        for prefix in prefixes
        if prefix in text
        for found in _whole(prefix).finditer(text, start)
    ]


def undecided_from(text: str, start: int) -> int:
    """The start of the suffix of `text` that may be an unfinished credential."""
    if not any(prefix in text for prefix in _WITH_SPACES):
        start = max(start, text.rfind(" ") + 1)
    found = _unfinished().search(text, start)
    return found.start() if found else len(text)


def _opening(prefix: str, shape: _Shape) -> str:
    if not shape.starts_word:
        return re.escape(prefix)
    # The literal prefix comes first, so the regex engine can skip ahead to it. A run of word
    # characters is tried only at its start, which keeps the search linear.
    back = f".{{{len(prefix)}}}"
    after_escape = rf"(?<=\\[nrt]{back})|(?<=%[0-9A-F]{{2}}{back})"
    return f"{re.escape(prefix)}(?:(?<!{_WORD}{back})|{after_escape})"


@cache
def _whole(prefix: str) -> re.Pattern[str]:
    return re.compile(_opening(prefix, _BY_PREFIX[prefix]) + _BY_PREFIX[prefix].body)


@cache
def _unfinished() -> re.Pattern[str]:
    begun = {_opening(prefix, shape) + shape.begun for prefix, shape in _BY_PREFIX.items()}
    begun |= {_opening(p[:n], shape) for p, shape in _BY_PREFIX.items() for n in range(1, len(p))}
    return re.compile(rf"(?:{'|'.join(sorted(begun))})\Z")
