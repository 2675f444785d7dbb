"""What a caller can do to existing tasks. The API and the console both go through here."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from pydantic_core import from_json

from taskloom_contract.errors import Forbidden, InvalidRequest, NotFound
from taskloom_contract.requests import Decision, Fork, Resumption, Retry, Steering, TaskChange
from taskloom_contract.resources import Approval, Delivery, Patch, Task
from taskloom_contract.values import JsonObject
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.tools.mcp.grants import asks_for_a_grant
from taskloom_service.auth.keys import Caller
from taskloom_service.commands.intake import redacted
from taskloom_service.db.rows import SessionKey, TaskRow
from taskloom_service.db.store import Prefetch
from taskloom_service.db.unit import Unit
from taskloom_service.ids import new_id
from taskloom_service.lifecycle import control, patches, questions, redo
from taskloom_service.outbox import enqueue
from taskloom_service.reads.queries import Reads
from taskloom_service.service import Service


@dataclass(frozen=True)
class Commands:
    service: Service
    caller: Caller

    @property
    def reads(self) -> Reads:
        return self.service.reads(self.caller.tenant_id)

    async def cancel(self, task_id: str) -> Task:
        return await self._on_task(task_id, control.cancel)

    async def stop(self, task_id: str) -> Task:
        return await self._on_task(task_id, control.stop)

    async def pause(self, task_id: str) -> Task:
        return await self._on_task(task_id, control.pause)

    async def resume(self, task_id: str) -> Task:
        return await self._on_task(task_id, control.resume)

    async def steer(self, task_id: str, steering: Steering) -> Task:
        async def steer(unit: Unit, task: TaskRow) -> None:
            self._may_direct(task)
            text = (await self._redactor(unit, task)).text(steering.text)
            await control.steer(unit, task, steering.model_copy(update={"text": text}))

        return await self._on_task(task_id, steer)

    async def change(self, task_id: str, request: TaskChange) -> Task:
        async def change(unit: Unit, task: TaskRow) -> None:
            safe = request
            if request.llm_context:
                self._may_direct(task)
                context = redacted(await self._redactor(unit, task), request.llm_context)
                safe = request.model_copy(update={"llm_context": context})
            await control.change(unit, task, safe)

        return await self._on_task(task_id, change)

    async def retry(self, task_id: str, request: Retry) -> Task:
        secrets = self.service.vault.seal(request.tool_context)

        async def retry(unit: Unit, task: TaskRow) -> None:
            self._may_direct(task)
            await redo.retry(unit, task, request, secrets)

        return await self._on_task(task_id, retry)

    async def fork(self, task_id: str, request: Fork) -> Task:
        fork_id, secrets = new_id(), self.service.vault.seal(request.tool_context)

        async def fork(unit: Unit, task: TaskRow) -> None:
            self._may_direct(task)
            agent = self.service.catalog.agent(task.agent)
            said = request.instruction
            sealed = await redo.secrets_for(unit, task, request, secrets)
            context = self.service.vault.unseal(sealed)
            said = said and agent.guardrails.redactor(context).text(said)
            safe = request.model_copy(update={"instruction": said})
            await redo.fork(unit, task, safe, fork_id, sealed)

        await self._write(task_id, fork)
        return await self.reads.task(fork_id)

    async def decide_patch(self, patch_id: str, *, apply: bool, digest: str | None = None) -> Patch:
        async def decide_patch(unit: Unit, task: TaskRow) -> None:
            if digest:
                self._may_direct(task)
            edited = digest and (await self._redactor(unit, task)).text(digest)
            if patch := await patches.find(unit, task.tenant_id, patch_id):
                await patches.decide(unit, patch, apply=apply, digest=edited)

        await self._write((await self.reads.patch(patch_id)).task_id, decide_patch)
        return await self.reads.patch(patch_id)

    async def decide_approval(self, approval_id: str, decision: Decision) -> Approval:
        approval = await self.reads.approval(approval_id)

        async def decide_approval(unit: Unit, task: TaskRow) -> None:
            if (row := await questions.find(unit, task.tenant_id, approval_id)) is None:
                return
            if decision.approve or decision.feedback:
                self._check_approval(task, approval, decision, from_json(row["question"]))
            redactor = await self._redactor(unit, task)
            safe = Decision.model_validate(redacted(redactor, decision.model_dump()))
            await questions.decide(unit, row, safe)

        await self._write(approval.task_id, decide_approval)
        return await self.reads.approval(approval_id)

    async def answer(self, resumption: Resumption) -> Task:
        sql = "SELECT id, task_id, question FROM questions WHERE token = $1 AND tenant_id = $2"
        found = await self.service.store.db.fetch(sql, resumption.token, self.caller.tenant_id)
        if not found:
            raise NotFound("There is no such resume token. Take it from the paused task's `pause`.")
        asked = from_json(found[0]["question"])
        if resumption.payload and asks_for_a_grant(asked["reason"], asked["payload"]):
            raise InvalidRequest(
                "This pause takes no answer, which would be stored in the journal. Resume it with "
                "none, and send any new token as `tool_context`."
            )

        async def answer(unit: Unit, task: TaskRow) -> None:
            self._may_direct(task)
            if resumption.tool_context:
                await self._renew_secrets(unit, task, resumption.tool_context)
            payload = (await self._redactor(unit, task)).value(resumption.payload)
            if row := await questions.find(unit, task.tenant_id, found[0]["id"]):
                await questions.resume(unit, row, payload)

        return await self._on_task(found[0]["task_id"], answer)

    async def redeliver(self, webhook_id: str) -> Delivery:
        async def redeliver(unit: Unit, _: TaskRow) -> None:
            await enqueue.redeliver(unit, webhook_id)

        await self._write((await self.reads.webhook(webhook_id)).task_id, redeliver)
        return await self.reads.webhook(webhook_id)

    async def _on_task(
        self, task_id: str, action: Callable[[Unit, TaskRow], Awaitable[None]]
    ) -> Task:
        await self._write(task_id, action)
        return await self.reads.task(task_id)

    async def _write(
        self, task_id: str, action: Callable[[Unit, TaskRow], Awaitable[None]]
    ) -> None:
        found = await self.reads.task_state(task_id)

        @wraps(action)
        async def operation(unit: Unit) -> None:
            for task in await unit.find_all([task_id]):
                await action(unit, task)

        session = SessionKey(self.caller.tenant_id, found.session_id)
        await self.service.store.write(session, operation, Prefetch([task_id], session=True))

    async def _renew_secrets(self, unit: Unit, task: TaskRow, given: JsonObject) -> None:
        vault = self.service.vault
        for each in await unit.unsettled(task.session):
            if each.root_id == task.root_id and not each.ended:
                secrets = vault.seal(vault.unseal((await unit.cold(each))["secrets"]) | given)
                each.spec = each.spec.with_secrets(secrets)
                unit.set(each, secrets=secrets)

    async def _redactor(self, unit: Unit, task: TaskRow) -> Redactor:
        context = self.service.vault.unseal((await unit.cold(task))["secrets"])
        agent = self.service.catalog.agents.get(task.agent)
        return agent.guardrails.redactor(context) if agent else Redactor.of(context)

    def _may_direct(self, task: TaskRow) -> None:
        """Whoever can put words before the model can use all of its tools."""
        if not self.caller.has(task.spec.scopes):
            raise Forbidden(
                "The task runs with scopes that this key lacks. Use a key that has them all.",
                code="missing_scope",
            )

    def _check_approval(
        self, task: TaskRow, approval: Approval, decision: Decision, question: dict[str, Any]
    ) -> None:
        if decision.args is not None and approval.args is None:
            raise InvalidRequest("This approval has no arguments to edit. Leave `args` out.")
        agent = self.service.catalog.agents.get(task.agent)
        tool = agent.tool(approval.tool or "") if agent else None
        scopes = tool.auth_scopes if tool else frozenset(question.get("scopes", ()))
        if not self.caller.has(scopes):
            raise Forbidden(
                f"Approving, or giving feedback, takes a key with: {', '.join(sorted(scopes))}.",
                code="missing_scope",
            )
        if tool and decision.args is not None:
            tool.check_args(decision.args)
