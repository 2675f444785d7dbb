"""Hosts that take from a recording whatever would otherwise reach the world, or a person."""

from collections.abc import Sequence
from dataclasses import replace

from taskloom.replay.calls import Call, canonical, take
from taskloom.replay.job import END_OF_RECORDING, NOT_RECORDED, ReplayedJob
from taskloom.replay.recorded import Original
from taskloom.replay.spending import OVER_LIMIT, Spending
from taskloom.replay.workflows import NoResources, RecordedChildren
from taskloom_contract.requests import Steering
from taskloom_contract.resources import Failure, Usage
from taskloom_contract.values import JsonObject
from taskloom_planner.journal import parts, records
from taskloom_planner.journal.entries import Entries, Entry, Header, records_of
from taskloom_planner.journal.halts import Failed, ForTime, Halt, Halted
from taskloom_planner.journal.host import Allowance, Awaited, History, PastTurn, Question
from taskloom_planner.journal.keys import VECTOR_MEMORY, StepKey
from taskloom_planner.journal.task_calls import (
    CancelTask,
    Delegated,
    GetTask,
    Prioritize,
    Spawn,
    WaitFor,
)
from taskloom_planner.run import Answered
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.states import State
from taskloom_service.db.unit import Unit
from taskloom_service.host.limits import Slowdowns
from taskloom_service.host.task_host import TaskHost
from taskloom_service.lifecycle import inbox
from taskloom_service.lifecycle.attempts import Claim
from taskloom_service.service import Service

_NOT_RUN = Failure(
    code=NOT_RECORDED,
    message="This call is not available now, so it did not run. Go on without it.",
)
_ONE_CALL = Usage(tool_calls=1)
_NEVER_ENDED = ForTime(0, "not_recorded")
"""For a call that the recorded task left waiting, as the loser of a race."""


class ReplayHost(TaskHost):
    """What a replay on a model and an offline one share. It is its own `EarlierRun`."""

    def __init__(
        self, job: ReplayedJob, service: Service, claim: Claim, slowdowns: Slowdowns, at: float
    ) -> None:
        super().__init__(service, claim, slowdowns, at)
        self._replayed = job
        self._original = job.original_of(self.job)
        self._recorded: Entries = self._original.entries if self._original else {}
        self._recalled = next(records_of(records.MemoryRecalled, self._recorded), None)
        self.earlier_run = self
        self.job = replace(self.job, remembers=self._recalled is not None, explicit_session=True)

    @property
    def resources(self) -> object:
        is_missing = self._resources is None and self.job.is_workflow
        return NoResources() if is_missing else self._resources

    @resources.setter
    def resources(self, given: object) -> None:
        self._resources = given

    @property
    def memory(self) -> "_RecordedMemory":
        return _RecordedMemory(self._recalled)

    @property
    def is_offline(self) -> bool:
        return self._replayed.options.offline

    async def load(self) -> None:
        await super().load()
        if self.job.is_workflow:
            return
        for key, record in instead_of_vector_memory(self.job.task_id, self._recorded).items():
            if key not in self.entries:
                await self.commit(Header(key), record)

    async def ask(self, header: Header, question: Question) -> None:
        if self.job.is_workflow:
            await self._repeat(header)
            return
        used, mine = self._replayed.used_answers, self.job.task_id
        same_place = self._counterpart(header.key)
        answers = [
            entry
            for key, entry in self._recorded.items()
            if (key.kind, key.parts) == (header.key.kind, header.key.parts)
            if (mine, key) not in used and self._asks_the_same(entry.header, header, question)
        ]
        if not answers:
            raise self._lacks(f"a person's answer ({question.reason})")
        answer = same_place if same_place and same_place in answers else answers[0]
        used.add((mine, answer.header.key))
        await self.commit(header, answer.record)

    async def wait(self, header: Header, awaited: Awaited) -> Entry:
        if awaited.reason == "sleep" and not self._was_begun(header.key):
            return await self.commit(header, records.SleepEnded(name=awaited.name))
        return await self._repeat(header)

    async def give_back(self, taken: Entry) -> None:
        """There is no signal but the recorded one."""

    async def leave(self, outcome: Answered | list[Halt]) -> State:
        if isinstance(outcome, list) and _NEVER_ENDED in outcome:
            others = [halt for halt in outcome if halt != _NEVER_ENDED]
            outcome = others or [self._lacks("the end of a wait").halt]
        return await super().leave(outcome)

    def tool_result(
        self, header: Header, tool: str, args: JsonObject, schema: JsonObject, *, has_effects: bool
    ) -> records.ToolFinished | None:
        options = self._replayed.options
        alike = [
            call
            for call in self._replayed.calls.alike(header.identity, tool, args, schema)
            if not call.record.by_host and self._has_the_same(tool, call.original.task.agent)
        ]
        if self.job.is_workflow:  # Its steps are found by their names, whatever their arguments.
            same = self._counterpart(header.key)
            alike = self._replayed.calls.at(self._original, same.header.key) if same else []
        found = self._take(header, alike, may_repeat=not has_effects)
        may_run = not has_effects and (tool in options.rerun or (options.run_reads and not found))
        if may_run and not (found and _is_denial(found)):
            self._replayed.matches.pop((self.job.task_id, header.key), None)
            return None
        return found or self._not_recorded(tool, args)

    def step_result(self, key: StepKey, name: str) -> records.StepFinished | records.StepRaised:
        """Without branches, by its name, so that a step that is added takes no other's result."""
        found: records.Record | None
        if self._original and self._original.is_branched:
            found = entry.record if (entry := self._counterpart(key)) else None
        else:
            done = sum(each.name == name for each in records_of(records.StepFinished, self.entries))
            alike = [s for s in records_of(records.StepFinished, self._recorded) if s.name == name]
            found = alike[done] if done < len(alike) else None
        if not (
            isinstance(found, records.StepFinished | records.StepRaised) and found.name == name
        ):
            raise self._lacks(f"the step {name!r}, which may have effects")
        return found.changed(usage=None)

    def reply(self, header: Header) -> records.ModelReplied | records.SideCall | None:
        raise NotImplementedError

    async def _repeat(self, header: Header) -> Entry:
        if entry := self._counterpart(header.key):
            return await self.commit(header, entry.record)
        if self._was_begun(header.key):
            raise Halted(_NEVER_ENDED)
        raise self._lacks(f"the outcome of its call {header.key}")

    def _was_begun(self, key: StepKey) -> bool:
        return self._counterpart(key.step.part(parts.place(0).name)) is not None

    def _asks_the_same(self, recorded: Header, header: Header, question: Question) -> bool:
        entry = self._recorded.get(recorded.key.step)
        match entry and entry.record:
            case records.QuestionClosed() as closed if closed.has("question"):
                return closed.question == question.payload
            case records.ToolFinished(tool=tool, args=dict(args)) if question.args is not None:
                if (tool, canonical(args)) == (question.tool, canonical(question.args)):
                    return True
        return recorded.identity == header.identity

    def _has_the_same(self, tool: str, other_agent: str) -> bool:
        """Two agents may have different tools of one name."""
        agents = self._service.catalog.agents
        mine, other = agents[self.job.agent], agents.get(other_agent)
        return other is not None and mine.tool(tool) is other.tool(tool)

    def _delegations_like(self, header: Header, call: Delegated) -> list[Call]:
        alike = self._replayed.calls.alike(header.identity, call.tool, call.args or {}, {})
        return [each for each in alike if each.record.by_host or _is_denial(each.record)]

    def _take(
        self, header: Header, alike: Sequence[Call], *, may_repeat: bool
    ) -> records.ToolFinished | None:
        if (call := take(alike, self._original, may_repeat=may_repeat)) is None:
            return None
        self._replayed.matches[self.job.task_id, header.key] = call
        record = call.original.whole_wait(call.key) if call.record.difference else call.record
        return record.changed(usage=None if _is_denial(record) else _ONE_CALL)

    def _not_recorded(self, tool: str, args: JsonObject | None) -> records.ToolFinished:
        return records.ToolFinished(tool=tool, args=args, latency_ms=0).with_error(_NOT_RUN)

    def _counterpart(self, key: StepKey, identity: str = "") -> Entry | None:
        return self._original.counterpart(key, self.entries, identity) if self._original else None

    def _lacks(self, what: str) -> Halted:
        message = f"The task needs {what}, and the recording does not have it."
        return Halted(Failed(NOT_RECORDED, message))


class ModelHost(ReplayHost):
    """The model is asked anew, and starts real children."""

    def __init__(
        self,
        job: ReplayedJob,
        spending: Spending,
        service: Service,
        claim: Claim,
        slowdowns: Slowdowns,
        at: float,
    ) -> None:
        super().__init__(job, service, claim, slowdowns, at)
        self._spending = spending
        self._steering = _steering_of(self._original)
        self.job = replace(self.job, model=job.options.model or self.job.model, tier="standard")

    @property
    def allowance(self) -> Allowance:
        now = super().allowance
        return replace(now, unread=True) if self._steering else now

    def reply(self, header: Header) -> None:
        if why := self._spending.why_stopped:
            raise Halted(Failed(OVER_LIMIT, why))

    async def read_inbox(self, header: Header, *, settled: bool, keep_empty: bool) -> Entry:
        """Steering comes after as many turns as it first did, or else before the answer."""
        turns = sum(1 for _ in records_of(records.ModelReplied, self.entries))
        due = [steering for after, steering in self._steering if settled or after <= turns]
        del self._steering[: len(due)]

        async def steer(unit: Unit, task: TaskRow) -> None:
            for steering in due:
                if not await inbox.has_steering(unit, task, steering.id or ""):
                    await inbox.post_steering(unit, task, steering)

        if due:
            await self.write(steer)
        return await super().read_inbox(header, settled=settled, keep_empty=keep_empty)

    async def delegate(self, header: Header, call: Delegated) -> Entry:
        alike = self._delegations_like(header, call)
        if not self._is_about_other_jobs(call):
            alike = [each for each in alike if _is_denial(each.record)]
        if found := self._take(header, alike, may_repeat=False):
            return await self.commit(header, found)
        if not isinstance(spawn := call.call, Spawn):
            return await super().delegate(header, call)
        # No person is there to release a result, and a follow-up turn is another job.
        strategy = "append" if spawn.merge_strategy == "human_gated" else spawn.merge_strategy
        spawn = spawn.model_copy(update={"merge_strategy": strategy, "notify_on_complete": False})
        return await super().delegate(header, call._replace(call=spawn))

    def _is_about_other_jobs(self, call: Delegated) -> bool:
        """A turn may look at the children of its session's earlier turns, which are not here."""
        asked = call.call
        if isinstance(asked, GetTask | CancelTask | Prioritize):
            named = [asked.task_id]
        else:
            named = asked.task_ids or [] if isinstance(asked, WaitFor) else []
        return not {*named} <= {each.task.id for each in self._replayed.originals}


class OfflineHost(ReplayHost):
    """Each task runs alone, and hears of its children exactly when it first did."""

    def __init__(
        self, job: ReplayedJob, service: Service, claim: Claim, slowdowns: Slowdowns, at: float
    ) -> None:
        super().__init__(job, service, claim, slowdowns, at)
        assert self._original
        self._was_complete = self._original.task.status == "complete"
        self.job = replace(self.job, may_spawn=self._original.recorded.may_spawn)

    @property
    def allowance(self) -> Allowance:
        return replace(super().allowance, unread=True)

    @property
    def calls(self) -> RecordedChildren:
        return RecordedChildren(self._repeat)

    def reply(self, header: Header) -> records.ModelReplied | records.SideCall:
        entry = self._counterpart(header.key, header.identity)
        if entry is None or not isinstance(entry.record, records.ModelReplied | records.SideCall):
            raise self._lacks(f"a reply of the model ({header.key})")
        return entry.record

    async def read_inbox(self, header: Header, *, settled: bool, keep_empty: bool) -> Entry:
        if entry := self._counterpart(header.key):
            return await self.commit(header, entry.record)
        return await super().read_inbox(header, settled=settled, keep_empty=keep_empty)

    async def delegate(self, header: Header, call: Delegated) -> Entry:
        found = self._take(header, self._delegations_like(header, call), may_repeat=False)
        return await self.commit(header, found or self._not_recorded(call.tool, call.args))

    def _not_recorded(self, tool: str, args: JsonObject | None) -> records.ToolFinished:
        if self._is_at_the_end:
            raise self._lacks(f"the result of {tool}")
        return super()._not_recorded(tool, args)

    def _lacks(self, what: str) -> Halted:
        if self._is_at_the_end:
            return Halted(Failed(END_OF_RECORDING, "The recorded task got no further."))
        return super()._lacks(what)

    @property
    def _is_at_the_end(self) -> bool:
        def turns(entries: Entries) -> int:
            return sum(1 for _ in records_of(records.ModelReplied, entries))

        return not self._was_complete and turns(self.entries) >= turns(self._recorded)


class _RecordedMemory:
    def __init__(self, recalled: records.MemoryRecalled | None) -> None:
        self._recalled = recalled

    async def load(self, at_most: int | None) -> History:
        if self._recalled is None:
            return History()
        turns = [PastTurn(at, t.query, t.answer) for at, t in enumerate(self._recalled.turns)]
        return History(self._recalled.summary, turns)

    async def save_summary(self, summary: str, through: float) -> None:
        """No later turn will read it."""


def instead_of_vector_memory(task_id: str, recorded: Entries) -> dict[StepKey, records.Record]:
    """With these in its journal, a task neither searches the store nor adds to it."""
    recall = VECTOR_MEMORY.part(parts.RECALLED.name)
    nothing = records.VectorMemoryRecalled(count=0, memories=[])
    return {
        recall: recorded[recall].record if recall in recorded else nothing,
        VECTOR_MEMORY.part(parts.stored(task_id).name): records.VectorMemoryStored(count=0),
    }


def _is_denial(record: records.ToolFinished) -> bool:
    return record.error is not None and record.error.code == "denied"


def _steering_of(original: Original | None) -> list[tuple[int, Steering]]:
    """Each with the number of model turns before it."""
    found: list[tuple[int, Steering]] = []
    turns = 0
    for _, _, record in original.entries.values() if original else ():
        turns += isinstance(record, records.ModelReplied)
        for said in record.messages if isinstance(record, records.InboxRead) else ():
            if isinstance(said, records.SteeringMessage):
                found.append((turns, Steering(text=said.text, kind=said.kind, id=str(len(found)))))
    return found
