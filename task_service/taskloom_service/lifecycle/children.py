"""The `tasks.*` tools, as a task's host performs them."""

from dataclasses import dataclass
from typing import assert_never

from pydantic_core import from_json

from taskloom_contract.errors import Forbidden, NotFound, Overloaded, TaskloomError, Unavailable
from taskloom_contract.requests import TaskChange
from taskloom_contract.resources import Failure, Usage
from taskloom_contract.values import Json, JsonObject, clip
from taskloom_planner.catalog import Catalog
from taskloom_planner.journal import parts, records
from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.halts import ForChildren, Halted
from taskloom_planner.journal.history import children_started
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
from taskloom_service.db import journal
from taskloom_service.db.json_columns import ChildWait, Input, Spec
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.states import status_of
from taskloom_service.db.unit import Unit
from taskloom_service.ids import derived_id
from taskloom_service.lifecycle import control, inbox, patches
from taskloom_service.lifecycle.attempts import append
from taskloom_service.lifecycle.creation import (
    NewTask,
    check_room,
    create,
    planner_of,
    queue_of,
    spawning_limits,
)
from taskloom_service.lifecycle.outcomes import outcomes, session_results, without_content
from taskloom_service.lifecycle.settling import is_over

MAX_LISTED = 200
# For an agent that has background tools but no `BackgroundTasks`.
DEFAULT_MAX_TOTAL = 50


async def delegate(
    unit: Unit,
    task: TaskRow,
    catalog: Catalog,
    header: Header,
    asked: Delegated,
    traceparent: str | None,
) -> Entry:
    record = records.ToolFinished(tool=asked.tool, args=asked.args, usage=_ONE_CALL)
    inherited, changes = await _inherited(unit, task), unit.changes
    calls = _TaskCalls(unit, task, catalog, header, asked.whole, inherited, traceparent)
    try:
        record = record.changed(result=await calls.perform(asked.call))
    except TaskloomError as refusal:
        if unit.changes != changes or isinstance(refusal, Unavailable):
            raise  # The transaction rolls back, and the planner records the refusal.
        record = record.changed(error=Failure(code=refusal.code, message=refusal.message))
    return await append(unit, task, record, header)


async def _inherited(unit: Unit, task: TaskRow) -> dict[str, TaskRow]:
    """The children that a fork's kept steps started. They count as its own."""
    if not task.spec.is_fork:
        return {}
    calls = await journal.entries_of_kinds(unit, [task.id], [records.ToolFinished])
    started = await unit.find_all(children_started(calls[task.id].values()))
    return {child.id: child for child in started if child.parent_id != task.id}


_ONE_CALL = Usage(tool_calls=1)


@dataclass(frozen=True)
class _TaskCalls:
    unit: Unit
    task: TaskRow
    catalog: Catalog
    header: Header
    whole: bool
    inherited: dict[str, TaskRow]
    traceparent: str | None
    """The span of this call, under which a child is traced."""

    async def perform(self, call: TaskCall) -> JsonObject:
        match call:
            case Spawn():
                return await self._spawn(call)
            case WaitFor():
                return await self._wait(call)
            case ListTasks(status=status):
                return await self._list(status)
            case GetTask(task_id=task_id):
                return await self._get(await self._reach(task_id))
            case CancelTask(task_id=task_id):
                other = await self._reach(task_id)
                await control.cancel(self.unit, other)
                return await self._get(other)
            case Prioritize(task_id=task_id, priority=priority):
                other = await self._reach(task_id)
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
        for payer in payers:
            allowed = payer.spec.max_total or (DEFAULT_MAX_TOTAL if payer is payers[0] else None)
            if allowed is not None and payer.descendants >= allowed:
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
        cascades = call.propagate_on_cancel == "cascade"
        spec = Spec(
            ancestors=(*above.ancestors, parent.id),
            payers=(*above.payers, parent.id),
            cancelled_with=(*above.cancelled_with, parent.id) if cascades else (),
            private=not parent.is_turn,
            gate_id=child_id if call.merge_strategy == "human_gated" else above.gate_id,
            visibility=above.visibility,
            scopes=above.scopes,
            planner=planner_of(agent),
            tier=above.tier,
            version=above.version,
            confirmed=call.confirmed,
            merge_strategy=call.merge_strategy,
            merge_key=call.merge_key,
            group=call.group,
            retained=call.retain_turn,
            notify=call.notify_on_complete and not call.retain_turn,
            webhook_url=above.webhook_url,
            traceparent=self.traceparent or above.traceparent,
            **spawning_limits(agent, len(above.ancestors) + 1, above.max_depth),
        )
        informed = call.context_depth != "none"
        briefing: JsonObject = {"conversation": call.transcript} if call.transcript else {}
        if informed and not call.tool and (results := await self._session_results()):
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
            input=Input(query=call.query, args=call.args, briefing=briefing),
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

    async def _wait(self, call: WaitFor) -> JsonObject:
        awaited = await self._awaited(call)
        wait = ChildWait(task_ids=tuple(other.id for other in awaited), mode=call.mode)
        unsettled = {other.id for other in awaited if other.unsettled}
        timed_out = False
        if awaited and not is_over(wait, unsettled):
            until = await self._until(call.timeout_s)
            if until is None or until > self.unit.now:
                raise Halted(ForChildren(wait.task_ids, wait.mode, until))
            timed_out = True
        told = await outcomes(self.unit, wait.task_ids, whole=self.whole)
        news = await inbox.take_outcomes(self.unit, self.task, wait.task_ids)

        def tell(other: TaskRow) -> Json:
            known = self._is_child(other) and not other.unsettled and other.id not in news
            if known and not self.whole:
                note = "You already have its outcome. tasks.get repeats it."
                return {**without_content(told[other.id]), "note": note}
            return self._visible(other, told[other.id])

        return {"tasks": [tell(other) for other in awaited], "timed_out": timed_out}

    async def _awaited(self, call: WaitFor) -> list[TaskRow]:
        if call.task_ids:
            await self.unit.load(call.task_ids)
            return [await self._reach(task_id) for task_id in dict.fromkeys(call.task_ids)]
        children = [*self.inherited.values()]
        children += await self.unit.where("parent_id = $1 ORDER BY created_at", self.task.id)
        if call.group:
            children = [child for child in children if child.spec.group == call.group]
            if not children:
                raise NotFound(f"You have started no task in the group {call.group!r}.")
        if call.mode == "any":
            # Otherwise the first child to end would answer every later wait.
            unread = await inbox.unread_outcomes(self.unit, self.task)
            return [child for child in children if child.unsettled or child.id in unread]
        return children

    async def _until(self, timeout_s: float | None) -> float | None:
        """The end of a wait. It is journalled, so a replay does not start the timeout again."""
        if timeout_s is None:
            return None
        header = self.header.part(parts.WAIT_TIMEOUT.name)
        entry = await journal.entry(self.unit, self.task.id, header.key)
        if entry and isinstance(entry.record, records.WaitTimed):
            return entry.record.until
        until = self.unit.now + timeout_s
        self.unit.log(self.task, records.WaitTimed(until=until), header)
        return until

    async def _list(self, status: str | None) -> JsonObject:
        task = self.task
        if task.is_turn:
            others = await self.unit.where(
                "session_id = $1 AND tenant_id = $2 AND NOT is_turn "
                "ORDER BY created_at DESC LIMIT 5000",
                task.session_id,
                task.tenant_id,
            )
        else:
            condition = "root_id = $1 AND parent_id IS NOT NULL ORDER BY created_at DESC"
            others = [
                *await self.unit.where(condition, task.root_id),
                *reversed(self.inherited.values()),
            ]
        found = [t for t in others if self._may_reach(t) and status in (None, status_of(t.state))]
        listed = found[: None if self.whole else MAX_LISTED][::-1]
        told = await outcomes(self.unit, [other.id for other in listed], whole=self.whole)
        visible = (self._visible(other, told[other.id]) for other in listed)
        items: list[Json] = [each if self.whole else _brief(each) for each in visible]
        return {"tasks": items, "total": len(found)}

    async def _get(self, other: TaskRow) -> JsonObject:
        await inbox.take_outcomes(self.unit, self.task, [other.id])
        return self._visible(
            other, (await outcomes(self.unit, [other.id], whole=self.whole))[other.id]
        )

    async def _apply(self, call: ApplyPatch) -> JsonObject:
        patch = await patches.find(self.unit, self.task.tenant_id, call.patch_id)
        other = patch and await self.unit.find(patch["task_id"])
        if not (patch and other and self._may_reach(other) and self._owns_result(other)):
            raise NotFound(f"You have no result with the patch_id {call.patch_id!r}.")
        if patch["merge_strategy"] == "human_gated":
            raise Forbidden("Only a person can decide on this result.", code="human_gated")
        await patches.decide(self.unit, patch, apply=call.action == "apply")
        status = "applied" if call.action == "apply" else "rejected"
        return {"patch_id": call.patch_id, "task_id": other.id, "patch_status": status}

    async def _reach(self, task_id: str) -> TaskRow:
        other = await self.unit.find(task_id)
        if other is None or not self._may_reach(other):
            raise NotFound(f"You have no background task {task_id!r}. See tasks.list.")
        return other

    def _may_reach(self, other: TaskRow) -> bool:
        task = self.task
        if other.id in self.inherited:
            return True
        if other.session != task.session or other.is_turn:
            return False
        if task.is_turn:
            return other.user_id in (None, task.user_id)
        return task.id in other.spec.ancestors

    def _is_child(self, other: TaskRow) -> bool:
        return other.parent_id == self.task.id or other.id in self.inherited

    def _owns_result(self, other: TaskRow) -> bool:
        return self._is_child(other) or (self.task.is_turn and not other.spec.private)

    def _visible(self, other: TaskRow, outcome: JsonObject) -> JsonObject:
        """A grandchild's result is its spawner's alone."""
        return outcome if self._owns_result(other) else without_content(outcome)


def _brief(outcome: JsonObject) -> JsonObject:
    digest = outcome.get("digest")
    short: JsonObject = {name: value for name, value in outcome.items() if name != "facts"}
    return short | {"digest": clip(digest, 300)} if isinstance(digest, str) else short
