"""Which tool calls need a yes before they run, and who gives it."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeAlias, TypedDict, Unpack

from pydantic import Field, field_validator, model_validator

from taskloom_contract.many import Many
from taskloom_contract.requests import Decision
from taskloom_contract.values import Frozen, Key

_CAMEL_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class ConfirmationRequest:
    """What a confirmation callback decides on."""

    tool: str
    args: dict[str, Any]
    """As JSON. Their types depend on the tool."""
    task_id: str
    session_id: str
    tenant_id: str
    user_id: str | None


Callback: TypeAlias = Callable[[ConfirmationRequest], bool | Decision | Awaitable[bool | Decision]]


Approvers = Annotated[tuple[Key, ...], Field(max_length=200)]


class ConfirmationFields(TypedDict, total=False):
    always: Many[str]
    """Names or globs of the tools that need a yes."""
    never: Many[str]
    """Names or globs of the tools that need none."""
    patterns: Many[str]
    """Whole words or phrases, in any case, sought in a tool's name and description."""
    default: Literal["proceed", "confirm"]
    """For a tool that nothing above matches."""
    callback: Callback | None
    """Decides in place of a person. If it raises, the call is denied."""
    expires_in_s: float | None
    """An approval that nobody has decided by then is denied."""
    approvers: Many[str]
    """The actors who may decide, unless the job is their own. By default, any approver."""


class Confirmation(Frozen):
    """The first of `always`, `never`, `patterns` and `default` that matches a tool decides."""

    always: tuple[Key, ...] = ()
    never: tuple[Key, ...] = ()
    patterns: tuple[Key, ...] = ()
    default: Literal["proceed", "confirm"] = "proceed"
    callback: Callback | None = None
    expires_in_s: float | None = Field(default=None, gt=0, le=10**9)
    approvers: Approvers = ()

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[ConfirmationFields]) -> None: ...

    @field_validator("patterns")
    @classmethod
    def _have_words(cls, patterns: tuple[str, ...]) -> tuple[str, ...]:
        if wordless := [pattern for pattern in patterns if not _WORD.search(pattern)]:
            raise ValueError(f"{wordless[0]!r} has no word to match; put globs in `always`")
        return patterns

    @model_validator(mode="after")
    def _has_one_decider(self) -> Self:
        if self.callback and self.approvers:
            raise ValueError("a `callback` decides in place of `approvers`; leave one of them out")
        return self

    def names(self, tool: str) -> bool:
        """Whether `always` holds the tool. No other rule applies to a built-in one."""
        return any(fnmatchcase(tool, glob) for glob in self.always)

    def requires(self, tool: str, description: str) -> bool:
        if self.names(tool):
            return True
        if any(fnmatchcase(tool, glob) for glob in self.never):
            return False
        texts = (tool, _CAMEL_HUMP.sub(" ", tool), description) if self.patterns else ()
        found = any(_words(p) in text for text in map(_words, texts) for p in self.patterns)
        return found or self.default == "confirm"


def _words(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.casefold()))} "
