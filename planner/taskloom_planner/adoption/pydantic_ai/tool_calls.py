"""A call of one of the agent's tools."""

import inspect
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic_ai import ToolCallPart, ToolFailed
from pydantic_ai.durable_exec import ToolsetCallToolParams
from pydantic_core import from_json, to_json, to_jsonable_python

from taskloom_contract.values import Json, JsonObject
from taskloom_planner.adoption.packing import is_json
from taskloom_planner.adoption.pydantic_ai.model_calls import Work
from taskloom_planner.adoption.runs import Run
from taskloom_planner.adoption.tool_steps import Call, Finished, Returned, Running
from taskloom_planner.tools.result import CallFailed

_USUAL = {"kind": "tool_return"}
_WAITS = {"approval_required": "an approval", "call_deferred": "a result from outside"}


async def call_tool(run: Run, params: ToolsetCallToolParams, work: Work) -> Json:
    call_id = params.ctx.tool_call_id or ""
    name, args = _as_asked(run, call_id, params)

    async def perform(running: Running) -> Returned:
        given = params if running.edited is None else await _edited(params, args, running.edited)
        _, stored = await work(given)
        assert isinstance(stored, dict)
        return _taken_apart(
            {key: value for key, value in stored.items() if value or key == "result"}
        )

    description = params.tool.tool_def.description if params.tool else None
    finished = await run.tool(Call(call_id, name, args, perform, description or ""))
    if finished.raised:
        raise finished.raised
    return _put_together(finished)


def _as_asked(run: Run, call_id: str, params: ToolsetCallToolParams) -> tuple[str, JsonObject]:
    """The model's name for the tool, and its arguments with any changes that hooks have made.

    Defaults stay out, since one that is random would make the call another in a replay.
    """
    given = params.tool_args
    asked = [call for call in run.calls if call.id == call_id]
    if len(asked) != 1:  # Another tool has made the call, or the model has used an id twice.
        return params.name, to_jsonable_python(given, serialize_unknown=True)
    sent: JsonObject = {}
    with suppress(ValueError):
        sent = dict(from_json(asked[0].arguments))
    changed = {k: v for k, v in given.items() if k in sent and v != sent[k] and is_json(v)}
    return asked[0].name, sent | changed


async def _edited(
    params: ToolsetCallToolParams, before: JsonObject, edited: JsonObject
) -> ToolsetCallToolParams:
    tool, ctx = params.tool, params.ctx
    assert tool
    try:
        args = tool.args_validator.validate_json(to_json(edited), context=ctx.validation_context)
        if hooks := ctx.root_capability:  # They may guard the tool, or add to its arguments.
            call = ToolCallPart(params.name, edited, ctx.tool_call_id or "")
            args = await hooks.before_tool_execute(
                ctx, call=call, tool_def=tool.tool_def, args=args
            )
        unedited = [key for key in before if key in edited and edited[key] == before[key]]
        args |= {key: params.tool_args[key] for key in unedited if key in params.tool_args}
        if tool.args_validator_func and inspect.isawaitable(
            checking := tool.args_validator_func(ctx, **args)
        ):
            await checking
    except Exception as error:
        raise CallFailed(
            "invalid_arguments", f"The edited arguments were refused: {error}"
        ) from None
    return replace(params, tool_args=args)


def _taken_apart(stored: JsonObject) -> Returned:
    """Into what the model reads, which rules may change, and the rest."""
    kind = str(stored["kind"])
    if kind in _WAITS:
        return Returned(f"It waits for {_WAITS[kind]}.", stored)
    if kind == "validation_error":
        stored.pop("title", None)
        stored |= {"kind": "model_retry", "message": to_json(stored.pop("errors", [])).decode()}
    if "result" not in stored:
        return Returned(None, stored, CallFailed("tool_error", str(stored.pop("message", ""))))
    result = stored.pop("result")
    if kind != "tool_content_result" and isinstance(result, dict) and _is_wrapper(kind, result):
        read = {
            key: result.pop(key)
            for key in ("return_value", "content")
            if result.get(key) is not None
        }
        stored |= {"wrapper": result, "has_content": "content" in read}
        result = read if "content" in read else read.get("return_value")
    return Returned(result, None if stored == _USUAL else stored)


def _is_wrapper(kind: str, result: JsonObject) -> bool:
    return kind == "tool_return_with_raw_content" or result.get("kind") == "tool-return"


def _put_together(finished: Finished) -> Json:
    stored: dict[str, Any] = dict(finished.kept if isinstance(finished.kept, dict) else _USUAL)
    if finished.error:
        if finished.kept is None:
            raise ToolFailed(finished.text)
        return {**stored, "message": finished.error.message}
    if stored["kind"] in _WAITS:
        return stored
    result, has_content = finished.result, stored.pop("has_content", False)
    if (wrapper := stored.pop("wrapper", None)) is None:
        return {**stored, "result": result}
    if has_content and not finished.is_cut and isinstance(result, dict):
        return {**stored, "result": {**wrapper, "return_value": None, **result}}
    wrapper = {**wrapper, "kind": "tool-return", "return_value": result}
    return {**stored, **_USUAL, "result": wrapper}
