"""An app: the agents that workers run and the API accepts jobs for."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from taskloom_contract.errors import ConfigError
from taskloom_planner.agent import Agent
from taskloom_planner.catalog import Catalog, Tenant

if TYPE_CHECKING:
    from celery import Celery

    from taskloom_service.telemetry.events import TaskEvent
    from taskloom_workers.runtime.lifespan import Lifespan
    from taskloom_workers.runtime.tool_context import ToolContextProvider


class App:
    """What `TASKLOOM_APP` names.

    `lifespan` is entered once on each worker, and what it yields is `ctx.resources`.
    `tool_context` builds, on the worker, what a task's tools get as `ctx.tool_context`.
    `on_event` is called with each event that this process commits. Both may be async.
    `tenants` holds limits by tenant, with `*` for all that are not named.
    `celery` is an existing Celery app, which then sends jobs and gets their results.
    """

    def __init__(
        self,
        agents: Iterable[Agent],
        *,
        tool_context: "ToolContextProvider | None" = None,
        on_event: "Callable[[TaskEvent], object] | None" = None,
        tenants: Mapping[str, Tenant] | None = None,
        celery: "Celery | None" = None,
        lifespan: "Lifespan | None" = None,
    ) -> None:
        functions = {"tool_context": tool_context, "on_event": on_event, "lifespan": lifespan}
        for name, given in functions.items():
            if given is not None and not callable(given):
                raise ConfigError(f"`{name}` of an App is a function. Pass one, or leave it out.")
        self.catalog = Catalog(agents, tenants)
        self.tool_context = tool_context
        self.on_event = on_event
        self.lifespan = lifespan
        self.mounted_on = celery
        if celery is not None:
            from taskloom_workers.mounting.mount import mount

            mount(celery)

    @cached_property
    def celery(self) -> "Celery":
        """The Celery app that was given, or else Taskloom's own, from the settings."""
        if self.mounted_on is not None:
            return self.mounted_on
        from taskloom_service.settings import load_settings
        from taskloom_workers.celery.broker import create_celery
        from taskloom_workers.mounting.mount import mount

        mount(own := create_celery(load_settings()))
        return own

    @property
    def agents(self) -> list[Agent]:
        return list(self.catalog.agents.values())
