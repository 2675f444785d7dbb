"""How a caller's change to a task is made: once, under its lock, and with its audit entry."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps

from taskloom_contract.errors import Forbidden
from taskloom_contract.values import JsonObject
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_service.auth.audit import Action
from taskloom_service.auth.callers import Caller
from taskloom_service.db.rows import SessionKey, TaskRow
from taskloom_service.db.store import Prefetch
from taskloom_service.db.unit import Unit
from taskloom_service.reads.queries import Reads
from taskloom_service.service import Service

Change = Callable[[Unit, TaskRow], Awaitable[None]]


@dataclass(frozen=True)
class Acting:
    service: Service
    caller: Caller

    @property
    def reads(self) -> Reads:
        return self.service.reads(self.caller.tenant_id)

    def action(self, name: str, *request: object) -> Action:
        return Action.once(self.caller, name, self.service.vault, *request)

    async def write(self, task_id: str, action: Action, change: Change, **details: object) -> bool:
        """Returns whether the action has changed anything, now or when it was first asked for."""
        found = await self.reads.task_state(task_id)

        @wraps(change)
        async def operation(unit: Unit) -> bool:
            if await action.is_done(unit):
                return True
            before = unit.changes
            for task in await unit.find_all([task_id]):
                await change(unit, task)
            if has_changed := unit.changes != before:
                action.note(unit, task_id, **details)
            return has_changed

        session = SessionKey(self.caller.tenant_id, found.session_id)
        return await self.service.store.write(session, operation, Prefetch([task_id], session=True))

    async def redactor(self, unit: Unit, task: TaskRow) -> Redactor:
        """A task that has ended has lost its secrets, but its parent may have the same."""
        secrets: JsonObject = {}
        for each in [*await unit.find_all(task.spec.ancestors[-1:] if task.ended else ()), task]:
            secrets |= self.service.vault.unseal((await unit.cold(each))["secrets"])
        agent = self.service.catalog.agents.get(task.agent)
        return agent.guardrails.redactor(secrets) if agent else Redactor.of(secrets)

    def may_direct(self, task: TaskRow) -> None:
        """Whoever can put words before the model can use all of its tools."""
        if not self.caller.has(task.spec.scopes):
            raise Forbidden(
                "The task runs with scopes that this key lacks. Use a key that has them all.",
                code="missing_scope",
            )
