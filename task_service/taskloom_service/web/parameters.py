"""What routes take from a request."""

from typing import Annotated

from fastapi import Depends, Query, Request, Response
from pydantic import BaseModel

from taskloom_contract.values import Frozen
from taskloom_service.commands.decisions import Decisions
from taskloom_service.commands.tasks import Commands
from taskloom_service.reads.paging import DEFAULT_LIMIT, MAX_LIMIT, PageRequest
from taskloom_service.reads.queries import Reads

_Limit = Annotated[int, Query(ge=1, le=MAX_LIMIT)]
_Cursor = Annotated[str | None, Query(max_length=2000)]


def commands_of(request: Request) -> Commands:
    return Commands(request.app.state.service, request.scope["caller"])


async def _commands(request: Request) -> Commands:
    return commands_of(request)


async def _decisions(request: Request) -> Decisions:
    return Decisions(request.app.state.service, request.scope["caller"])


async def _reads(request: Request) -> Reads:
    return commands_of(request).reads


class Paged(Frozen):
    """FastAPI takes a route's parameters from one model, so a filter inherits from this."""

    limit: _Limit = DEFAULT_LIMIT
    cursor: _Cursor = None

    @property
    def paging(self) -> PageRequest:
        return PageRequest(self.limit, self.cursor)


async def _paging(limit: _Limit = DEFAULT_LIMIT, cursor: _Cursor = None) -> PageRequest:
    return PageRequest(limit, cursor)


Commanding = Annotated[Commands, Depends(_commands)]
Deciding = Annotated[Decisions, Depends(_decisions)]
Reading = Annotated[Reads, Depends(_reads)]
Paging = Annotated[PageRequest, Depends(_paging)]


def respond(resource: BaseModel, status: int = 200) -> Response:
    """For the busiest routes: this skips FastAPI's second validation of the resource."""
    return Response(resource.model_dump_json(), status, media_type="application/json")
