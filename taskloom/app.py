"""An app: the agents that workers run and the API accepts jobs for."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from planner.agent import Agent
from planner.catalog import Catalog, Tenant
from taskloom_contract.errors import ConfigError

if TYPE_CHECKING:
    from task_service.events import TaskEvent
    from workers.tool_context import ToolContextProvider


class App:
    """What `TASKLOOM_APP` names.

    `tool_context` builds, on the worker, what a task's tools get as `ctx.tool_context`.
    `on_event` is called with each event that this process commits. Both may be async.
    `tenants` holds limits by tenant, with `*` for all that are not named.
    """

    def __init__(
        self,
        agents: Iterable[Agent],
        *,
        tool_context: "ToolContextProvider | None" = None,
        on_event: "Callable[[TaskEvent], object] | None" = None,
        tenants: Mapping[str, Tenant] | None = None,
    ) -> None:
        for name, given in (("tool_context", tool_context), ("on_event", on_event)):
            if given is not None and not callable(given):
                raise ConfigError(f"`{name}` of an App is a function. Pass one, or leave it out.")
        self.catalog = Catalog(agents, tenants)
        self.tool_context = tool_context
        self.on_event = on_event

    @property
    def agents(self) -> list[Agent]:
        return list(self.catalog.agents.values())
