"""Who did what."""

from fastapi import Response

from taskloom_contract.access import AuditFilter
from taskloom_service.reads import audit
from taskloom_service.web.console.forms import build
from taskloom_service.web.console.page_context import CurrentPage
from taskloom_service.web.console.routing import pages
from taskloom_service.web.console.search import Typed
from taskloom_service.web.parameters import Paging

router = pages()


@router.get("/audit")
async def show_audit(
    page: CurrentPage, paging: Paging, actor: Typed = "", action: Typed = "", task_id: Typed = ""
) -> Response:
    typed = {"actor": actor, "action": action, "task_id": task_id}
    wanted = build(AuditFilter, **{name: text.strip() or None for name, text in typed.items()})
    found = await audit.entries(page.reads, wanted, paging)
    return await page.render("audit", typed=typed, found=found)
