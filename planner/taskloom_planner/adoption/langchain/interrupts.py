"""`interrupt()`, which stops its node and has it run again with the answer."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from langgraph.config import get_config
from langgraph.errors import GraphInterrupt

from taskloom_contract.values import Json, plain
from taskloom_planner.adoption.langchain.messages import decoded
from taskloom_planner.adoption.runs import Run
from taskloom_planner.adoption.tool_steps import Call

_APPROVE = {"type": "approve"}


def provide(answers: Sequence[object]) -> None:
    """For the current node's next calls of `interrupt`, which count on from its earlier ones."""
    pad = get_config()["configurable"]["__pregel_scratchpad"]
    pad.resume[:] = [*[None] * (pad.interrupt_counter() + 1), *answers]


def question_of(stop: GraphInterrupt) -> Json:
    return plain(stop.args[0][0].value)


async def answered(run: Run, name: str, work: Callable[[], Awaitable[Any]]) -> Any:
    """A request to approve tool calls becomes approvals of their steps. Any other is a pause."""
    answers: list[object] = []
    while True:
        try:
            return await work()
        except GraphInterrupt as stop:
            question, allowed = question_of(stop), str(stop.args[0][0].response_schema)
        if (answer := _approved(run, question, allowed)) is None:
            text = question if isinstance(question, str) else "The agent has a question."
            answer = await run.ask(f"{name}.{len(answers)}", text, {"value": question})
        provide(answers := [*answers, answer])


def _approved(run: Run, question: Any, allowed: str) -> object:
    """`allowed` is the schema of the answer, as text."""
    match question:
        case {"action_requests": [*asked], "review_configs": [*configs]}:
            answer: object = {"decisions": [_APPROVE] * len(asked)}
            choices = [str(config["allowed_decisions"]) for config in configs]
        case {"type": "tool_approval", "name": _, "args": _}:
            asked, answer, choices = [question], _APPROVE, [allowed]
        case _:
            return None
    names = [action["name"] for action in asked]
    if any(map(run.is_built_in, names)) or not all("'approve'" in each for each in choices):
        return None
    # Middleware may change a call's id or arguments, so all are asked about that are not cleared.
    made = [(call.name, decoded(call.arguments)) for call in run.calls]
    gated = [(action["name"], action["args"]) for action in asked]
    cleared = [call for call in made if call not in gated] if all(g in made for g in gated) else []
    for name, choice in zip(names, choices, strict=True):
        run.require_approval(partial(_is_gated, name, cleared), may_edit="'edit'" in choice)
    return answer


def _is_gated(name: str, cleared: Sequence[object], call: Call) -> bool:
    return call.name == name and (call.name, call.args) not in cleared
