"""What Prometheus scrapes. It needs no key, and so says nothing of any tenant."""

from fastapi import FastAPI
from fastapi.responses import PlainTextResponse
from prometheus_client import generate_latest

from taskloom_service.service import Service
from taskloom_service.telemetry.counters import Counters
from taskloom_service.telemetry.exposition import METRICS_CONTENT_TYPE
from taskloom_service.telemetry.gauges import Gauges


def install(api: FastAPI, service: Service) -> None:
    counters = Counters(service.catalog)
    gauges = Gauges(service.store.db, service.pubsub, service.catalog.queues)
    service.observers.append(counters)
    counters.registry.register(gauges)

    @api.get("/metrics", tags=["operations"], response_class=PlainTextResponse)
    async def metrics() -> PlainTextResponse:
        """Gauges of the whole deployment, and this process's counters."""
        await gauges.refresh()
        text = generate_latest(counters.registry)
        return PlainTextResponse(text, media_type=METRICS_CONTENT_TYPE)
