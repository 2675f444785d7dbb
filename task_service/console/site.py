"""Putting the console together."""

from fastapi import FastAPI

from task_service.console.access import Passes
from task_service.console.pages import (
    actions,
    automation,
    entrance,
    inbox,
    sessions,
    system,
    task,
    tasks,
)
from task_service.console.rendering import environment
from task_service.console.visit import Console
from task_service.service import Service

# `entrance` is last, because it answers for every path that is left.
_PAGES = (tasks, task, actions, inbox, sessions, automation, system, entrance)


def install(api: FastAPI, service: Service) -> None:
    api.state.console = Console(service, Passes(service), environment())
    for page in _PAGES:
        api.include_router(page.router, include_in_schema=False)
