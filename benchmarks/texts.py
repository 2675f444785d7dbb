"""The texts of the jobs. Any process can make them, so the model can check what it is sent."""

from functools import cache
from hashlib import sha512
from random import Random
from string import ascii_lowercase
from zlib import crc32

PROMPT_CHARS = 100_000
RESULT_CHARS = 10_000
REMARK_CHARS = 400

LARGE = "large:"
"""A key that begins so has a value of `RESULT_CHARS`."""

_CORPUS_WORDS = 50_000


@cache
def prompt() -> str:
    return passage("prompt", PROMPT_CHARS)


def value_of(key: str) -> str:
    """What the one tool returns."""
    value = f"value-{sha512(key.encode()).hexdigest()}"
    if key.startswith(LARGE):
        return f"{value} {passage(key, RESULT_CHARS - len(value) - 1)}"
    return value


def passage(name: str, chars: int) -> str:
    """The same for the same name. It has no space at either end, which a system might strip."""
    start = crc32(name.encode()) % (len(_corpus()) - chars)
    return f"({_corpus()[start : start + chars - 2]})"


@cache
def _corpus() -> str:
    """Made-up words, which compress about as prose does, with line ends and quotes to escape."""
    random = Random(0)
    words = ["".join(random.choices(ascii_lowercase, k=random.randint(2, 9))) for _ in range(2000)]
    chosen = random.choices(words, [1 / rank for rank in range(1, 2001)], k=_CORPUS_WORDS)
    gaps = random.choices([" ", ", ", ".\n", ' "'], [40, 4, 3, 1], k=_CORPUS_WORDS)
    return "".join(word + gap for word, gap in zip(chosen, gaps, strict=True))
