"""What the routers under `/v1` have in common."""

from collections import Counter
from collections.abc import Callable, Coroutine, Iterator
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.values import clip
from taskloom_service.web import problems
from taskloom_service.web.permissions import permission_for

_REPEATABLE = "label"


class _Route(APIRoute):
    def check(self, request: Request) -> None:
        request.scope["caller"].require(permission_for(self))

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def checked(request: Request) -> Response:
            self.check(request)
            return await handle(request)

        return checked


class _StrictRoute(_Route):
    @cached_property
    def _known(self) -> list[str]:
        return sorted(_parameters(self.dependant))

    def check(self, request: Request) -> None:
        super().check(request)
        for name, count in Counter(name for name, _ in request.query_params.multi_items()).items():
            if name not in (known := self._known):
                near = "".join(f"Did you mean `{n}`? " for n in get_close_matches(name, known, 1))
                raise InvalidRequest(
                    f"There is no parameter {clip(name, 80)!r}. {near}This route takes: "
                    f"{', '.join(known) or 'none'}."
                )
            if count > 1 and name != _REPEATABLE:
                raise InvalidRequest(f"`{name}` is given {count} times. Give it once.")


def _parameters(dependant: Dependant) -> Iterator[str]:
    for parameter in dependant.query_params:
        if fields := getattr(parameter.field_info.annotation, "model_fields", None):
            yield from (field.alias or name for name, field in fields.items())
        else:
            yield parameter.alias
    for each in dependant.dependencies:
        yield from _parameters(each)


def v1_router(tag: str, prefix: str = "", *, strict: bool = True) -> APIRouter:
    """A strict route refuses an unknown parameter, since an ignored filter gives a wrong result.

    The first release's routes ignore one, and programs may rely on that.
    """
    return APIRouter(
        prefix=f"/v1{prefix}",
        tags=[tag],
        responses=problems.RESPONSES,
        route_class=_StrictRoute if strict else _Route,
    )
