"""From the text that a model wrote to arguments that fit, and what happens if they never do."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Protocol

from taskloom_contract.values import Json, JsonObject
from taskloom_planner.argument_text import settled
from taskloom_planner.journal.halts import Failed
from taskloom_planner.journal.records import ToolFinished
from taskloom_planner.journal.step import Step
from taskloom_planner.messages import Message, ToolSpec, data_message
from taskloom_planner.tool_calls.state import CallState
from taskloom_planner.tools.definition import Tool
from taskloom_planner.tools.readings import read_json, understood
from taskloom_planner.tools.signature import BadArguments

_REPAIR = (
    "A tool call lacks required arguments. Give just the missing ones as a JSON object, taking "
    "their values from the conversation."
)


class CallingModel(Protocol):
    """What a tool call needs of the model that has made it."""

    def transcript(self) -> str: ...
    async def fill(
        self, step: Step, messages: Sequence[Message], schema: JsonObject
    ) -> JsonObject: ...


def decode(text: str) -> JsonObject:
    with suppress(ValueError):
        if isinstance(args := read_json(text), dict):
            return args
    try:
        args = read_json(settled(text))
    except ValueError as error:
        raise BadArguments(f"they cannot be read as JSON ({error})") from None
    if not isinstance(args, dict):
        raise BadArguments("they must be one JSON object")
    return args


def fitted(args: JsonObject, tool: Tool) -> JsonObject:
    """The arguments as the tool takes them, or else `BadArguments`. No model is asked."""
    args, fault = _reading(args, tool.spec, tool.signature.bind, tool.signature.keep_digits)
    if fault:
        raise fault
    return args


async def repair(
    call: CallState,
    spec: ToolSpec,
    check: Callable[[JsonObject], object],
    model: CallingModel,
    keep_digits: Callable[[JsonObject], JsonObject] = dict,
) -> None:
    """Validate the call's arguments. If some are only missing, ask the model once for those."""
    args, fault = _reading(call.args or {}, spec, check, keep_digits)
    call.args = args
    if fault is None:
        return
    if not (missing := fault.missing) or call.request.made_by != "model":
        raise fault
    about: Json = {
        "conversation": model.transcript(),
        "tool": spec.name,
        "description": spec.description,
        "given": call.redactor.value(args),
        "missing": list(missing),
    }
    messages = [Message("system", _REPAIR), data_message("The call", about)]
    filled = await model.fill(call.step, messages, _narrowed(spec, missing))
    call.args = args = args | {name: filled[name] for name in missing if name in filled}
    check(args)


def _reading(
    args: JsonObject,
    spec: ToolSpec,
    check: Callable[[JsonObject], object],
    keep_digits: Callable[[JsonObject], JsonObject],
) -> tuple[JsonObject, BadArguments | None]:
    """Arguments that fit are left as they are, since a validator may have its own use for text."""
    fault = _fault(check, args)
    if fault and (reading := understood(args, spec.input_schema)) != args:
        args, fault = reading, _fault(check, reading)
    return keep_digits(args), fault


def _fault(check: Callable[[JsonObject], object], args: JsonObject) -> BadArguments | None:
    try:
        check(args)
    except BadArguments as error:
        return error
    return None


def _narrowed(spec: ToolSpec, names: Iterable[str]) -> JsonObject:
    known = spec.input_schema.get("properties")
    properties = {name: known.get(name, {}) if isinstance(known, dict) else {} for name in names}
    shared = {k: v for k, v in spec.input_schema.items() if k in ("$defs", "definitions")}
    return {"type": "object", "properties": properties, "required": [*properties], **shared}


class ArgumentFailures:
    """Counts, by tool, the replies in a row in which no call of it had valid arguments.

    It reads only finished records, so a replay counts the same.
    """

    def __init__(self, at_most: int) -> None:
        self._at_most = at_most
        self._streaks: Counter[str] = Counter()

    def count(self, reply: Iterable[ToolFinished]) -> Failed | None:
        wrong: dict[str, str] = {}
        right = set()
        for call in reply:
            if call.error and call.error.code == "invalid_arguments":
                wrong[call.tool] = call.error.message
            else:
                right.add(call.tool)
        self._streaks.update(wrong.keys())
        for tool in right:
            self._streaks.pop(tool, None)
        for tool, last in wrong.items():
            if (times := self._streaks[tool]) >= self._at_most:
                del self._streaks[tool]  # If the task is retried, it starts afresh.
                said = (
                    f"The arguments for {tool!r} were wrong {times} times in a row. Describe its "
                    f"parameters better, or give it `examples`. The last error: {last}"
                )
                return Failed("invalid_arguments", said, "no_path")
        return None
