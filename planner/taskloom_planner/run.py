"""Running one attempt at one task: the parts that a planner gets are put together here."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import structlog

from taskloom_contract.errors import TaskloomError
from taskloom_contract.values import Json, JsonObject, clean_text, clip, plain
from taskloom_planner.adoption.definition import Adopted
from taskloom_planner.adoption.solving import Solving
from taskloom_planner.agent import Agent
from taskloom_planner.catalog import Catalog
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.inbox import Inbox
from taskloom_planner.interaction import Interaction
from taskloom_planner.journal.halts import Failed, Halt, Halted
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import PlannerRaised
from taskloom_planner.journal.replay import Journal
from taskloom_planner.memory.vector.task import TaskMemory
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.strategies.interface import PlannerResult
from taskloom_planner.strategies.registry import find_planner
from taskloom_planner.tool_calls.available_tools import AvailableTools, list_sources
from taskloom_planner.tool_calls.stages import Stages
from taskloom_planner.tool_calls.toolkit import Toolkit
from taskloom_planner.tools.result import ToolResult
from taskloom_planner.turns.final_answer import FinalAnswer
from taskloom_planner.turns.model import Model
from taskloom_planner.workflows.definition import Workflow
from taskloom_planner.workflows.retries import begin_retry
from taskloom_planner.workflows.running import run_workflow

log = structlog.get_logger()


@dataclass(frozen=True)
class Answered:
    answer: str
    output: Json
    stats: JsonObject
    would_read_again: bool = False
    """If a message has come meanwhile, another attempt would read it."""


async def run(
    host: Host,
    catalog: Catalog,
    client: ModelClient,
    watch: Callable[[Journal], object] | None = None,
) -> Answered | list[Halt]:
    """Take the task as far as it can go now. Raises only `LeaseLost` and cancellation."""
    agent = catalog.agent(host.job.agent)
    if host.job.is_workflow != isinstance(agent, Workflow):
        was = "a workflow" if host.job.is_workflow else "an agent with a model"
        said = f"{agent.name!r} was {was} when this task began. Make it one again, then retry."
        return [Failed("replay_diverged", said)]
    if isinstance(agent, Workflow):
        await begin_retry(host)
    try:
        journal = Journal(host, by_path=isinstance(agent, Adopted))
        guard = Guard(agent.guardrails, host, journal, agent.confirmation.approvers)
    except Halted as halted:
        return [halted.halt]
    if watch:
        watch(journal)
    if isinstance(agent, Workflow):
        who, work = "workflow", _follow(host, catalog, agent, journal, guard)
    elif isinstance(agent, Adopted):
        who, work = "agent", _converse(host, catalog, agent, client, journal, guard)
    else:
        who, work = "planner", _solve(host, catalog, agent, client, journal, guard)
    try:
        outcome = await journal.drive(work)
    except Halted as halted:
        outcome = [halted.halt]
    except TaskloomError as error:
        outcome = [Failed(error.code, error.message)]
    except Exception as error:
        said = f"{type(error).__name__}: {error}"
        trace = guard.redactor.traceback(error)
        log.error("planner.crashed", task_id=host.job.task_id, trace=trace)
        host.note(PlannerRaised(error_class=type(error).__name__, traceback=trace))
        outcome = [Failed("planner_error", f"The {who} raised {said}")]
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


async def _follow(
    host: Host, catalog: Catalog, workflow: Workflow, journal: Journal, guard: Guard
) -> Answered:
    policy = catalog.tenant(host.job.tenant_id).tool_policy
    answer, output = await run_workflow(host, journal, guard, workflow, catalog.agents, policy)
    return Answered(answer, output, {})


async def _converse(
    host: Host,
    catalog: Catalog,
    agent: Adopted,
    client: ModelClient,
    journal: Journal,
    guard: Guard,
) -> Answered:
    tools = await _tools(host, catalog, agent)
    policy = catalog.tenant(host.job.tenant_id).tool_policy
    memory = TaskMemory(agent.vector_memory, host, guard.redactor)
    query = await guard.check_query(host.job.query or "")
    inbox = Inbox(host, journal, guard, await memory.recall(query))
    solving = Solving(host, journal, guard, agent, client, tools, policy)
    answer, output = await solving.solve(query, inbox)
    await journal.expect_replayed()
    await guard.finish()
    await memory.remember(query, answer)
    return Answered(answer, output, {}, journal.would_read_again)


async def _solve(
    host: Host, catalog: Catalog, agent: Agent, client: ModelClient, journal: Journal, guard: Guard
) -> Answered:
    job, redactor = host.job, guard.redactor
    model = Model(host, journal, agent, client, guard)
    tools, stages = await _tools(host, catalog, agent), Stages(host, agent.confirmation, guard)
    toolkit = Toolkit(host, journal, agent, tools, guard, model, stages)
    memory = TaskMemory(agent.vector_memory, host, redactor)
    query = ""
    if job.tool:
        result = _result_of_tool_job(await toolkit.run_job())
    else:
        query = await guard.check_query(job.query or "")
        inbox = Inbox(host, journal, guard, await memory.recall(query))
        with journal.following_tasks(True):
            result = await find_planner(job.planner or agent.planner).solve(
                system_prompt=agent.instructions,
                user_message=query,
                toolkit=toolkit,
                model=model,
                max_turns=host.allowance.max_iters,
                inbox=inbox,
                interaction=Interaction(host, journal, redactor),
            )
    if failure := _failure(result, is_tool_job=bool(job.tool)):
        await journal.halt(failure)
    answer, output = clean_text(result.answer), plain(result.output)
    if not job.tool:
        answer, output = await FinalAnswer(journal, agent, guard, model, query).of(answer, output)
    await journal.expect_replayed()
    await guard.finish()
    stats = redactor.value(plain(result.stats))
    assert isinstance(stats, dict)
    answer = redactor.text(answer)
    await memory.remember(query, answer)
    stats = {"messages": len(result.messages), **stats}
    return Answered(answer, redactor.value(output), stats, journal.would_read_again)


async def _tools(host: Host, catalog: Catalog, agent: Agent) -> AvailableTools:
    return AvailableTools(
        host.job,
        agent,
        from_sources=await list_sources(host, agent),
        tenant_policy=catalog.tenant(host.job.tenant_id).tool_policy,
        spawnable=catalog.roster(agent),
    )


def _result_of_tool_job(result: ToolResult) -> PlannerResult:
    if result.error:
        return PlannerResult(finish_reason="error", error=result.error.message)
    is_text = isinstance(result.data, str) and result.data.strip()
    answer = result.finish or (result.data if is_text else result.to_text())
    return PlannerResult(answer=answer, output=result.data)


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
