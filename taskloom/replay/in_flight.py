"""Whether the local code can go on with a task that is in flight. Nothing new is run."""

import asyncio
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import cast

from taskloom.replay.apps import tool_names, without_sources
from taskloom.replay.hosts import instead_of_vector_memory
from taskloom.replay.recorded import Original
from taskloom.replay.workflows import NoResources
from taskloom_contract.errors import InvalidRequest
from taskloom_contract.recordings import RecordedTask
from taskloom_contract.values import JsonObject
from taskloom_planner.adoption.definition import Adopted
from taskloom_planner.agent import Agent
from taskloom_planner.catalog import Catalog
from taskloom_planner.journal.calls import recorded_steps
from taskloom_planner.journal.entries import Entries, Entry, Header, records_of
from taskloom_planner.journal.halts import Failed, Halted, Interrupted
from taskloom_planner.journal.host import Allowance, Host, Job, Question
from taskloom_planner.journal.keys import TOOL_JOB
from taskloom_planner.journal.records import (
    MemoryRecalled,
    ModelFilled,
    Record,
    StoredCall,
    ToolFinished,
    ToolIntended,
)
from taskloom_planner.journal.replay import Journal
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.run import Answered, run
from taskloom_planner.tool_calls.arguments import decode
from taskloom_planner.tool_calls.available_tools import AvailableTools
from taskloom_planner.tool_calls.state import CallRequest
from taskloom_planner.tools.definition import Tool
from taskloom_planner.tools.signature import BadArguments
from taskloom_planner.turns.requests.reading import read_turns
from taskloom_planner.workflows.definition import Workflow

TIMEOUT_S = 120


async def faults_of(
    catalog: Catalog, recorded: RecordedTask, on_unchecked: Callable[[int], object] | None = None
) -> list[str]:
    """Why the task would fail, be stranded, or lose a call that its model has already made.

    `on_unchecked` is told how many of a workflow's results lie beyond a call that is new.
    """
    task, original = recorded.task, Original(recorded)
    try:
        agent = catalog.agent(task.agent)
    except InvalidRequest as error:
        return [error.message]
    host = _StoppedHost(original)
    faults: list[str] = []
    if isinstance(agent, Agent) and not recorded.is_workflow:
        faults += dict.fromkeys(_of_open_calls(catalog, agent, original, host.job))
    if task.queue not in catalog.queues:
        faults.append(f"The app has no queue {task.queue!r}, so by default no worker serves it.")
    journals: list[Journal] = []
    if not task.tool and (
        failure := await _of_replay(catalog, agent, recorded, host, journals.append)
    ):
        faults.append(failure)
    elif isinstance(agent, Adopted) and journals and (skipped := journals[0].skipped()):
        faults.append(f"Its agent no longer makes the recorded call {skipped}. Keep that tool.")
    elif on_unchecked and recorded.is_workflow and (count := _unchecked(journals[0], host.entries)):
        on_unchecked(count)
    return faults


def _unchecked(journal: Journal, entries: Entries) -> int:
    """How many recorded results the replay has not reached.

    It is 0 once the last step is reached: those that were passed over belong to removed calls.
    """
    unmet, steps = journal.unmet(), recorded_steps(entries)
    if steps and all(step.key != steps[-1].key for step in unmet):
        return 0
    return sum(step.record is not None for step in unmet)


async def _of_replay(
    catalog: Catalog,
    agent: Agent | Workflow,
    recorded: RecordedTask,
    host: "_StoppedHost",
    watch: Callable[[Journal], object],
) -> str | None:
    # Rules may call a model, and a release may add or remove them under tasks in flight.
    unguarded = agent.guardrails.model_copy(update={"rules": ()})
    quiet = without_sources(agent, tool_names([recorded])) if isinstance(agent, Agent) else agent
    agents = catalog.agents | {agent.name: quiet.model_copy(update={"guardrails": unguarded})}
    try:
        async with asyncio.timeout(TIMEOUT_S):
            local = Catalog(agents.values(), catalog.tenants)
            outcome = await run(cast(Host, host), local, ModelClient(), watch)
    except TimeoutError:
        return f"Its planner did not get through its recorded steps in {TIMEOUT_S} s."
    halts = () if isinstance(outcome, Answered) else outcome
    return next((f"{h.code}: {h.message}" for h in halts if isinstance(h, Failed)), None)


def _of_open_calls(catalog: Catalog, agent: Agent, original: Original, job: Job) -> Iterator[str]:
    tools = AvailableTools(
        job,
        agent,
        from_sources=(),
        tenant_policy=catalog.tenant(job.tenant_id).tool_policy,
        spawnable=catalog.roster(agent),
    )
    # An adopted agent's framework has tools of its own, such as those that hand off.
    has_sources = agent.has_more_tools or isinstance(agent, Adopted)
    for name, args in _open_calls(original):
        tool = tools.find(name)
        if tool is None and (agent.tool(name) or not has_sources):
            yield f"It is about to call {name!r}, which its agent no longer has, or may not use."
        elif name == "tasks.spawn" and args and args.get("agent") not in (None, *agent.spawnable):
            yield f"It is about to spawn {args['agent']!r}, which its agent no longer may."
        elif isinstance(tool, Tool) and args is not None:
            try:
                tool.check_args(args)
            except InvalidRequest as error:
                yield f"It is about to call {name!r}. {error.message}"


def _open_calls(original: Original) -> Iterator[tuple[str, JsonObject | None]]:
    """The calls that have not finished, with their arguments where those are settled."""
    task, entries = original.task, original.entries
    if task.tool and TOOL_JOB not in entries:
        yield task.tool, task.args or {}
    for approval in original.recorded.approvals:
        if approval.tool:  # A guardrail's approval may show a result in place of arguments.
            yield approval.tool, None if approval.reason == "guardrail" else approval.args
    repaired = set()
    for _, header, record in entries.values():
        if isinstance(record, ToolIntended) and header.key.step not in entries:
            yield record.tool, record.args
        elif isinstance(record, ModelFilled):
            repaired.add(header.identity)
    for identity, call in _unanswered(entries):
        with suppress(BadArguments):
            args = decode(call.arguments)
            yield call.name, None if identity in repaired else args
            if call.name == "tasks.spawn" and isinstance(tool := args.get("tool"), str):
                yield tool, None


def _unanswered(entries: Entries) -> Iterator[tuple[str, StoredCall]]:
    """The last turn's calls that have no result, less those of tools that it was not offered."""
    for turn in list(read_turns(entries))[-1:]:
        since = (entry for entry in entries.values() if entry.seq > entries[turn.key].seq)
        done = {entry.header.identity for entry in since if isinstance(entry.record, ToolFinished)}
        for call in turn.record.tool_calls:
            identity = CallRequest(call.name, call.arguments, "model").identity
            if identity not in done and (call.name in turn.tools or not turn.is_exact):
                yield identity, call


class _AbsentFiles:
    def __init__(self, entries: Entries) -> None:
        self._images = {
            each for call in records_of(ToolFinished, entries) for each in call.image_ids
        }

    async def download(self, artifact_id: str) -> bytes:
        """Code that reads a file cannot be followed any further."""
        if artifact_id not in self._images:
            raise Halted(Interrupted("pause"))
        return b""


class _StoppedHost:
    """The host of a task that has been asked to pause, so that it starts no step.

    It has only what a planner uses between steps.
    """

    def __init__(self, original: Original) -> None:
        recorded, task = original.recorded, original.task
        self.entries = dict(original.entries)
        for key, record in instead_of_vector_memory(task.id, self.entries).items():
            self.entries.setdefault(key, Entry(0, Header(key), record))
        self.llm_context = task.llm_context
        self.tool_context: JsonObject = {}
        self.resources = NoResources()
        self.earlier_run = None
        self.artifacts = _AbsentFiles(self.entries)
        turns, unlimited = task.budget.max_iters, math.inf
        self.allowance = Allowance(
            "pause", False, False, turns, turns, unlimited, unlimited, unlimited
        )
        self.job = Job(
            task_id=task.id,
            tenant_id=recorded.tenant_id,
            session_id=task.session_id,
            user_id=task.user_id,
            agent=task.agent,
            query=task.query,
            tool=task.tool,
            args=task.args,
            confirmed=recorded.confirmed,
            visibility=tuple(recorded.visibility),
            scopes=None if recorded.scopes is None else frozenset(recorded.scopes),
            planner=recorded.planner,
            model=recorded.model,
            tier=None,
            may_spawn=recorded.may_spawn,
            remembers=any(isinstance(e.record, MemoryRecalled) for e in self.entries.values()),
            remembers_until=None,
            explicit_session=True,
            briefing=recorded.briefing,
            retries=0 if recorded.is_workflow else recorded.retries,
            background=task.background,
            input=task.input,
            files=tuple(task.files),
            is_workflow=recorded.is_workflow,
        )

    async def confirm(self) -> None:
        pass

    async def commit(self, header: Header, record: Record) -> Entry:
        seq = max(entry.seq for entry in self.entries.values()) + 1
        return self.entries.setdefault(header.key, Entry(seq, header, record))

    async def ask(self, header: Header, question: Question) -> None:
        pass

    async def give_back(self, taken: Entry) -> None:
        pass

    def note(self, record: Record) -> None:
        pass
