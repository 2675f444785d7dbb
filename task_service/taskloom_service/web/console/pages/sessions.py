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
async def list_sessions(page: CurrentPage, paging: Paging) -> Response:
    return await page.render("sessions", found=await page.reads.sessions(paging))


# The id is no part of the path, because it may be anything, such as `a/../b`.
@router.get("/session")
async def show_session(page: CurrentPage, id: Key) -> Response:
    reads = page.reads
    session = await reads.session(id)
    artifacts = await reads.session_artifacts(id, _MAX_SHOWN)
    held = await reads.patches(PageRequest(_MAX_SHOWN), session_id=id, status="pending")
    return await page.render(
        "session", session=session, artifacts=artifacts, held=held.items, most=_MAX_SHOWN
    )
