"""`ctx.step`: a function, or a tool with all that protects it."""

import inspect
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import structlog
from pydantic_core import from_json, to_json

from taskloom_contract.errors import InvalidRequest, TaskloomError
from taskloom_contract.json_form.walk import tagged
from taskloom_contract.resources import Failure
from taskloom_contract.restrictions import ToolPolicy
from taskloom_contract.task_errors import StepFailed
from taskloom_contract.values import Json, clean_text, clip
from taskloom_planner.agent_settings import TaskSettings
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.journal import parts
from taskloom_planner.journal.class_names import class_named
from taskloom_planner.journal.records import Record, StepFinished, StepRaised, ToolFinished
from taskloom_planner.journal.step import Step, ms_since
from taskloom_planner.thread_pool import blaming
from taskloom_planner.threads import USER_ERRORS, result_of
from taskloom_planner.tool_calls.effects import Effect
from taskloom_planner.tool_calls.failures import describe
from taskloom_planner.tool_calls.output import images_of
from taskloom_planner.tool_calls.policy import restriction
from taskloom_planner.tool_calls.stages import Stages
from taskloom_planner.tool_calls.state import CallRequest, CallState
from taskloom_planner.tools.callables import outline
from taskloom_planner.tools.confirmation import Confirmation
from taskloom_planner.tools.definition import Tool
from taskloom_planner.tools.hints import ForPydantic, Names
from taskloom_planner.tools.result import CallFailed, ToolResult
from taskloom_planner.tools.waits import checked_name
from taskloom_planner.workflows.calls import Calls
from taskloom_planner.workflows.typed import MAX_CHARS, Typed, class_name_of, typed

log = structlog.get_logger()

MAX_MESSAGE_CHARS = 4000


@dataclass(frozen=True)
class _Call:
    name: str
    function: Callable[..., object]
    args: Sequence[object]
    kwargs: Mapping[str, object]
    returns: Typed

    def check(self) -> None:
        self.returns.check_stored_whole("Its result")


class Steps:
    def __init__(
        self, calls: Calls, guard: Guard, rules: Confirmation, policy: ToolPolicy | None
    ) -> None:
        """`policy` is the tenant's."""
        self._calls = calls
        self._host = host = calls.host
        self._guard = guard
        self._rules = rules
        self._visibility = (*host.job.visibility, policy) if policy else host.job.visibility
        self._stages = Stages(host, rules, guard)

    async def run(
        self, name: str, function: Any, args: Sequence[object], kwargs: Mapping[str, object]
    ) -> Any:
        checked_name(name)
        if isinstance(function, TaskSettings):
            raise InvalidRequest(
                f"The step {name!r} was given {function.name!r}, which is no function. Run an "
                "agent or a workflow with `ctx.run`."
            )
        if not callable(function):
            if inspect.iscoroutine(function):
                function.close()
            raise InvalidRequest(
                f"The step {name!r} was given {type(function).__name__}, and no function. Do not "
                "call it yourself; write `ctx.step(name, function, *args)`."
            )
        call = _Call(name, function, args, kwargs, typed(_result_hint(function)))
        work = self._run_tool if isinstance(function, Tool) else self._run_function
        given = *args, *(each for keyword in sorted(kwargs) for each in (keyword, kwargs[keyword]))
        entry = await self._calls.make("step", name, partial(work, call), *given, function=function)
        match record := entry.record:
            case StepRaised() | ToolFinished() if record.error:
                error, kind = record.error, record.error_class or record.error.code
                raise StepFailed(name, error.message, error.code, kind)
            case ToolFinished():
                return await self._tool_result(call, record)
        return await self._result(call, await self._calls.journal.expect(entry, StepFinished))

    async def _run_tool(self, asked: _Call, step: Step) -> ToolFinished:
        tool: Any = asked.function
        asked.check()
        call = self._state(step, tool.name)

        async def stages(effect: Effect) -> ToolFinished:
            if why := restriction(tool, self._visibility, self._host.job.scopes):
                raise CallFailed("tool_denied", why)
            given, bound = tool.signature.bind_values(asked.args, asked.kwargs)
            call.args = given
            args = await self._stages.approve(
                step.under(parts.checks_of(f"{tool.name} {to_json(given).decode()}")),
                tool.name,
                given,
                acts=tool.has_effects,
                needs_a_yes=self._rules.requires(tool.name, tool.desc)
                or self._rules.names(asked.name),
                scopes=tool.auth_scopes,
            )
            call.args = args = await self._stages.with_edit(effect, tool, args)
            # The Python values themselves, unless a rule or a person has changed them.
            bound = bound if args == given else tool.signature.bind(args)
            return await self._stages.run(call, tool, bound, effect)

        record = await self._stages.perform(call, tool, stages)
        if len(to_json(record.result)) > MAX_CHARS:
            said = f"The tool ran, but its result is over {MAX_CHARS:,} characters. Make it a file."
            record = record.with_error(Failure(code="invalid_result", message=said))
        return record.changed(name=self._calls.shown(asked.name))

    async def _run_function(self, asked: _Call, step: Step) -> Record:
        name, redactor = self._calls.shown(asked.name), self._calls.redactor
        started = time.monotonic()
        if earlier := self._host.earlier_run:
            return earlier.step_result(step.key, name)
        asked.check()

        def write(returned: object) -> tuple[Json, str | None]:
            try:
                written = asked.returns.dump(returned)
            except ValueError as error:
                raise CallFailed("invalid_result", f"Its result is {error}.") from error
            if kind := class_name_of(returned) if asked.returns.is_any else None:
                typed(type(returned)).check_stored_whole("Its result")
            return written, kind

        try:
            await self._clear(asked, step)
            with blaming(f"step {name}"):
                result, kind = await result_of(
                    partial(asked.function, *asked.args, **asked.kwargs),
                    write,
                    is_async=inspect.iscoroutinefunction(asked.function),
                )
        except USER_ERRORS as error:
            trace = redactor.traceback(error)
            log.error(
                "step.raised", task_id=self._host.job.task_id, step=str(step.key), trace=trace
            )
            is_ours = isinstance(error, CallFailed | TaskloomError)
            said = redactor.text(clean_text(str(error) if is_ours else describe(error)))
            code = error.code if isinstance(error, CallFailed) else "tool_error"
            return StepRaised(
                name=name,
                error=Failure(code=code, message=clip(said, MAX_MESSAGE_CHARS)),
                error_class=type(error).__name__ if code == "tool_error" else code,
                traceback=trace,
                latency_ms=ms_since(started),
            )
        done = StepFinished(
            name=name, result=self._calls.redacted(result, name), latency_ms=ms_since(started)
        )
        return done.changed(result_class=kind) if kind else done

    async def _clear(self, asked: _Call, step: Step) -> None:
        """A function runs unasked, unless a rule names it, or it was a tool that was cut off."""
        rules, label = self._rules, self._calls.shown(asked.name)
        effect = Effect(self._state(step, label))
        await effect.resolve_earlier_run(idempotent=False, rules=rules)
        is_named = rules.names(asked.name) or rules.names(getattr(asked.function, "__name__", ""))
        await self._stages.confirm(step, label, None, needs_a_yes=is_named)

    def _state(self, step: Step, name: str) -> CallState:
        request = CallRequest(name, "", "workflow")
        return CallState(step, request, self._calls.redactor, name, self._guard.judges_results)

    async def _result(self, call: _Call, record: StepFinished) -> Any:
        kind, what = call.returns, f"The result of the step {call.name!r}"
        if kind.is_any and record.result_class:
            if (found := class_named(record.result_class)) is None:
                fault = "there is no such class, and the function has no return annotation"
                await self._calls.misfit(what, record.result_class, fault)
            kind = typed(found)
        return await self._calls.read(kind, record.result, what)

    async def _tool_result(self, call: _Call, record: ToolFinished) -> Any:
        stored, in_order = record.result, self._calls.journal.in_order
        if _result_hint(call.function) is ToolResult:
            with in_order():
                images = await images_of(record, self._host)
            return ToolResult(typed(Any).read(stored), images, files=record.files)
        if record.artifacts and call.returns.has_artifacts:
            with in_order():
                stored = await self._with_artifacts(stored, {file.id for file in record.artifacts})
        return await self._calls.read(call.returns, stored, f"The result of the step {call.name!r}")

    async def _with_artifacts(self, value: Json, own: set[str]) -> Json:
        """With the content of each field that was marked `AsArtifact` back in its place."""
        match value:
            case {"artifact": {"id": str(file_id), "type": kind}} if file_id in own:
                content = await self._host.artifacts.download(file_id)
                return from_json(content) if kind == "application/json" else tagged(content)
            case dict():
                return {key: await self._with_artifacts(it, own) for key, it in value.items()}
            case list():
                return [await self._with_artifacts(item, own) for item in value]
        return value


def _result_hint(function: Any) -> Any:
    if isinstance(function, Tool):
        return function.signature.result_hint
    if inspect.isclass(function):
        return function
    try:
        about = outline(function)
    except (TypeError, ValueError):  # As for many that are written in C.
        return Any
    if about.returns is inspect.Parameter.empty:
        return Any
    names = Names(about.function)
    try:
        return ForPydantic(names)(names.hint(about.returns))
    except (AttributeError, NameError, SyntaxError, TypeError):
        return Any
