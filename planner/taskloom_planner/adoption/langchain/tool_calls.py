"""A call of one of the agent's tools, inside all middleware."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from langchain_core.messages import BaseMessage, ToolMessage, convert_to_messages
from langgraph.errors import GraphInterrupt
from langgraph.prebuilt.tool_node import ToolCallRequest
from langgraph.types import Command

from taskloom_contract.values import JsonObject, plain
from taskloom_planner.adoption.langchain import interrupts
from taskloom_planner.adoption.packing import pack, unpack
from taskloom_planner.adoption.runs import Run
from taskloom_planner.adoption.tool_steps import Call, Returned, Running
from taskloom_planner.tools.result import CallFailed

_SEND = "__pregel_send"


async def call_tool(
    run: Run, execute: Callable[..., Awaitable[Any]], request: ToolCallRequest
) -> Any:
    asked, settings = request.tool_call, request.runtime.config["configurable"]
    call_id, send, has_written = asked["id"] or "", settings[_SEND], False
    bare = ToolMessage("", name=asked["name"], tool_call_id=call_id)

    async def perform(running: Running) -> Returned:
        """A tool may write to the graph's state past its result, as deepagents' file tools do."""
        nonlocal has_written
        writes: list[Any] = []

        def note(more: list[tuple[str, Any]]) -> None:
            writes.extend([name, value] for name, value in more if not name.startswith("__"))
            send(more)

        args = asked["args"] if running.edited is None else running.edited
        settings[_SEND], has_written = note, True
        interrupts.provide(running.answers)
        try:
            output = await execute(request.override(tool_call={**asked, "args": args}))
        except GraphInterrupt as stop:
            await running.ask(interrupts.question_of(stop))
            raise
        finally:
            settings[_SEND] = send
        return _taken_apart(output, bare, writes)

    refusal = None
    if request.tool is None:
        refusal = CallFailed("unknown_tool", f"There is no tool {asked['name']!r}. Use another.")
    args, description = plain(asked["args"]), request.tool.description if request.tool else ""
    assert isinstance(args, dict)
    finished = await run.tool(
        Call(call_id, asked["name"], args, perform, description, refusal=refusal)
    )
    if finished.raised:
        raise finished.raised
    kept = unpack(finished.kept) or {}
    if "writes" in kept and not has_written:
        send([tuple(write) for write in kept["writes"]])
    output = kept.get("output", bare)
    said = _messages_in(output)
    contents = finished.result if len(said) > 1 and not finished.is_cut else [finished.result]
    for message, content in zip(said, contents if isinstance(contents, list) else (), strict=False):
        is_whole = isinstance(content, str | list) and not finished.is_cut
        message.content = content if is_whole else finished.text  # type: ignore[assignment]
    if answer := _answer_among(said):
        answer.tool_call_id = call_id  # In a replay with another model, the id is new.
        if finished.error:
            answer.status = "error"
            answer.content = finished.error.message if kept else finished.text
    return output


def _taken_apart(output: Any, bare: ToolMessage, writes: list[Any]) -> Returned:
    """Into what the model reads, which rules may change, and the rest."""
    said = _messages_in(output := _with_message_objects(output))
    answer, contents = _answer_among(said), [message.content for message in said]
    has_failed = answer is not None and answer.status == "error" and len(said) == 1
    error = CallFailed("tool_error", str(said[0].text)) if has_failed else None
    try:
        for message in said:
            message.content = ""
        kept: JsonObject = {} if output == bare else {"output": pack(output)}
    finally:  # They may be in the graph's state too.
        for message, content in zip(said, contents, strict=True):
            message.content = content
    if writes:
        kept["writes"] = pack(writes)
    read = plain(contents[0] if len(contents) == 1 else contents or None)
    return Returned(None if error else read, kept or None, error)


def _with_message_objects(output: Any) -> Any:
    if isinstance(output, list):
        return [*map(_with_message_objects, output)]
    if (
        isinstance(output, Command)
        and isinstance(output.update, dict)
        and (given := output.update.get("messages"))
    ):
        listed = convert_to_messages(given if isinstance(given, list) else [given])
        return replace(output, update={**output.update, "messages": listed})
    return output


def _messages_in(output: Any) -> list[BaseMessage]:
    if isinstance(output, Command):
        output = output.update.get("messages") if isinstance(output.update, dict) else None
    if isinstance(output, list):
        return [message for each in output for message in _messages_in(each)]
    return [output] if isinstance(output, BaseMessage) else []


def _answer_among(said: list[BaseMessage]) -> ToolMessage | None:
    return next((each for each in reversed(said) if isinstance(each, ToolMessage)), None)
