"""The stages that every tool call goes through, whether a model, a planner or a workflow makes it.

1. Resume: if an earlier run of this call was cut off, ask a person whether to run it again.
2. Approve: guardrails judge the call, and then a person or a callback confirms it.
3. Run: from the cache, or else under the tool's cap, and after its intent is committed.
4. Judge the result with guardrails.
"""

import base64
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import TypeVar

import structlog

from taskloom_contract.errors import TaskloomError
from taskloom_contract.resources import Failure
from taskloom_contract.values import JsonObject
from taskloom_planner import spans
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.journal import parts
from taskloom_planner.journal.entries import Entry
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import ToolFinished
from taskloom_planner.journal.step import Step
from taskloom_planner.tool_calls import approval
from taskloom_planner.tool_calls.cache import CachedResult
from taskloom_planner.tool_calls.effects import Effect
from taskloom_planner.tool_calls.execution import execute
from taskloom_planner.tool_calls.failures import CutOff, describe
from taskloom_planner.tool_calls.hop_budget import HopBudget
from taskloom_planner.tool_calls.isolation.pool import place_in_pool
from taskloom_planner.tool_calls.state import CallState
from taskloom_planner.tools.confirmation import Confirmation
from taskloom_planner.tools.context import Paused
from taskloom_planner.tools.definition import Tool
from taskloom_planner.tools.result import CallFailed
from taskloom_planner.tools.signature import Bound

log = structlog.get_logger()

Outcome = TypeVar("Outcome", bound=ToolFinished | Entry)


class Stages:
    def __init__(self, host: Host, rules: Confirmation, guard: Guard) -> None:
        self._host = host
        self._rules = rules
        self._guard = guard
        self.hops = HopBudget(host)

    async def perform(
        self,
        call: CallState,
        tool: object,
        stages: Callable[[Effect], Awaitable[Outcome]],
    ) -> Outcome | ToolFinished:
        """Resume, and then do the other `stages`. Whatever goes wrong becomes the call's error."""
        effect = Effect(call, tool.auth_scopes if isinstance(tool, Tool) else frozenset())
        outcome: Outcome | ToolFinished
        with spans.execute_tool(call.name if tool else "unknown", call.step.key) as span:
            try:
                if held := self._guard.held(call.step, ToolFinished):
                    outcome = await self._judge(call, held)
                else:
                    # Before policy and validation, so no release turns a doubt into "it never ran".
                    await effect.resolve_earlier_run(
                        idempotent=isinstance(tool, Tool) and tool.idempotent,
                        rules=self._rules,
                    )
                    outcome = await stages(effect)
            except Exception as error:
                outcome = call.failed(effect.qualify(_as_failure(error)))
            spans.note_result(span, outcome.record if isinstance(outcome, Entry) else outcome)
        if isinstance(outcome, ToolFinished) and outcome.traceback and not call.is_replayed:
            where = {"task_id": self._host.job.task_id, "step": str(call.step.key)}
            log.error("tool.raised", **where, tool=call.name, trace=outcome.traceback)
        if isinstance(outcome, ToolFinished) and (note := self.note_on(call)):
            return outcome.changed(note=note)
        return outcome

    def note_on(self, call: CallState) -> str | None:
        if call.request.made_by == "workflow":
            return None
        return approval.note_for_model(
            call.step, call.redactor, is_spawn=call.name == "tasks.spawn"
        )

    async def approve(
        self,
        step: Step,
        tool: str,
        args: JsonObject,
        *,
        acts: bool,
        needs_a_yes: bool,
        scopes: frozenset[str] = frozenset(),
    ) -> JsonObject:
        """The arguments to go on with."""
        if scopes:
            self._guard.asking.scopes[tool] = scopes
        args = await self._guarded(step, tool, args, acts=acts)
        edited = await self.confirm(step, tool, args, needs_a_yes=needs_a_yes, scopes=scopes)
        if edited is None:
            return args
        return await self._guarded(step.under(parts.CONFIRMATION), tool, edited, acts=acts)

    async def confirm(
        self,
        step: Step,
        tool: str,
        args: JsonObject | None,
        *,
        needs_a_yes: bool,
        scopes: frozenset[str] = frozenset(),
    ) -> JsonObject | None:
        """Returns the arguments that were given with the yes, if any."""
        if (decision := approval.earlier_decision(step)) is None:
            if not needs_a_yes:
                return None
            if self._host.earlier_run:  # Its results include the denials.
                await approval.assume_given(step, tool)
                return None
            job, redactor = self._host.job, self._guard.redactor
            decision = await approval.confirm(step, tool, args, self._rules, job, redactor, scopes)
        if not decision.approve:
            raise approval.denial(decision)
        return decision.args and approval.unmasked(decision.args, args or {}, self._guard.redactor)

    async def with_edit(self, effect: Effect, tool: Tool, args: JsonObject) -> JsonObject:
        """Whoever lets a call that was cut off run again may change its arguments."""
        edit = effect.edit
        return await self._guarded(edit[0], tool.name, edit[1], acts=True) if edit else args

    async def run(self, call: CallState, tool: Tool, bound: Bound, effect: Effect) -> ToolFinished:
        if earlier := self._host.earlier_run:
            asked = call.step.header, tool.name, call.shown_args or {}, tool.spec.input_schema
            if recorded := earlier.tool_result(*asked, has_effects=tool.has_effects):
                call.is_replayed = True
                return await self._judge(call, recorded)
        cache = CachedResult(self._host, call, tool, tool.cache_ttl_s) if tool.cache_ttl_s else None
        if (record := await cache.get() if cache else None) is None:
            record = await self._execute(call, tool, bound, effect)
        elif cap := tool.max_concurrent:
            await self._host.limits.forgo_permit(f"tool:{tool.name}", cap, call.step.key)
        if images := record.images:
            record = await self._with_images_stored(record)
        record = await self._judge(call, record)
        if cache:
            await cache.put(record, images)
        return record

    async def _guarded(self, step: Step, tool: str, args: JsonObject, *, acts: bool) -> JsonObject:
        checked = await self._guard.check_call(step, tool, args, effect=acts)
        if checked.refusal is not None:
            raise CallFailed("guardrail", f"A guardrail refused this call: {checked.refusal}")
        return checked.value

    async def _execute(
        self, call: CallState, tool: Tool, bound: Bound, effect: Effect
    ) -> ToolFinished:
        self.hops.take(call.step)
        try:
            async with AsyncExitStack() as held:
                if tool.max_concurrent:
                    cap = f"tool:{tool.name}", tool.max_concurrent
                    await held.enter_async_context(self._host.limits.permit(*cap, call.step.key))
                if tool.isolated:
                    await held.enter_async_context(place_in_pool(self._host.job.task_id))
                if tool.max_concurrent or tool.isolated:
                    await call.step.proceed()
                # Last, so that nothing can halt between the intent and the tool's own code.
                if tool.has_effects:
                    await held.enter_async_context(effect.intended(idempotent=tool.idempotent))
                output = await execute(self._host, call, tool, bound)
        except CutOff as crash:
            await Effect(call, tool.auth_scopes).resolve_earlier_run(
                idempotent=False, rules=self._rules, cause=crash.message
            )
            raise
        except CallFailed as failure:
            return call.failed(effect.qualify(failure))
        except Paused as paused:
            await call.step.ask(paused.part, paused.question)
            raise
        return call.succeeded(output.result, output.images, output.files)

    async def _with_images_stored(self, record: ToolFinished) -> ToolFinished:
        keep = self._host.artifacts.keep_image
        ids = [await keep(base64.b64decode(image)) for image in record.images]
        fields = {name: getattr(record, name) for name in record.model_fields_set - {"images"}}
        return ToolFinished(**fields, image_ids=tuple(ids))

    async def _judge(self, call: CallState, record: ToolFinished) -> ToolFinished:
        checked = await self._guard.check_work(call.step, record)
        if checked.refusal is None:
            return checked.value
        said = f"The tool ran, but a guardrail withheld its result: {checked.refusal}"
        return checked.value.with_error(Failure(code="guardrail", message=call.redactor.text(said)))


def _as_failure(error: Exception) -> CallFailed:
    if isinstance(error, CallFailed):
        return error
    if isinstance(error, TaskloomError):
        return CallFailed(error.code, error.message, error_class=type(error).__name__)
    return CallFailed("tool_error", describe(error), raised=error)
