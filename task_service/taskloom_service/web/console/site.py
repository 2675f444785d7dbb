"""Putting the console together."""

from fastapi import FastAPI

from taskloom_service.service import Service
from taskloom_service.web.console import steps
from taskloom_service.web.console.access import Passes
from taskloom_service.web.console.page_context import Console
from taskloom_service.web.console.pages import (
    actions,
    audit,
    automation,
    bulk,
    fork,
    inbox,
    sessions,
    sign_in,
    system,
    task,
    tasks,
    usage,
)
from taskloom_service.web.console.rendering import environment

# `sign_in` is last, because it answers for every path that is left.
_PAGES = (
    tasks, task, actions, fork, bulk, inbox, sessions, automation, usage, audit, system, sign_in,
)  # fmt: skip


def install(api: FastAPI, service: Service) -> None:
    templates = environment()
    for shown in (steps.arguments, steps.steering_in, steps.summary_of):
        templates.filters[shown.__name__] = shown
    api.state.console = Console(service, Passes(service), templates)
    for page in _PAGES:
        api.router.routes += page.router.routes
