"""The `tasks.*` tools, as a task's host performs them."""

from dataclasses import dataclass
from typing import assert_never

from pydantic_core import from_json

from taskloom_contract.errors import (
    Forbidden,
    InvalidRequest,
    NotFound,
    Overloaded,
    TaskloomError,
    Unavailable,
)
from taskloom_contract.requests import TaskChange
from taskloom_contract.resources import Failure, Usage
from taskloom_contract.values import Json, JsonObject, clip
from taskloom_planner.catalog import Catalog
from taskloom_planner.files.kinds import check_for_model
from taskloom_planner.journal import records
from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.task_calls import (
    ApplyPatch,
    CancelTask,
    Delegated,
    GetTask,
    ListTasks,
    Prioritize,
    Spawn,
    TaskCall,
    WaitFor,
)
from taskloom_service.db.json_columns import Input
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.states import status_of
from taskloom_service.db.unit import Unit
from taskloom_service.ids import derived_id
from taskloom_service.lifecycle import control, files, inbox, patches
from taskloom_service.lifecycle.attempts import append
from taskloom_service.lifecycle.call_counts import calls_of
from taskloom_service.lifecycle.child_waits import Waiting
from taskloom_service.lifecycle.creation import (
    NewTask,
    check_room,
    child_spec,
    create,
    queue_of,
    work_for,
)
from taskloom_service.lifecycle.outcomes import outcomes, session_results
from taskloom_service.lifecycle.relatives import Relatives

MAX_LISTED = 200
# For an agent that has background tools but no `BackgroundTasks`.
DEFAULT_MAX_TOTAL = 50

_ONE_CALL = Usage(tool_calls=1)


async def delegate(
    unit: Unit,
    task: TaskRow,
    catalog: Catalog,
    header: Header,
    asked: Delegated,
    traceparent: str | None,
) -> Entry:
    record = records.ToolFinished(tool=asked.tool, args=asked.args, usage=_ONE_CALL)
    record = record.changed(note=asked.note) if asked.note else record
    relatives, changes = await Relatives.of(unit, task), unit.changes
    calls = _TaskCalls(unit, task, catalog, header, asked, relatives, traceparent)
    try:
        told = await calls.perform(asked.call)
        record = record.changed(difference=told) if "since" in told else record.changed(result=told)
    except TaskloomError as refusal:
        if unit.changes != changes or isinstance(refusal, Unavailable):
            raise  # The transaction rolls back, and the planner records the refusal.
        record = record.changed(error=Failure(code=refusal.code, message=refusal.message))
    return await append(unit, task, record, header)


@dataclass(frozen=True)
class _TaskCalls:
    unit: Unit
    task: TaskRow
    catalog: Catalog
    header: Header
    asked: Delegated
    relatives: Relatives
    traceparent: str | None
    """The span of this call, under which a child is traced."""

    async def perform(self, call: TaskCall) -> JsonObject:
        match call:
            case Spawn():
                return await self._spawn(call)
            case WaitFor():
                wait = Waiting(self.unit, self.task, self.relatives, self.header, self.asked, call)
                return await wait.perform()
            case ListTasks(status=status):
                return await self._list(status)
            case GetTask(task_id=task_id):
                return await self._get(await self.relatives.reach(task_id))
            case CancelTask(task_id=task_id):
                other = await self.relatives.reach(task_id)
                await control.cancel(self.unit, other)
                return await self._get(other)
            case Prioritize(task_id=task_id, priority=priority):
                other = await self.relatives.reach(task_id)
                await control.change(self.unit, other, TaskChange(priority=priority))
                return {"task_id": other.id, "status": status_of(other.state), "priority": priority}
            case ApplyPatch():
                return await self._apply(call)
            case _:
                assert_never(call)

    async def _spawn(self, call: Spawn) -> JsonObject:
        unit, parent = self.unit, self.task
        named = call.idempotency_key
        child_id = derived_id("child", parent.id, f"key:{named}" if named else str(self.header.key))
        if named and (child := await unit.find(child_id)):
            return {"task_id": child.id, "status": status_of(child.state), "existed": True}
        payers = [*await unit.find_all(parent.spec.payers), parent]
        top = next(payer for payer in payers if not payer.spec.is_workflow)
        for payer in payers:
            allowed = payer.spec.max_total or (DEFAULT_MAX_TOTAL if payer is top else None)
            if allowed is not None and payer.descendants - calls_of(payer).started >= allowed:
                raise Overloaded(
                    f"The job has started its {allowed} background tasks (`max_total`). "
                    "Go on with what they give you.",
                    code="spawn_limit",
                )
        await check_room(unit, parent.session)
        child = await create(unit, await self._new_child(call, child_id))
        for payer in payers:
            payer.descendants += 1
        unit.log(
            parent, records.ChildSpawned(child_id=child.id, agent=child.agent, tool=child.tool)
        )
        return {"task_id": child.id, "status": status_of(child.state)}

    async def _new_child(self, call: Spawn, child_id: str) -> NewTask:
        parent, above = self.task, self.task.spec
        agent, cold = self.catalog.agent(call.agent), await self.unit.cold(parent)
        spec = child_spec(
            parent,
            agent,
            self.traceparent,
            ceiling=above.max_depth,
            cascades=call.propagate_on_cancel == "cascade",
            gate_id=child_id if call.merge_strategy == "human_gated" else above.gate_id,
            confirmed=call.confirmed,
            merge_strategy=call.merge_strategy,
            merge_key=call.merge_key,
            group=call.group,
            retained=call.retain_turn,
            notify=call.notify_on_complete and not call.retain_turn,
        )
        try:
            work = work_for(agent, call.query, call.input, call.tool)
        except InvalidRequest as error:
            raise InvalidRequest(error.message, code="invalid_arguments") from None
        given = Input(
            **work,
            args=call.args,
            files=await files.find(
                self.unit, files.Reader.of(parent), [*dict.fromkeys(call.files)]
            ),
        )
        if not (call.tool or spec.is_workflow):
            check_for_model(given.files)
        informed = call.context_depth != "none"
        briefing: JsonObject = {"conversation": call.transcript} if call.transcript else {}
        if informed and given.query and (results := await self._session_results()):
            briefing["results"] = results
        return NewTask(
            id=child_id,
            session=parent.session,
            user_id=parent.user_id,
            agent=agent.name,
            tool=call.tool,
            queue=queue_of(agent, call.tool),
            is_turn=False,
            priority=-parent.precedence if call.priority is None else call.priority,
            spec=spec,
            budget=agent.budget,
            input=given.model_copy(update={"briefing": briefing}),
            llm_context=from_json(cold["llm_context"]) if informed else {},
            secrets=cold["secrets"],
            parent=parent,
        )

    async def _session_results(self) -> list[Json]:
        key = ("results", self.task.id)  # One read for a whole fan-out.
        if key not in self.unit.memo:
            results = await session_results(self.unit, self.task)
            self.unit.memo[key] = [
                result
                for result in results
                if isinstance(result, dict) and result["patch_status"] == "applied"
            ]
        return list(self.unit.memo[key])

    async def _list(self, status: str | None) -> JsonObject:
        task = self.task
        if task.is_turn:
            others = await self.unit.where(
                "session_id = $1 AND tenant_id = $2 AND NOT is_turn AND call_key IS NULL "
                "ORDER BY created_at DESC LIMIT 5000",
                task.session_id,
                task.tenant_id,
            )
        else:
            condition = """root_id = $1 AND parent_id IS NOT NULL AND call_key IS NULL
                           ORDER BY created_at DESC"""
            others = [
                *await self.unit.where(condition, task.root_id),
                *reversed(self.relatives.inherited.values()),
            ]
        found = [
            t
            for t in others
            if self.relatives.may_reach(t) and status in (None, status_of(t.state))
        ]
        listed = found[: None if self.asked.whole else MAX_LISTED][::-1]
        told = await outcomes(self.unit, [other.id for other in listed], whole=self.asked.whole)
        visible = (self.relatives.visible(other, told[other.id]) for other in listed)
        items: list[Json] = [each if self.asked.whole else _brief(each) for each in visible]
        return {"tasks": items, "total": len(found)}

    async def _get(self, other: TaskRow) -> JsonObject:
        await inbox.take_outcomes(self.unit, self.task, [other.id])
        return self.relatives.visible(
            other, (await outcomes(self.unit, [other.id], whole=self.asked.whole))[other.id]
        )

    async def _apply(self, call: ApplyPatch) -> JsonObject:
        patch = await patches.find(self.unit, self.task.tenant_id, call.patch_id)
        other = patch and await self.unit.find(patch["task_id"])
        if not (
            patch
            and other
            and self.relatives.may_reach(other)
            and self.relatives.owns_result(other)
        ):
            raise NotFound(f"You have no result with the patch_id {call.patch_id!r}.")
        if patch["merge_strategy"] == "human_gated":
            raise Forbidden("Only a person can decide on this result.", code="human_gated")
        await patches.decide(self.unit, patch, apply=call.action == "apply")
        status = "applied" if call.action == "apply" else "rejected"
        return {"patch_id": call.patch_id, "task_id": other.id, "patch_status": status}


def _brief(outcome: JsonObject) -> JsonObject:
    digest = outcome.get("digest")
    short: JsonObject = {name: value for name, value in outcome.items() if name != "facts"}
    return short | {"digest": clip(digest, 300)} if isinstance(digest, str) else short
