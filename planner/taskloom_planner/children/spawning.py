"""Turning a call of `tasks.spawn`, or of a background tool, into what the host is asked for."""

from asyncio import Lock
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from taskloom_contract.restrictions import MergeStrategy
from taskloom_planner.agent_settings import AgentSettings
from taskloom_planner.children.tools import SpawnArguments
from taskloom_planner.journal.halts import Halt, Halted
from taskloom_planner.journal.task_calls import Spawn
from taskloom_planner.tools.result import CallFailed
from taskloom_planner.tools.signature import BadArguments


def spawn_of(asked: SpawnArguments, spawner: AgentSettings) -> Spawn:
    """The spawn with the agent's defaults. Its tool call, if it has one, is not yet approved."""
    strategy = _merge_strategy(asked.merge_strategy, spawner)
    if strategy == "replace" and not asked.merge_key:
        raise BadArguments("`replace` needs the `merge_key` of the result that it replaces")
    fields = asked.__dict__ | {"agent": _agent(asked, spawner), "merge_strategy": strategy}
    return Spawn.model_validate(fields | {"args": (asked.args or {}) if asked.tool else None})


def _merge_strategy(asked: MergeStrategy | None, spawner: AgentSettings) -> MergeStrategy:
    default = spawner.background_tasks.merge_strategy if spawner.background_tasks else "append"
    return default if default == "human_gated" else asked or default


def _agent(asked: SpawnArguments, spawner: AgentSettings) -> str:
    if asked.tool:
        if asked.agent not in (None, spawner.name):
            raise BadArguments("a `tool` job runs one of your own tools; leave out `agent`")
        return spawner.name
    allowed = spawner.spawnable
    name = asked.agent or (allowed[0] if len(allowed) == 1 else spawner.name)
    if name not in allowed:
        remedy = f"Set `agent` to one of: {', '.join(allowed)}." if allowed else "Give a `tool`."
        raise CallFailed("unknown_agent", f"You cannot start the agent {name!r}. {remedy}")
    return name


class CallOrder:
    """Brings the calls of one reply to the host in their order.

    A `tasks.wait` must find the child of the `tasks.spawn` before it, however long that takes to
    approve. So if a call halts for an approval, those behind it ask theirs, and then halt too.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._halt: Halt | None = None

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Prepare a call in here, and go to the host straight after."""
        async with self._lock:
            try:
                yield
            except Halted as halted:
                self._halt = self._halt or halted.halt
                raise
            if self._halt:
                raise Halted(self._halt)
