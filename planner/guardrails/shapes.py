"""What well-known credentials look like."""

import re
from dataclasses import dataclass
from functools import cache

SHORTEST = 8
"""No shape fits in fewer characters."""

LOOKBEHIND = 3
"""How many characters before a shape decide whether it is one."""

_WORD = "[A-Za-z0-9_-]"
_ALNUM = "[A-Za-z0-9]"
_BEARER = "[A-Za-z0-9_.~+/=-]"
_USERINFO = r"[^\s/@\"'<>\\]"
# Names such as `sk-learn-compatible-estimators` have no digit or capital, and keys do.
_RANDOM = "(?=[a-z_.-]{0,64}+[A-Z0-9])"


@dataclass(frozen=True)
class _Shape:
    prefixes: str
    body: str
    begun: str
    """Matches every beginning of `body`."""


def _key(prefixes: str, alphabet: str, at_least: int) -> _Shape:
    return _Shape(prefixes, f"{_RANDOM}{alphabet}{{{at_least},2048}}+", f"{alphabet}{{0,2048}}+")


_SEGMENT = _WORD + "{8,4096}+"
_SHAPES = (
    _key("sk-", _WORD, 20),
    _key("sk_live_|sk_test_|rk_live_|rk_test_|whsec_", "[A-Za-z0-9+/=]", 16),
    _key("ghp_|gho_|ghu_|ghs_|ghr_|hf_|npm_|gsk_|xai-", _ALNUM, 30),
    _key("github_pat_|glpat-|pypi-AgE|xoxb-|xoxp-|xoxa-|xoxs-|xapp-|ya29.", _WORD, 20),
    _key("AIza", _WORD, 35),
    _Shape("AKIA|ASIA", f"[A-Z0-9]{{16}}(?!{_ALNUM})", "[A-Z0-9]{0,16}+"),
    _Shape("SG.", rf"{_WORD}{{22}}\.{_WORD}{{43}}", "[A-Za-z0-9_.-]{0,66}+"),
    _Shape("eyJ", rf"{_SEGMENT}\.eyJ{_SEGMENT}\.{_SEGMENT}", "[A-Za-z0-9_.-]{0,12300}+"),
    _Shape(
        "Bearer ",
        f"(?P<bearer>(?=[A-Za-z_.~+/=-]{{0,64}}+[0-9]){_BEARER}{{20,4096}}+)",
        _BEARER + "{0,4096}+",
    ),
)
_URL_PASSWORD = (
    rf"://[^\s/@:\"'<>\\]{{0,128}}+:(?![$*{{\[])(?P<password>{_USERINFO}{{3,256}}+)@",
    f"://{_USERINFO}{{0,385}}+",
)
_PEM_LINES = r"(?:[A-Za-z0-9+/=\s\\:,]|-(?!-)){0,12000}+"
_PRIVATE_KEY = (
    f"-----BEGIN [A-Z ]{{0,20}}PRIVATE KEY(?: BLOCK)?-----{_PEM_LINES}"
    "(?:-----END [A-Z ]{1,40}-----)?",
    f"-----BEGIN [A-Z ]{{0,40}}+(?:-{{1,4}}|(?:(?<=KEY)|(?<=BLOCK))-----{_PEM_LINES}"
    "(?:-{1,5}|-----[A-Z ]{1,44}+-{0,4})?)?",
)


def spans(text: str, start: int = 0) -> list[tuple[int, int]]:
    """Where the credentials are. Of a URL or a header, only the secret part counts."""
    return [found.span(found.lastgroup or 0) for found in _whole().finditer(text, start)]


def undecided_from(text: str, start: int) -> int:
    """Where the tail of `text` starts that more text could still make, or add to, a credential."""
    found = _unfinished().search(text, start)
    return found.start() if found else len(text)


def _at_word_start(prefix: str) -> str:
    # The literal comes first, which lets the engine skip ahead to its first character. A run of
    # word characters is tried only at its start, which keeps the search linear.
    first, rest = re.escape(prefix[0]), re.escape(prefix[1:])
    return rf"{first}(?:(?<!{_WORD}.)|(?<=\\[nrt].)|(?<=%[0-9A-F]{{2}}.)){rest}"


def _prefixed() -> list[tuple[str, _Shape]]:
    return [(prefix, shape) for shape in _SHAPES for prefix in shape.prefixes.split("|")]


@cache
def _whole() -> re.Pattern[str]:
    keys = [_at_word_start(prefix) + shape.body for prefix, shape in _prefixed()]
    return re.compile("|".join([*keys, _URL_PASSWORD[0], _PRIVATE_KEY[0]]))


@cache
def _unfinished() -> re.Pattern[str]:
    begun = [_at_word_start(prefix) + shape.begun for prefix, shape in _prefixed()]
    cut = {_at_word_start(p[:n]) for p, _ in _prefixed() for n in range(1, len(p))}
    cut |= {re.escape(p[:n]) for p in ("://", "-----BEGIN ") for n in range(1, len(p))}
    return re.compile(
        f"(?:{'|'.join([*begun, *sorted(cut), _URL_PASSWORD[1], _PRIVATE_KEY[1]])})\\Z"
    )
