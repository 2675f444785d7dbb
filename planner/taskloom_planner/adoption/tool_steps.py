"""A framework's call of its own tool, taken through the stages of any tool call."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from itertools import count, takewhile

from pydantic_core import to_json

from taskloom_contract.resources import Failure
from taskloom_contract.restrictions import ToolPolicy
from taskloom_contract.values import Json, JsonObject, clean_text, clip
from taskloom_planner.adoption import binary
from taskloom_planner.adoption.declarations import Declarations
from taskloom_planner.adoption.deps import Deps
from taskloom_planner.adoption.packing import Unpackable, class_named, name_of
from taskloom_planner.agent_settings import AgentSettings
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.guardrails.redaction import MASK
from taskloom_planner.journal import parts
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import ToolFinished
from taskloom_planner.journal.step import Step
from taskloom_planner.tool_calls.effects import Effect
from taskloom_planner.tool_calls.overflow import fit
from taskloom_planner.tool_calls.policy import restriction
from taskloom_planner.tool_calls.stages import Stages
from taskloom_planner.tool_calls.state import CallRequest, CallState
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.definition import Tool
from taskloom_planner.tools.result import CallFailed, ToolResult

MAX_KEPT_BYTES = 20_000_000

_HOLDS_A_SECRET = (
    f"Not run: its arguments hold {MASK} in place of a secret, and it would act on that. Leave the "
    "secret out. The app's owner can allow secrets with `Guardrails(redact_secrets=False)`."
)


@dataclass(frozen=True)
class Returned:
    """From a framework's tool. All that the model will read of it is in `result`, or `error`."""

    result: Json = None
    kept: Json = None
    error: CallFailed | None = None


@dataclass(frozen=True)
class Running:
    """What a tool's function is given."""

    edited: JsonObject | None
    """The arguments, if a person or a rule has changed them."""
    answers: list[Json]
    """To the questions that earlier runs of this call have asked."""
    ask: Callable[[Json], Awaitable[None]]
    """Pauses the task. The call runs again, with one more answer."""


@dataclass(frozen=True)
class Call:
    id: str
    name: str
    args: JsonObject
    run: Callable[[Running], Awaitable[Returned]]
    description: str = ""
    needs_a_yes: bool = False
    """The framework wants it approved."""
    refusal: CallFailed | None = None
    may_edit: bool = True
    is_cleared: bool = False
    """It goes on with a call that has passed all checks."""

    @property
    def request(self) -> CallRequest:
        return CallRequest(self.name, to_json(self.args).decode(), "model")


@dataclass(frozen=True)
class Finished:
    """What the framework goes on with. It is read from the record, so a replay gives the same."""

    result: Json
    kept: Json
    error: Failure | None
    is_cut: bool = False
    """`result` is no longer of the tool's own form, but a preview."""
    raised: Exception | None = None
    """For the framework's own handlers of errors."""

    @property
    def text(self) -> str:
        if isinstance(self.result, str) and not self.error:
            return self.result
        return ToolResult(self.result, error=self.error).to_text()


class ToolSteps:
    def __init__(
        self,
        host: Host,
        agent: AgentSettings,
        declared: Declarations,
        tenant_policy: ToolPolicy | None,
        guard: Guard,
        stages: Stages,
        deps: Deps,
    ) -> None:
        self._host = host
        self._agent = agent
        self._declared = declared
        self._policies = (agent.tool_policy, *host.job.visibility, *filter(None, [tenant_policy]))
        self._guard = guard
        self._stages = stages
        self._deps = deps
        self._raised: dict[object, Exception] = {}

    def allows(self, name: str) -> bool:
        return restriction(self._declared.tool(name), self._policies, self._host.job.scopes) is None

    async def perform(self, asked: Call, step: Step) -> ToolFinished:
        tool, redactor = self._declared.tool(asked.name), self._guard.redactor
        name = clip(redactor.text(clean_text(asked.name)), 128)
        call = CallState(
            step, asked.request, redactor, name, self._guard.judges_results, asked.args
        )
        record = await self._stages.perform(call, tool, partial(self._call, asked, call, tool))
        fitted = await fit(record, self._agent.tool_limits, self._host.artifacts, keep_whole=False)
        if fitted.result is not record.result:
            fitted = fitted.changed(kept={**(fitted.kept or {}), "cut": True})
        if call.is_replayed and fitted.kept:
            self._deps.add(0, fitted.kept)
        return fitted

    def finished(self, step_key: object, seq: int, record: ToolFinished) -> Finished:
        self._deps.catch_up(seq)
        kept, original = record.kept or {}, self._raised.pop(step_key, None)
        if error := record.error:
            if error.code != "tool_error":  # As when a rule has withheld the result.
                return Finished(None, None, error)
            raised = _as_raised(kept.get("raised"), error, original)
            return Finished(None, kept.get("own"), error, raised=raised)
        pieces = kept.get("binary")
        result = (
            binary.put_back(record.result, pieces) if isinstance(pieces, list) else record.result
        )
        return Finished(result, kept.get("own"), None, is_cut="cut" in kept)

    async def _call(self, asked: Call, call: CallState, tool: Tool, effect: Effect) -> ToolFinished:
        if asked.refusal:
            raise asked.refusal
        if not self.allows(asked.name):
            raise CallFailed("unknown_tool", f"There is no tool {asked.name!r}. Use another.")
        if tool.has_effects and MASK in asked.request.arguments:
            raise CallFailed("invalid_arguments", _HOLDS_A_SECRET)
        if asked.is_cleared:
            return await self._stages.run(call, tool, partial(self._run, asked, None, call), effect)
        args = await self._stages.approve(
            call.step,
            tool.name,
            asked.args,
            acts=tool.has_effects,
            needs_a_yes=asked.needs_a_yes
            or self._agent.confirmation.requires(tool.name, asked.description),
            scopes=tool.auth_scopes,
        )
        call.args = args = await self._stages.with_edit(effect, tool, args)
        edited = None if args == asked.args else args
        if edited is not None and not asked.may_edit:
            raise CallFailed("denied", "Its arguments were edited, which the agent does not allow.")
        return await self._stages.run(call, tool, partial(self._run, asked, edited, call), effect)

    async def _run(
        self, asked: Call, edited: JsonObject | None, call: CallState, ctx: ToolContext
    ) -> Json:
        recorded = (call.step.recorded(parts.pause_answer(number)) for number in count())
        answers = [await ctx.pause("await_input") for _ in takewhile(bool, recorded)]
        self._deps.catch_up(math.inf)
        before = call.kept or {}
        try:
            returned = await asked.run(Running(edited, answers, partial(ctx.pause, "await_input")))
        except Unpackable as unkept:
            raise _unkept(f"it holds {unkept}. Return data: JSON, models or dataclasses") from None
        except Exception as error:
            self._raised[call.step.key] = error
            self._keep(call, before, raised=name_of(type(error)))
            raise
        pieces: list[Json] = []
        result = binary.take_out(returned.result, pieces)
        self._keep(call, before, own=returned.kept, binary=pieces)
        if returned.error:
            raise returned.error
        return result

    def _keep(self, call: CallState, before: JsonObject, **given: Json) -> None:
        """`before` is of an earlier try."""
        earlier, pieces = before.get("deps"), given.pop("binary", None)
        changes = [
            *(earlier if isinstance(earlier, list) else ()),
            *self._deps.take_changes(call.redactor),
        ]
        kept = {name: call.redactor.value(value) for name, value in given.items()}
        kept |= {"deps": changes, "binary": pieces}
        call.kept = {name: value for name, value in kept.items() if value}
        if call.kept and len(to_json(call.kept)) > MAX_KEPT_BYTES:
            call.kept = None
            raise _unkept(
                f"its files and its changes to the agent's state are over {MAX_KEPT_BYTES:,} "
                "bytes. Store them elsewhere, and return where they are"
            )


def _unkept(why: str) -> CallFailed:
    return CallFailed("invalid_result", f"The tool ran, but its result cannot be stored: {why}.")


def _as_raised(name: Json, error: Failure, original: Exception | None) -> Exception | None:
    """A stand-in of the same class, in a replay or where a part of the message has been masked."""
    if name is None or (original and str(original) in error.message):
        return original
    kind = class_named(str(name))
    if not (kind and issubclass(kind, Exception)):
        return RuntimeError(error.message)
    said = error.message.removeprefix(f"{kind.__name__}: ")
    try:
        stand_in: Exception = kind.__new__(kind)
        stand_in.args = (said,)
        return stand_in if str(stand_in) == said else RuntimeError(said)
    except Exception:
        return RuntimeError(said)
