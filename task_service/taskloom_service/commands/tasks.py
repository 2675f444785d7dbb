"""What a caller can do to existing tasks. The API and the console both go through here."""

from functools import wraps

from taskloom_contract.listing import BulkVerb
from taskloom_contract.requests import Fork, Redo, Retry, Steering, TaskChange
from taskloom_contract.resources import Delivery, Task
from taskloom_service.auth.audit import Action
from taskloom_service.commands.acting import Acting, Change
from taskloom_service.commands.intake import make_room, redacted
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import control, redo
from taskloom_service.outbox import enqueue


class Commands(Acting):
    async def cancel(self, task_id: str) -> Task:
        return await self._on_task(task_id, self.action("task.cancel", task_id), control.cancel)

    async def stop(self, task_id: str) -> Task:
        return await self._on_task(task_id, self.action("task.stop", task_id), control.stop)

    async def pause(self, task_id: str) -> Task:
        return await self._on_task(task_id, self.action("task.pause", task_id), control.pause)

    async def resume(self, task_id: str) -> Task:
        return await self._on_task(task_id, self.action("task.resume", task_id), control.resume)

    async def steer(self, task_id: str, steering: Steering) -> Task:
        async def steer(unit: Unit, task: TaskRow) -> None:
            self.may_direct(task)
            text = (await self.redactor(unit, task)).text(steering.text)
            await control.steer(unit, task, steering.model_copy(update={"text": text}))

        action = self.action("task.steer", task_id, steering)
        return await self._on_task(task_id, action, steer, kind=steering.kind)

    async def change(self, task_id: str, request: TaskChange) -> Task:
        async def change(unit: Unit, task: TaskRow) -> None:
            safe = request
            if request.llm_context:
                self.may_direct(task)
                context = redacted(await self.redactor(unit, task), request.llm_context)
                safe = request.model_copy(update={"llm_context": context})
            await control.change(unit, task, safe)

        details = request.model_dump(exclude_unset=True, include={"priority", "budget"})
        details["llm_context"] = "changed" if request.llm_context else None
        action = self.action("task.change", task_id, request)
        return await self._on_task(task_id, action, change, **details)

    async def retry(self, task_id: str, request: Retry) -> Task:
        action = self.action("task.retry", task_id, request)
        return await self._on_task(task_id, action, self._retrying(request), **_details(request))

    async def fork(self, task_id: str, request: Fork) -> Task:
        action = self.action("task.fork", task_id, request)
        secrets = self.service.vault.seal(request.tool_context)
        if not await action.is_done(self.service.store.db):
            await make_room(self.service, self.caller.tenant_id)

        async def fork(unit: Unit, task: TaskRow) -> None:
            self.may_direct(task)
            agent = self.service.catalog.agent(task.agent)
            said = request.instruction
            sealed = await redo.secrets_for(unit, task, request, secrets)
            context = self.service.vault.unseal(sealed)
            said = said and agent.guardrails.redactor(context).text(said)
            safe = request.model_copy(update={"instruction": said})
            await redo.fork(unit, task, safe, action.id, sealed, self.caller.submitters)
            Action.plain(self.caller, "task.submit").note(unit, action.id, forked_from=task.id)

        await self._control(task_id, action, fork, fork_id=action.id, **_details(request))
        return await self.reads.task(action.id)

    async def redeliver(self, webhook_id: str) -> Delivery:
        async def redeliver(unit: Unit, _: TaskRow) -> None:
            await enqueue.redeliver(unit, webhook_id)

        task_id = (await self.reads.webhook(webhook_id)).task_id
        action = self.action("webhook.redeliver", webhook_id)
        await self._control(task_id, action, redeliver, webhook_id=webhook_id)
        return await self.reads.webhook(webhook_id)

    async def in_bulk(self, verb: BulkVerb, task_id: str, bulk_id: str) -> bool:
        """One task's part of a bulk action. Returns whether it has changed the task."""
        changes: dict[BulkVerb, Change] = {
            "cancel": control.cancel,
            "pause": control.pause,
            "resume": control.resume,
            "retry": self._retrying(Retry()),
        }
        action = Action.part_of(self.caller, f"task.{verb}", bulk_id, task_id)
        return await self._control(task_id, action, changes[verb], bulk_id=bulk_id)

    def _retrying(self, request: Retry) -> Change:
        secrets = self.service.vault.seal(request.tool_context)

        async def retry(unit: Unit, task: TaskRow) -> None:
            self.may_direct(task)
            await redo.retry(unit, task, request, secrets)

        return retry

    async def _on_task(
        self, task_id: str, action: Action, change: Change, **details: object
    ) -> Task:
        await self._control(task_id, action, change, **details)
        return await self.reads.task(task_id)

    async def _control(
        self, task_id: str, action: Action, change: Change, **details: object
    ) -> bool:
        @wraps(change)
        async def if_allowed(unit: Unit, task: TaskRow) -> None:
            if refusal := self.caller.refusal_to_control(task.spec.submitters):
                raise refusal
            await change(unit, task)

        return await self.write(task_id, action, if_allowed, **details)


def _details(request: Redo) -> dict[str, object]:
    shown = {"budget", "all_failures", "keep_iters", "model"}
    return request.model_dump(exclude_unset=True, include=shown)
