"""Declaring guardrail rules: their input, their verdicts, and an agent's set of rules."""

import json
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias, TypedDict, Unpack

from pydantic import Field, ValidationError, field_validator, model_validator

from taskloom_contract.errors import ConfigError, explain
from taskloom_contract.many import Many
from taskloom_contract.values import Frozen, Key
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal.records import Stage

Action = Literal["allow", "redact", "retry", "pause", "stop"]
"""From the mildest to the strictest."""
Mode = Literal["enforce", "shadow"]


@dataclass(frozen=True, kw_only=True)
class Subject:
    """The value that a rule checks, with its stage and task. Secrets are already redacted."""

    stage: Stage
    value: Any
    """The query or steering text, a call's arguments, a tool's result, or the answer, as JSON."""
    tool: str | None = None
    agent: str = ""
    task_id: str = ""
    tenant_id: str = "default"
    user_id: str | None = None

    @property
    def text(self) -> str:
        """`value`, as JSON unless it is text."""
        value = self.value
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class Verdict:
    action: Action
    reason: str = ""
    passages: tuple[str, ...] = field(default=(), repr=False)

    @classmethod
    def allow(cls) -> Self:
        return cls("allow")

    @classmethod
    def redact(cls, *passages: str, reason: str = "") -> Self:
        """Continue with these passages masked. With no passages, this is the same as `allow`."""
        if not all(isinstance(passage, str) for passage in passages):
            raise TypeError("pass each passage as a string, as in `Verdict.redact(*found)`")
        return cls("redact" if any(passages) else "allow", reason, passages)

    @classmethod
    def retry(cls, feedback: str) -> Self:
        """Refuse, and tell the model why, so that it can try something else."""
        return cls("retry", feedback)

    @classmethod
    def pause(cls, reason: str) -> Self:
        """Let a person decide."""
        return cls("pause", reason)

    @classmethod
    def stop(cls, reason: str) -> Self:
        """Fail the task, with the code `guardrail`."""
        return cls("stop", reason)


Check: TypeAlias = Callable[[Subject], Verdict | Awaitable[Verdict | None] | None]
"""Sync or async. `None` allows. A check that raises or runs out of time stops the task."""


class Rule(Frozen):
    name: Key
    stages: frozenset[Stage] = Field(min_length=1)
    check: Check
    mode: Mode = "enforce"
    """A `shadow` rule's verdicts are logged as events, but not enforced."""
    slow: bool = False
    """Run in the background. The task awaits the verdict only before a side effect or its end."""
    timeout_s: float = Field(default=30, gt=0, le=3600)


def rule(
    *stages: Stage,
    name: str | None = None,
    mode: Mode = "enforce",
    slow: bool = False,
    timeout_s: float = 30,
) -> Callable[[Check], Rule]:
    """Make a function into a rule for these stages."""
    if not stages or not all(isinstance(stage, str) for stage in stages):
        raise ConfigError('A rule needs its stages. Write, for example, `@rule("output")`.')

    def declare(check: Check) -> Rule:
        called = name or getattr(check, "__name__", type(check).__name__)
        try:
            return Rule(
                name=called,
                stages=frozenset(stages),
                check=check,
                mode=mode,
                slow=slow,
                timeout_s=timeout_s,
            )
        except ValidationError as error:
            raise ConfigError(f"Correct the rule {called!r}: {explain(error)}.") from None

    return declare


def tool_allowlist(
    *tools: str, otherwise: Literal["retry", "pause", "stop"] = "stop", mode: Mode = "enforce"
) -> Rule:
    """A rule that objects to a tool call unless the tool's name matches one of these globs."""
    if otherwise not in ("retry", "pause", "stop") or not all(isinstance(t, str) for t in tools):
        raise ConfigError(
            'Write `tool_allowlist("kb_*", "refund")`, with `otherwise` as retry, pause or stop.'
        )

    async def check(call: Subject) -> Verdict | None:
        if any(fnmatchcase(call.tool or "", pattern) for pattern in tools):
            return None
        return Verdict(otherwise, f"The tool {call.tool!r} is not on the allowlist.")

    return rule("tool_call", name="tool_allowlist", mode=mode)(check)


class GuardrailsFields(TypedDict, total=False):
    rules: Many[Rule]
    """Made with `@rule(...)` or `tool_allowlist(...)`."""
    redact_secrets: bool
    """Whether to redact well-known key formats. `tool_context` values are always redacted."""


class Guardrails(Frozen):
    """An agent's rules. A plain list of rules is accepted in its place."""

    rules: tuple[Rule, ...] = ()
    redact_secrets: bool = True

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[GuardrailsFields]) -> None: ...

    @model_validator(mode="before")
    @classmethod
    def _from_list(cls, given: object) -> object:
        return {"rules": given} if isinstance(given, list | tuple) else given

    @field_validator("rules", mode="before")
    @classmethod
    def _are_rules(cls, rules: object) -> object:
        for given in rules if isinstance(rules, list | tuple) else ():
            if not isinstance(given, Rule):
                name = getattr(given, "__name__", given)
                raise ValueError(f'{name!r} is no rule; decorate it with @rule("output") or such')
        return rules

    def redactor(self, tool_context: Mapping[str, object]) -> Redactor:
        return Redactor.of(tool_context, known_shapes=self.redact_secrets)
