"""What Prometheus scrapes. It needs no key, and so says nothing of any tenant."""

from fastapi import FastAPI
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from task_service.metrics.activity import Activity
from task_service.metrics.census import Census
from task_service.service import Service


def install(api: FastAPI, service: Service) -> None:
    activity, census = Activity(service.catalog), Census(service)
    service.observers.append(activity)
    activity.registry.register(census)

    @api.get("/metrics", tags=["operations"], response_class=PlainTextResponse)
    async def metrics() -> PlainTextResponse:
        """Gauges of the whole deployment, and this process's counters."""
        await census.refresh()
        text = generate_latest(activity.registry)
        return PlainTextResponse(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)
