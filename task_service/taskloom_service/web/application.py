"""Putting the API together."""

from importlib.metadata import version

from fastapi import FastAPI

from taskloom_service.service import Service
from taskloom_service.web import console, problems
from taskloom_service.web.api import (
    approvals,
    artifacts,
    health,
    memories,
    metrics,
    schedules,
    sessions,
    signals,
    tasks,
    webhooks,
)
from taskloom_service.web.middleware import RequestChecks, describe_security

_ROUTERS = (
    tasks.router,
    sessions.router,
    approvals.router,
    signals.router,
    artifacts.router,
    memories.router,
    schedules.router,
    webhooks.router,
    health.router,
)


def create_api(service: Service) -> FastAPI:
    # The stock documentation pages load scripts from other sites.
    api = FastAPI(
        title="Taskloom",
        version=version("taskloom"),
        docs_url=None,
        redoc_url=None,
        # FastAPI's own would export query strings and rejected input, and a span for every probe.
        # A release from before its telemetry takes any keyword, and ignores this one.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    api.state.service = service
    # `include_router` would build every route again, for a tenth of a second in each test.
    for router in _ROUTERS:
        api.router.routes += router.routes
    metrics.install(api, service)
    console.install(api, service)
    problems.install(api)
    describe_security(api)
    api.add_middleware(RequestChecks, service=service)
    return api
