"""Answering what a task waits for: an approval, a held patch or a question."""

from datetime import date, datetime, time, timedelta
from typing import Any
from uuid import UUID

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from taskloom_contract.errors import Forbidden, InvalidRequest, NotFound, explain
from taskloom_contract.requests import Decision, Resumption
from taskloom_contract.resources import Approval, Patch, Task
from taskloom_contract.values import Json, JsonObject, clip
from taskloom_planner.journal.entries import Header
from taskloom_planner.tools.json_schema import validator_of
from taskloom_planner.tools.mcp.grants import asks_for_a_grant
from taskloom_service.commands.acting import Acting
from taskloom_service.commands.intake import redacted
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import patches, questions

_FORMATS: dict[str | None, Any] = {
    "date": date, "date-time": datetime, "time": time, "duration": timedelta, "uuid": UUID,
}  # fmt: skip


class Decisions(Acting):
    async def decide_patch(self, patch_id: str, *, apply: bool, digest: str | None = None) -> Patch:
        async def decide_patch(unit: Unit, task: TaskRow) -> None:
            if digest:
                self.may_direct(task)
            edited = digest and (await self.redactor(unit, task)).text(digest)
            if patch := await patches.find(unit, task.tenant_id, patch_id):
                await patches.decide(
                    unit, patch, apply=apply, digest=edited, actor=self.caller.actor
                )

        action = self.action("patch.apply" if apply else "patch.reject", patch_id, digest)
        task_id = (await self.reads.patch(patch_id)).task_id
        await self.write(task_id, action, decide_patch, patch_id=patch_id, edited=bool(digest))
        return await self.reads.patch(patch_id)

    async def decide_approval(self, approval_id: str, decision: Decision) -> Approval:
        approval = await self.reads.approval(approval_id)

        async def decide_approval(unit: Unit, task: TaskRow) -> None:
            if (row := await questions.find(unit, task.tenant_id, approval_id)) is None:
                return
            if refusal := self.caller.refusal_to_decide(approval.approvers, task.spec.submitters):
                raise refusal
            if decision.approve or decision.feedback:
                self._check_approval(task, approval, decision, from_json(row["question"]))
            redactor = await self.redactor(unit, task)
            safe = Decision.model_validate(redacted(redactor, decision.model_dump()))
            is_used = decision.approve and approval.editable
            typed = self._sealed("args", decision.args, safe.args) if is_used else None
            await questions.decide(unit, row, safe, self.caller.actor, typed)

        name = "approval.approve" if decision.approve else "approval.deny"
        await self.write(
            approval.task_id,
            self.action(name, approval_id, decision),
            decide_approval,
            approval_id=approval_id,
            tool=approval.tool,
            edited=decision.args not in (None, approval.args),
        )
        return await self.reads.approval(approval_id)

    async def answer(self, resumption: Resumption) -> Task:
        sql = (
            "SELECT id, task_id, stamp, question FROM questions WHERE token = $1 AND tenant_id = $2"
        )
        found = await self.service.store.db.fetch(sql, resumption.token, self.caller.tenant_id)
        if not found:
            raise NotFound("There is no such resume token. Take it from the paused task's `pause`.")
        [asked] = found
        _check_answer(from_json(asked["question"]), resumption.payload)
        # Only a tool gets a secret as it was typed. A planner would pass it on to the model.
        is_for_a_tool = Header.from_json(asked["stamp"]).key.kind != "question"

        async def answer(unit: Unit, task: TaskRow) -> None:
            if refusal := self.caller.refusal_to_answer(task.spec.submitters):
                raise refusal
            self.may_direct(task)
            if resumption.tool_context:
                await self._renew_secrets(unit, task, resumption.tool_context)
            payload = (await self.redactor(unit, task)).value(resumption.payload)
            typed = self._sealed("payload", resumption.payload, payload) if is_for_a_tool else None
            if row := await questions.find(unit, task.tenant_id, asked["id"]):
                await questions.resume(unit, row, payload, typed)

        await self.write(asked["task_id"], self.action("task.answer", resumption), answer)
        return await self.reads.task(asked["task_id"])

    def _sealed(self, field: str, typed: Json, shown: Json) -> bytes | None:
        if typed == shown:
            return None
        if not self.service.vault.has_key:
            raise InvalidRequest(
                "What you sent holds a secret, which is stored encrypted, and there is no key for "
                "that. Set TASKLOOM_SECRET_KEY on the API and all workers.",
                code="no_secret_key",
            )
        return self.service.vault.seal({field: typed})

    async def _renew_secrets(self, unit: Unit, task: TaskRow, given: JsonObject) -> None:
        vault = self.service.vault
        for each in await unit.unsettled(task.session):
            if each.root_id == task.root_id and not each.ended:
                secrets = vault.seal(vault.unseal((await unit.cold(each))["secrets"]) | given)
                each.spec = each.spec.with_secrets(secrets)
                unit.set(each, secrets=secrets)

    def _check_approval(
        self, task: TaskRow, approval: Approval, decision: Decision, question: dict[str, Any]
    ) -> None:
        if decision.args not in (None, approval.args) and not approval.editable:
            raise InvalidRequest(
                "This approval has no arguments to edit. Approve it as it is, or deny it with "
                "feedback that says what to change.",
                code="not_editable" if approval.args else None,
            )
        agent = self.service.catalog.agents.get(task.agent)
        tool = agent.tool(approval.tool or "") if agent else None
        scopes = tool.auth_scopes if tool else frozenset(question.get("scopes", ()))
        if not self.caller.has(scopes):
            raise Forbidden(
                f"Approving, or giving feedback, takes a key with: {', '.join(sorted(scopes))}.",
                code="missing_scope",
            )
        if tool and approval.editable and decision.args is not None:
            tool.check_args(decision.args)


def _check_answer(question: dict[str, Any], payload: Json) -> None:
    if payload and asks_for_a_grant(question["reason"], question["payload"]):
        raise InvalidRequest(
            "This pause takes no answer, which would be stored in the journal. Resume it with "
            "none, and send any new token as `tool_context`."
        )
    if schema := question.get("answer_schema"):
        faults = (
            "".join(f"{part}: " for part in fault.absolute_path) + fault.message
            for fault in validator_of("the question", schema).iter_errors(payload)
        )
        if said := next(faults, None) or _format_fault(schema.get("format"), payload):
            raise InvalidRequest(
                f"The answer does not fit the question: {clip(said, 500)}. Correct it."
            )


def _format_fault(name: str | None, payload: Json) -> str | None:
    try:
        TypeAdapter(_FORMATS.get(name, Any)).validate_json(to_json(payload))
    except ValidationError as error:
        return explain(error)
    return None
