"""The filters of the task list, as they are typed."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from pydantic import StringConstraints

from taskloom_contract.listing import TaskFilter
from taskloom_service.web.console.forms import build
from taskloom_service.web.console.links import link

Typed = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f\x7f]*$", max_length=200)]

_NAMES = {*TaskFilter.model_fields, "children"} - {"roots"}
# Whoever asks by one of these wants the task, whether or not it is a child.
_FIND_CHILDREN = {"children", "agent", "q", "root_id", "parent_id", "error_code"}


@dataclass(frozen=True)
class Search:
    typed: dict[str, str]
    """Without the blank fields."""

    @classmethod
    def of(cls, fields: dict[str, str]) -> "Search":
        return cls({name: v.strip() for name, v in fields.items() if name in _NAMES and v.strip()})

    @property
    def filter(self) -> TaskFilter:
        given = {name: value for name, value in self.typed.items() if name != "children"}
        return build(TaskFilter, **given, roots=not self.typed.keys() & _FIND_CHILDREN)

    @property
    def is_narrowed(self) -> bool:
        return bool(self.typed.keys() - {"children"})

    def link(self, *path: str, **changes: object) -> str:
        return link(*path, **{**self.typed, **changes})


async def _search(request: Request) -> Search:
    return Search.of(dict(request.query_params))


Searching = Annotated[Search, Depends(_search)]
