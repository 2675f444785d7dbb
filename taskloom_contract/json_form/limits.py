"""How much a value may hold, and the error for one that cannot become JSON."""

from collections.abc import AsyncIterable, Iterable, Iterator
from typing import Self, TypeVar

T = TypeVar("T")

MAX_DEPTH = 32
MAX_DIGITS = 4299
"""With a sign, this is the longest integer that Python and pydantic read back."""
MAX_DRAWN_ITEMS = 1_000_000
MAX_DRAWN_CHARS = 50_000_000


class NoJsonForm(ValueError):
    """Its text completes a sentence such as "The result is ..."."""

    def __init__(self, fault: str, remedy: str) -> None:
        super().__init__(fault, remedy)
        self._path: list[str | int] = []

    def under(self, *keys: str | int) -> Self:
        """Note where the value was, while the error travels up from it."""
        self._path[:0] = keys
        return self

    def __str__(self) -> str:
        fault, remedy = self.args
        path = "".join(
            f".{key}" if isinstance(key, str) and key.isidentifier() else f"[{key!r}]"
            for key in self._path
        ).removeprefix(".")
        return f"not storable as JSON: {f'`{path}`' if path else 'it'} {fault}; {remedy}"


def too_deep() -> NoJsonForm:
    return NoJsonForm(f"is nested more than {MAX_DEPTH} levels deep", "flatten it")


def unreadable(value: object, error: Exception) -> NoJsonForm:
    said = f"{type(error).__name__}: {error}".rstrip(". ")
    return NoJsonForm(
        f"is of type {name_of(value)}, and reading it raised {said}",
        "read it into a list or a dict yourself, while its source is open",
    )


def name_of(value: object) -> str:
    return f"`{type(value).__name__}`"


class Allowance:
    """What may still be drawn from one value's iterables, arrays and tables, which may not end."""

    def __init__(self) -> None:
        self.items = MAX_DRAWN_ITEMS
        self._chars = MAX_DRAWN_CHARS

    def take(self, items: int, chars: int = 0) -> None:
        self.items -= items
        self._chars -= chars
        if self.items < 0 or self._chars < 0:
            raise NoJsonForm(
                f"gives more than {MAX_DRAWN_ITEMS:,} items or {MAX_DRAWN_CHARS:,} characters",
                "filter it, or give a page at a time",
            )

    def draw(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            self.take(1, _chars(item))
            yield item

    async def draw_async(self, items: AsyncIterable[T]) -> list[T]:
        drawn = []
        async for item in items:
            self.take(1, _chars(item))
            drawn.append(item)
        return drawn


def _chars(item: object, levels: int = 3) -> int:
    """Roughly. It only has to stop an endless source of large items before memory runs out."""
    if isinstance(item, str | bytes):
        return len(item)
    if levels and isinstance(item, dict | list | tuple):
        parts = item.values() if isinstance(item, dict) else item
        return sum(_chars(part, levels - 1) for part in parts)
    return 1
