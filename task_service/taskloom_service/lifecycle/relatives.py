"""Which other tasks a task may reach, and whose results it may see."""

from dataclasses import dataclass
from typing import Self

from taskloom_contract.errors import NotFound
from taskloom_contract.values import JsonObject
from taskloom_planner.journal import records
from taskloom_planner.journal.history import children_heard, children_started
from taskloom_service.db import journal
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle.outcomes import without_content


@dataclass(frozen=True)
class Relatives:
    unit: Unit
    task: TaskRow
    inherited: dict[str, TaskRow]
    """The children that a fork's kept steps started. They count as its own."""
    unheard: frozenset[str] = frozenset()
    """Those of them whose outcomes it has not had. These may never reach its inbox."""

    @classmethod
    async def of(cls, unit: Unit, task: TaskRow) -> Self:
        if not task.spec.is_fork:
            return cls(unit, task, {})
        kinds = (records.ToolFinished, records.InboxRead)
        entries = (await journal.entries_of_kinds(unit, [task.id], kinds))[task.id].values()
        started = await unit.find_all(children_started(entries))
        inherited = {child.id: child for child in started if child.parent_id != task.id}
        return cls(unit, task, inherited, frozenset(inherited.keys() - children_heard(entries)))

    async def reach(self, task_id: str) -> TaskRow:
        other = await self.unit.find(task_id)
        if other is None or not self.may_reach(other):
            raise NotFound(f"You have no background task {task_id!r}. See tasks.list.")
        return other

    def may_reach(self, other: TaskRow) -> bool:
        task = self.task
        if other.id in self.inherited:
            return True
        if other.session != task.session or other.is_turn or other.call_key:
            return False
        if task.is_turn:
            return other.user_id in (None, task.user_id)
        return task.id in other.spec.ancestors

    def is_child(self, other: TaskRow) -> bool:
        return other.parent_id == self.task.id or other.id in self.inherited

    def owns_result(self, other: TaskRow) -> bool:
        return self.is_child(other) or (self.task.is_turn and not other.spec.private)

    def visible(self, other: TaskRow, outcome: JsonObject) -> JsonObject:
        """A grandchild's result is its spawner's alone."""
        return outcome if self.owns_result(other) else without_content(outcome)
