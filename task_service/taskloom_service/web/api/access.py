"""Routes about callers: who this is, who did what, and tokens for end users."""

from typing import Annotated, get_args

from fastapi import Query

from taskloom_contract.access import AuditEntry, AuditFilter, Identity, NewToken, Permission, Token
from taskloom_contract.resources import Page
from taskloom_service.chat import tokens
from taskloom_service.reads import audit
from taskloom_service.web.api.routing import v1_router
from taskloom_service.web.parameters import Commanding, Paged, Reading
from taskloom_service.web.permissions import needs

router = v1_router("access")


class AuditQuery(Paged, AuditFilter):
    pass


@router.get("/me")
async def get_identity(commands: Commanding) -> Identity:
    caller = commands.caller
    return Identity(
        tenant_id=caller.tenant_id,
        actor=caller.actor or "",
        roles=sorted(caller.roles),
        permissions=[each for each in get_args(Permission) if caller.may(each)],
    )


@router.get("/audit")
async def list_audit(reads: Reading, asked: Annotated[AuditQuery, Query()]) -> Page[AuditEntry]:
    """Each change by a caller, newest first."""
    return await audit.entries(reads, asked, asked.paging)


@router.post("/tokens", status_code=201)
@needs("submit")
async def create_token(commands: Commanding, new: NewToken) -> Token:
    """A bearer for one end user. It works only on `/v1/chat/`."""
    return tokens.issue(commands.service, commands.caller, new)
