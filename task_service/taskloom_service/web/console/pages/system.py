"""Backlog, workers and models."""

from fastapi import Response

from taskloom_planner import model_checks
from taskloom_service.auth.callers import OPERATOR_SCOPE
from taskloom_service.reads import figures
from taskloom_service.reads.workers import live_workers
from taskloom_service.web.console.links import link
from taskloom_service.web.console.page_context import CurrentPage, go
from taskloom_service.web.console.routing import pages

router = pages()


@router.get("/system")
async def show_system(page: CurrentPage) -> Response:
    reads = page.reads
    idle = {name: figures.Queue() for name in page.service.catalog.queues}
    workers = await live_workers(reads.db)
    return await page.render(
        "system",
        queues=idle | await figures.queues(reads),
        served={queue for worker in workers if worker.slots for queue in worker.queues},
        workers=workers if page.caller.is_operator else None,
        running=await figures.running_by_worker(reads),
        unread=await figures.unread_queues(reads, page.service.settings.lease_s / 3),
        redis_is_down=page.service.settings.redis_url and not page.service.pubsub.connected,
        scope=OPERATOR_SCOPE,
    )


@router.get("/models")
async def show_models(page: CurrentPage) -> Response:
    page.caller.require_operator()
    return await page.render("models", models=page.service.catalog.models, checked=False)


@router.post("/models")
async def check_models(page: CurrentPage) -> Response:
    """Only on request, since each check is a paid call."""
    page.caller.require_operator()
    async with page.service.store.db.transaction() as tx:
        if not await page.commands.action("models.check").store(tx):
            return go(page.request, link("models"), "That check has been run. Start another.")
    checks = await model_checks.check_models(page.service.catalog)
    return await page.render("models", models=checks, checked=True)
