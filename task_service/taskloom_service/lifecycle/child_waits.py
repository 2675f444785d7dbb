"""`tasks.wait`. Each costs what is new since the last, and not what the task has ever started."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic_core import from_json

from taskloom_contract.errors import NotFound
from taskloom_contract.values import Json, JsonObject
from taskloom_planner.journal import parts, records
from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.halts import ForChildren, Halted
from taskloom_planner.journal.task_calls import ChildList, Delegated, WaitFor
from taskloom_service.db import journal
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import inbox
from taskloom_service.lifecycle.outcomes import outcomes, without_content
from taskloom_service.lifecycle.relatives import Relatives

# A shorter list is recorded whole, which the first release's workers can read too.
_LONG_LIST = 10
_MAX_UNSETTLED_LISTED = 20

_SPAWNED_SINCE = "SELECT data FROM journal WHERE task_id = $1 AND seq > $2 AND type = $3"


@dataclass(frozen=True)
class Waiting:
    unit: Unit
    task: TaskRow
    relatives: Relatives
    header: Header
    asked: Delegated
    call: WaitFor

    async def perform(self) -> JsonObject:
        """Raises `Halted` until the wait is over."""
        awaited, mode = await self._awaited(), self.call.mode
        unsettled = tuple(other.id for other in awaited if other.unsettled)
        if timed_out := bool(unsettled) and (mode == "all" or len(unsettled) == len(awaited)):
            until = await self._until(self.call.timeout_s)
            if until is None or until > self.unit.now:
                raise Halted(ForChildren(unsettled, mode, until))
        told = await (self._for_code(awaited) if self.asked.whole else self._for_model(awaited))
        return told | {"timed_out": timed_out}

    async def _for_model(self, awaited: list[TaskRow]) -> JsonObject:
        is_named = bool(self.call.task_ids)
        unlisted = {
            *[t.id for t in awaited if t.unsettled and not is_named][_MAX_UNSETTLED_LISTED:]
        }
        listed = [other for other in awaited if other.id not in unlisted]
        told = await outcomes(self.unit, [other.id for other in listed])
        news = await inbox.take_outcomes(self.unit, self.task, told) | self.relatives.unheard

        def tell(other: TaskRow) -> Json:
            if self.relatives.is_child(other) and not other.unsettled and other.id not in news:
                note = "You already have its outcome. tasks.get repeats it."
                return {**without_content(told[other.id]), "note": note}
            return self.relatives.visible(other, told[other.id])

        result: JsonObject = {"tasks": [tell(other) for other in listed]}
        if unlisted:
            result["more_under_way"] = len(unlisted)
        if not listed and (self.task.descendants or self.relatives.inherited):
            result["note"] = "You already have every outcome. tasks.get repeats one."
        return result

    async def _for_code(self, awaited: list[TaskRow]) -> JsonObject:
        ids = [other.id for other in awaited]
        found = await outcomes(self.unit, ids, whole=True)
        await inbox.take_outcomes(self.unit, self.task, ids)
        told = {other.id: self.relatives.visible(other, found[other.id]) for other in awaited}
        if (known := self._known) is None:
            return {"tasks": [*told.values()]}
        changed: list[Json] = [now for id, now in told.items() if now != known.outcomes.get(id)]
        gone: list[Json] = [id for id in known.outcomes if id not in told] if self._is_any else []
        return {"since": known.step, "changed": changed, "gone": gone}

    async def _awaited(self) -> list[TaskRow]:
        """It may leave out the settled tasks that the caller knows all about."""
        if task_ids := self.call.task_ids:
            await self.unit.load(task_ids)
            return [await self.relatives.reach(task_id) for task_id in dict.fromkeys(task_ids)]
        if self._is_any or not self.asked.whole:
            children = await self._unsettled_or_unheard_of()
        elif (known := self._known) and not self.task.spec.is_fork:
            return await self._open_or_newer(known)
        else:
            children = await self._all()
        if self.call.group and not children and not await self._all():
            raise NotFound(f"You have started no task in the group {self.call.group!r}.")
        return children

    async def _all(self) -> list[TaskRow]:
        own = await self.unit.where("parent_id = $1", self.task.id)
        return self._of_the_group([*self.relatives.inherited.values(), *own])

    async def _unsettled_or_unheard_of(self) -> list[TaskRow]:
        unread = await self.unit.find_all(await inbox.unread_outcomes(self.unit, self.task))
        inherited = await self.unit.find_all(self.relatives.unheard)
        others = {*await self.unit.unsettled(self.task.session), *inherited, *unread}
        return self._of_the_group(filter(self.relatives.is_child, others))

    async def _open_or_newer(self, known: ChildList) -> list[TaskRow]:
        kind = records.ChildSpawned.type
        spawned = await self.unit.fetch(_SPAWNED_SINCE, self.task.id, known.seq, kind)
        ids = [task_id for task_id, outcome in known.outcomes.items() if not _is_final(outcome)]
        ids += (from_json(row["data"])["child_id"] for row in spawned)
        return self._of_the_group(await self.unit.find_all(ids))

    def _of_the_group(self, children: Iterable[TaskRow]) -> list[TaskRow]:
        group = self.call.group
        found = (child for child in children if not group or child.spec.group == group)
        return sorted(found, key=lambda child: child.created_at)

    @property
    def _is_any(self) -> bool:
        return self.call.mode == "any"

    @property
    def _known(self) -> ChildList | None:
        known = self.asked.known
        return known if known and len(known.outcomes) >= _LONG_LIST else None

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


def _is_final(outcome: JsonObject) -> bool:
    """A failed task may be retried, a held result decided on, and one with a key replaced."""
    status = outcome.get("patch_status")
    return (
        "merge_key" not in outcome if status == "applied" else status in ("rejected", "superseded")
    )
