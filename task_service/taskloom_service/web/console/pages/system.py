"""Backlog, workers, spend and models."""

from fastapi import Response

from taskloom_planner import model_checks
from taskloom_service.reads import figures
from taskloom_service.reads.workers import live_workers
from taskloom_service.web.console.page_context import OPERATOR_SCOPE, CurrentPage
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
        workers=workers if page.is_operator else None,
        running=await figures.running_by_worker(reads),
        spend=await figures.spend(reads),
        scope=OPERATOR_SCOPE,
    )


@router.get("/models")
async def show_models(page: CurrentPage) -> Response:
    page.require_operator()
    return await page.render("models", models=page.service.catalog.models, checked=False)


@router.post("/models")
async def check_models(page: CurrentPage) -> Response:
    """Only on request, since each check is a paid call."""
    page.require_operator()
    checks = await model_checks.check_models(page.service.catalog)
    return await page.render("models", models=checks, checked=True)
