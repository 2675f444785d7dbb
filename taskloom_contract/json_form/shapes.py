"""What the readers of other libraries' values have in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from taskloom_contract.json_form.limits import Allowance

Reader: TypeAlias = Callable[[Any, Allowance], object]
"""Gives a simpler value that holds the same data. Its parts may still need reading."""
Readers: TypeAlias = Mapping[tuple[str, str], Reader]
"""By the top-level package and the name of a class."""


def as_text(value: object, _: Allowance) -> str:
    return str(value)


@dataclass(frozen=True)
class Table:
    """A list of objects; or `columns` and `rows`, where two columns have one name."""

    columns: Sequence[object]
    rows: Iterable[Iterable[object]]


@dataclass(frozen=True)
class Labelled:
    """An object; or `labels` and `values`, where two values have one label."""

    labels: Sequence[object]
    values: Iterable[object]


@dataclass(frozen=True)
class Entity:
    """An object of an ORM."""

    columns: Mapping[str, object]
    related: Mapping[str, object]
    """The related objects that are in memory."""
    not_loaded: Sequence[str]
