"""Sessions, with their turns, results and artifacts."""

from fastapi import Response

from task_service.api.parameters import Paging
from task_service.console.routing import pages
from task_service.console.visit import Visiting
from task_service.paging import Window
from taskloom_contract.values import Key

_MAX_SHOWN = 100

router = pages()


@router.get("/sessions")
async def list_sessions(visit: Visiting, window: Paging) -> Response:
    return await visit.page("sessions", found=await visit.reads.sessions(window))


# The id is no part of the path, because it may be anything, such as `a/../b`.
@router.get("/session")
async def show_session(visit: Visiting, id: Key) -> Response:
    reads = visit.reads
    session = await reads.session(id)
    artifacts = await reads.db.fetch(
        "SELECT id, name, type, size FROM artifacts WHERE session_id = $1 AND tenant_id = $2 "
        f"ORDER BY created_at DESC LIMIT {_MAX_SHOWN}",
        id,
        reads.tenant_id,
    )
    held = await reads.patches(Window(_MAX_SHOWN), session_id=id, status="pending")
    return await visit.page(
        "session", session=session, artifacts=artifacts, held=held.items, most=_MAX_SHOWN
    )
