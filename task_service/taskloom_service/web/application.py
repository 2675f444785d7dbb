"""Putting the API together."""

from importlib.metadata import version
from weakref import WeakValueDictionary

from fastapi import FastAPI

from taskloom_service.service import Service
from taskloom_service.web import console, problems
from taskloom_service.web.api import (
    access,
    approvals,
    artifacts,
    chat,
    erasure,
    health,
    memories,
    metrics,
    schedules,
    sessions,
    signals,
    spending,
    task_lists,
    tasks,
    webhooks,
)
from taskloom_service.web.middleware import ChatCors, RequestChecks, describe_security

_ROUTERS = (
    task_lists.router,  # Before `tasks`, where `bulk` would be a task's id.
    tasks.router,
    sessions.router,
    approvals.router,
    signals.router,
    artifacts.router,
    memories.router,
    schedules.router,
    webhooks.router,
    access.router,
    spending.router,
    erasure.router,
    chat.router,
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
    api.state.chat_locks = WeakValueDictionary()
    # `include_router` would build every route again, for a tenth of a second in each test.
    for router in _ROUTERS:
        api.router.routes += router.routes
    metrics.install(api, service)
    console.install(api, service)
    problems.install(api)
    describe_security(api)
    api.add_middleware(RequestChecks, service=service)
    if service.settings.cors_origins:
        api.add_middleware(ChatCors, origins=service.settings.cors_origins)
    return api
