"""Running one attempt at one task: the parts that a planner gets are put together here."""

from dataclasses import dataclass, replace

import structlog

from taskloom_contract.errors import TaskloomError
from taskloom_contract.values import Json, JsonObject, clean_text, clip, plain
from taskloom_planner.catalog import Catalog
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.inbox import Inbox
from taskloom_planner.interaction import Interaction
from taskloom_planner.journal.halts import Failed, Halt
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.replay import Journal
from taskloom_planner.memory.vector.task import TaskMemory
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.strategies.interface import PlannerResult
from taskloom_planner.strategies.registry import find_planner
from taskloom_planner.tool_calls.toolkit import Toolkit
from taskloom_planner.turns.model import Model

log = structlog.get_logger()


@dataclass(frozen=True)
class Answered:
    answer: str
    output: Json
    stats: JsonObject
    would_read_again: bool = False
    """If a message has come meanwhile, another attempt would read it."""


async def run(host: Host, catalog: Catalog, client: ModelClient) -> Answered | list[Halt]:
    """Take the task as far as it can go now. Raises only `LeaseLost` and cancellation."""
    agent = catalog.agent(host.job.agent)
    journal = Journal(host)
    guard = Guard(agent.guardrails, host, journal)

    async def solve() -> Answered:
        model = Model(host, journal, agent, client, guard)
        toolkit = await Toolkit.open(host, journal, catalog, agent, guard, model)
        memory = TaskMemory(agent.vector_memory, host, guard.redactor)
        query = ""
        if host.job.tool:
            result = await toolkit.run_job()
        else:
            query = await guard.check_query(host.job.query or "")
            result = await find_planner(host.job.planner or agent.planner).solve(
                system_prompt=agent.instructions,
                user_message=query,
                toolkit=toolkit,
                model=model,
                max_turns=host.allowance.max_iters,
                inbox=Inbox(host, journal, guard, await memory.recall(query)),
                interaction=Interaction(journal, guard.redactor),
            )
        if failure := _failure(result, is_tool_job=bool(host.job.tool)):
            await journal.halt(failure)
        result = await model.conclude(result)
        await journal.expect_replayed()
        await guard.settle()
        stats = guard.redactor.value(plain(result.stats))
        assert isinstance(stats, dict)
        stats = {"messages": len(result.messages), **stats}
        answer = guard.redactor.text(clean_text(result.answer))
        await memory.remember(query, answer)
        output = guard.redactor.value(plain(result.output))
        return Answered(answer, output, stats, journal.would_read_again)

    try:
        outcome = await journal.drive(solve())
    except TaskloomError as error:
        outcome = [Failed(error.code, error.message)]
    except Exception as error:
        said = f"{type(error).__name__}: {error}"
        log.error("planner.crashed", task_id=host.job.task_id, trace=guard.redactor.trace(error))
        outcome = [Failed("planner_error", f"The planner raised {said}")]
    finally:
        guard.close()
    if isinstance(outcome, Answered):
        return outcome
    return [
        replace(halt, message=clip(guard.redactor.text(clean_text(halt.message)), 4000))
        if isinstance(halt, Failed)
        else halt
        for halt in outcome
    ]


def _failure(result: object, *, is_tool_job: bool) -> Failed | None:
    if not isinstance(result, PlannerResult):
        returned = type(result).__name__
        return Failed("planner_error", f"`solve` returned {returned}. Return a `PlannerResult`.")
    if result.finish_reason != "answer_complete":
        code = "tool_failed" if is_tool_job else result.finish_reason
        message = result.error or result.answer or "The planner found no way to an answer."
        return Failed(code, message, result.finish_reason)
    if not result.answer.strip() and result.output is None:
        return Failed("empty_answer", "The planner ended without an answer.", "no_path")
    return None
