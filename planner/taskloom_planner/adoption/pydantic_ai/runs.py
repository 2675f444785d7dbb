"""Every run of an agent inside a task gets `Durability`, whoever starts it.

Pydantic AI has no hook for all agents, and a tool may reach one in any way, or build it. So the
public `Agent.iter`, which every run goes through, is wrapped. Outside a task it does as before.
"""

from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from functools import cache, wraps
from typing import Any

from pydantic_ai import Agent
from pydantic_ai.agent import AbstractAgent

from taskloom_planner.adoption.deps import data_of
from taskloom_planner.adoption.pydantic_ai import messages
from taskloom_planner.adoption.pydantic_ai.durability import Durability
from taskloom_planner.adoption.runs import Run, current_run


@cache
def install() -> None:
    plain = Agent.iter

    @wraps(plain)
    def iterate(agent: Agent[Any, Any], *args: Any, **options: Any) -> Any:
        run, made = current_run(), plain(agent, *args, **options)
        return made if run is None else _within(run, agent, made, args, options)

    Agent.iter = iterate  # type: ignore[method-assign, assignment]


def durable(agent: AbstractAgent[Any, Any]) -> AbstractContextManager[None]:
    """`override` holds in this context alone, so the same agent runs as before elsewhere."""
    own = agent.root_capability.capabilities
    if any(isinstance(each, Durability) for each in own):
        return nullcontext()
    return agent.override(capabilities=[*own, Durability(name=agent.name or "agent")])


@asynccontextmanager
async def _within(
    run: Run, agent: Agent[Any, Any], made: Any, args: tuple[Any, ...], options: dict[str, Any]
) -> AsyncIterator[Any]:
    if (options.get("run_id") or "").startswith(run.attempt.host.job.task_id):
        entered: Any = nullcontext()
    else:
        deps, history = options.get("deps"), options.get("message_history") or ()
        given = (
            args or options.get("user_prompt"),
            [message.content for each in history for message in messages.ours(each)],
            "" if deps is run.attempt.deps else data_of(deps),
        )
        entered = (await run.nested(agent.name or "agent", str(given))).entered()
    async with entered:
        with durable(agent):
            async with made as running:
                yield running
