"""An app: the agents and workflows that workers run and the API accepts jobs for."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack, cast

from taskloom_contract.errors import ConfigError, InvalidRequest
from taskloom_contract.many import Many
from taskloom_contract.requests import Tier
from taskloom_contract.restrictions import Budget, ToolPolicy
from taskloom_planner.agent import Agent
from taskloom_planner.catalog import Catalog, Tenant
from taskloom_planner.workflows.definition import Workflow

if TYPE_CHECKING:
    from celery import Celery

    from taskloom.client.outputs import Output, TypedResult
    from taskloom_service.telemetry.events import TaskEvent
    from taskloom_workers.runtime.lifespan import Lifespan
    from taskloom_workers.runtime.tool_context import ToolContextProvider


class RunFields(TypedDict, total=False):
    """The fields of a job that mean something where no other job, and no server, exists."""

    input: object
    files: Many[str | Path]
    """Their paths."""
    tool: str
    args: Mapping[str, object]
    user_id: str
    llm_context: Mapping[str, object]
    tool_context: Mapping[str, object]
    tool_visibility: ToolPolicy
    budget: Budget
    planner: str
    tier: Tier


class App:
    """What `TASKLOOM_APP` names.

    `lifespan` is entered once on each worker, and what it yields is `ctx.resources`.
    `tool_context` builds, on the worker, what a task's tools get as `ctx.tool_context`.
    `on_event` is called with each event that this process commits. Both may be async.
    `tenants` holds limits by tenant, with `*` for all that are not named.
    `celery` is an existing Celery app, which then sends jobs and gets their results.
    `version` names this release of your code. Each task records the one that ran it.
    """

    def __init__(
        self,
        agents: Iterable[Agent | Workflow],
        *,
        tool_context: "ToolContextProvider | None" = None,
        on_event: "Callable[[TaskEvent], object] | None" = None,
        tenants: Mapping[str, Tenant] | None = None,
        celery: "Celery | None" = None,
        lifespan: "Lifespan | None" = None,
        version: str | None = None,
    ) -> None:
        functions = {"tool_context": tool_context, "on_event": on_event, "lifespan": lifespan}
        for name, given in functions.items():
            if given is not None and not callable(given):
                raise ConfigError(f"`{name}` of an App is a function. Pass one, or leave it out.")
        self.catalog = Catalog(agents, tenants, version)
        self.tool_context = tool_context
        self.on_event = on_event
        self.lifespan = lifespan
        self.mounted_on = celery
        if celery is not None:
            from taskloom_workers.mounting.mount import mount

            mount(celery)

    def run(
        self,
        agent: Agent | Workflow | str,
        query: str | None = None,
        *,
        output: "type[Output] | None" = None,
        artifacts: str | Path | None = None,
        **fields: Unpack[RunFields],
    ) -> "TypedResult[Output]":
        """Run one job in this process, with no server, as in a script or a notebook.

        Nothing is kept, unless `artifacts` names a folder for the files that tools store. Raises
        `TaskFailed` if the job fails.
        """
        from taskloom.client.outputs import OutputReader
        from taskloom.in_process.one_job import run_job
        from taskloom.in_process.stack import run_aside
        from taskloom_contract.task_errors import TaskFailed
        from taskloom_service.commands.intake import parse_job

        if isinstance(agent, Agent | Workflow) and self.catalog.agents.get(agent.name) is not agent:
            raise ConfigError(f"The app has another {agent.name!r}, or none. Make the App again.")
        if unknown := sorted(fields.keys() - RunFields.__annotations__.keys()):
            known = ", ".join(RunFields.__annotations__)
            raise InvalidRequest(f"`app.run` takes no {unknown[0]!r}. It takes: {known}.")
        name = agent.name if isinstance(agent, Agent | Workflow) else agent
        paths = fields.pop("files", ())
        files = [paths] if isinstance(paths, str | Path) else [*paths]
        job = parse_job({"agent": name, "query": query, **fields})
        reader = None if output is None else OutputReader(output)
        task = run_aside(partial(run_job, self, job, files, Path(artifacts) if artifacts else None))
        if task.status != "complete" or task.result is None:
            raise TaskFailed(task)
        return cast(
            "TypedResult[Output]", reader.read(task, task.result) if reader else task.result
        )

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
    def agents(self) -> list[Agent | Workflow]:
        return list(self.catalog.agents.values())
