"""Sessions, with their turns, results and artifacts."""

from fastapi import Response

from taskloom_contract.values import Key
from taskloom_service.reads.paging import PageRequest
from taskloom_service.web.console.page_context import CurrentPage
from taskloom_service.web.console.routing import pages
from taskloom_service.web.parameters import Paging

_MAX_SHOWN = 100

router = pages()


@router.get("/sessions")
async def list_sessions(visit: CurrentPage, paging: Paging) -> Response:
    return await visit.page("sessions", found=await visit.reads.sessions(paging))


# The id is no part of the path, because it may be anything, such as `a/../b`.
@router.get("/session")
async def show_session(visit: CurrentPage, id: Key) -> Response:
    reads = visit.reads
    session = await reads.session(id)
    artifacts = await reads.db.fetch(
        "SELECT id, name, type, size FROM artifacts WHERE session_id = $1 AND tenant_id = $2 "
        f"ORDER BY created_at DESC LIMIT {_MAX_SHOWN}",
        id,
        reads.tenant_id,
    )
    held = await reads.patches(PageRequest(_MAX_SHOWN), session_id=id, status="pending")
    return await visit.page(
        "session", session=session, artifacts=artifacts, held=held.items, most=_MAX_SHOWN
    )
