"""Backlog, workers, spend and models."""

import asyncio

from fastapi import Response

from planner.models.client import ModelClient
from planner.models.diagnosis import diagnose
from task_service import fleet
from task_service.console import figures
from task_service.console.routing import pages
from task_service.console.visit import OPERATOR_SCOPE, Visiting

router = pages()


@router.get("/system")
async def show_system(visit: Visiting) -> Response:
    reads = visit.reads
    idle = {name: figures.Queue() for name in visit.service.catalog.queues}
    workers = await fleet.alive(reads.db)
    return await visit.page(
        "system",
        queues=idle | await figures.queues(reads),
        served={queue for worker in workers if worker.slots for queue in worker.queues},
        workers=workers if visit.is_operator else None,
        running=await figures.running_by_worker(reads),
        spend=await figures.spend(reads),
        scope=OPERATOR_SCOPE,
    )


@router.get("/models")
async def show_models(visit: Visiting) -> Response:
    visit.require_operator()
    return await visit.page("models", models=visit.service.catalog.models, faults=None)


@router.post("/models")
async def check_models(visit: Visiting) -> Response:
    """Only on request, since each check is a paid call."""
    visit.require_operator()
    models, client = visit.service.catalog.models, ModelClient()
    try:
        faults = await asyncio.gather(*(diagnose(client, model.llm) for model in models))
    finally:
        await client.aclose()
    return await visit.page("models", models=models, faults=faults)
