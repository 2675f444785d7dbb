"""Putting the API together."""

from importlib.metadata import version

from fastapi import FastAPI

from task_service import console
from task_service.api import (
    approvals,
    health,
    memories,
    metrics,
    problems,
    schedules,
    sessions,
    tasks,
    webhooks,
)
from task_service.api.gate import Gate, describe_security
from task_service.service import Service

_ROUTERS = (
    tasks.router,
    sessions.router,
    approvals.router,
    memories.router,
    schedules.router,
    webhooks.router,
)


def create_api(service: Service) -> FastAPI:
    # The stock documentation pages load scripts from other sites.
    api = FastAPI(
        title="Taskloom",
        version=version("taskloom"),
        docs_url=None,
        redoc_url=None,
        # FastAPI's own would export query strings and rejected input, and a span for every probe.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    api.state.service = service
    for router in _ROUTERS:
        api.include_router(router, prefix="/v1", responses=problems.RESPONSES)
    api.include_router(health.router)
    metrics.install(api, service)
    console.install(api, service)
    problems.install(api)
    describe_security(api)
    api.add_middleware(Gate, service=service)
    return api
