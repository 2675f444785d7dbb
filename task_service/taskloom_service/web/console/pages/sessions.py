"""Sessions, with their turns, results and artifacts."""

from fastapi import Response

from taskloom_contract.values import Frozen, Key
from taskloom_service.chat.messages import by_question
from taskloom_service.erasure import erasing
from taskloom_service.reads.paging import PageRequest
from taskloom_service.web.console.forms import Posted, build
from taskloom_service.web.console.links import link
from taskloom_service.web.console.page_context import CurrentPage, go
from taskloom_service.web.console.routing import pages
from taskloom_service.web.parameters import Paging

_MAX_SHOWN = 100

router = pages()


class _Named(Frozen):
    id: Key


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
    follow_ups = {
        turn.id for line in by_question(session.turns) if line[0].follows_up for turn in line
    }
    return await page.render(
        "session",
        session=session,
        follow_ups=follow_ups,
        artifacts=artifacts,
        held=held.items,
        most=_MAX_SHOWN,
    )


@router.post("/erasures")
async def erase(page: CurrentPage, form: Posted) -> Response:
    erasure = await erasing.erase(
        page.commands, "session_id", build(_Named, id=form.fields.get("id")).id
    )
    said = "It is erased." if erasure.done else "It is being erased. Workers do the rest."
    return go(page.request, link("sessions"), said)
