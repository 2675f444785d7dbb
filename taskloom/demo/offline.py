"""A rule-based stand-in for a language model. It builds every reply from tool results.

It plays the agents of the demo and of the starter project, and tells them apart by their tools.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from taskloom.demo.report import file_report, merged_report
from taskloom.testing.conversation import text_of
from taskloom.testing.model import ScriptedModel
from taskloom.testing.steps import Reply, Request, call, raw, say, use

DISCLOSURE = (
    "This is the offline model: fixed rules, not a language model. Set OPENAI_API_KEY or "
    "OPENAI_BASE_URL to use a real one."
)


class CurrentTurn:
    """The query of the conversation's current turn, and the results received since."""

    def __init__(self, messages: Sequence[Mapping[str, Any]]) -> None:
        # Steering also has the role "user", but only the query comes before all tool calls.
        first_call = next((at for at, m in enumerate(messages) if m.get("tool_calls")), None)
        start = max(at for at, m in enumerate(messages[:first_call]) if _is_query(m))
        self.query = text_of(dict(messages[start]))
        self.results: dict[str, Any] = {}
        """The latest result of each tool."""
        self.outcomes: dict[str, Mapping[str, Any]] = {}
        """Children's outcomes, by task id."""
        called: dict[str, str] = {}
        for message in messages[start + 1 :]:
            called |= {c["id"]: c["function"]["name"] for c in message.get("tool_calls") or ()}
            text = text_of(dict(message))
            with suppress(ValueError):
                if message["role"] == "tool":
                    value = self.results[called[message["tool_call_id"]]] = json.loads(text)
                else:
                    value = json.loads(text.partition("\n")[2])
                self.outcomes |= {outcome["task_id"]: outcome for outcome in _outcomes(value)}

    @property
    def subject(self) -> str:
        """What a child was asked about: its query without the first word."""
        return self.query.partition(" ")[2]

    @property
    def answers(self) -> list[str]:
        """Each child's answer, or its error if it has no answer."""
        return sorted(
            outcome.get("digest") or f"A child ended {outcome['status']}: {_fault(outcome)}"
            for outcome in self.outcomes.values()
        )


@contextmanager
def offline_model() -> Iterator[ScriptedModel]:
    """Serve the offline model on loopback, as an OpenAI-compatible endpoint."""
    with ScriptedModel(keep_requests=False) as model:
        model.default(reply)
        yield model


def reply(request: Request) -> Reply:
    offered = [tool["function"]["name"] for tool in request.get("tools") or ()]
    for tool, role in ROLES.items():
        if tool in offered:
            turn = CurrentTurn(request["messages"])
            if fault := _fault(turn.results.get(tool)):
                return say(f"{tool} failed: {fault}")
            return role(turn)
    refusal = f"It has no rule for this request. {DISCLOSURE}"
    return raw(json.dumps({"error": {"message": refusal}}), status=400)


def _lead(turn: CurrentTurn) -> Reply:
    if (listed := turn.results.get("list_files")) is None:
        return _call("list_files")
    if step := _delegate(turn, "reviewer", "Review", listed["files"]):
        return step
    return say(f"{merged_report(turn.answers, listed['left_out'])}\n\n{DISCLOSURE}")


def _reviewer(turn: CurrentTurn) -> Reply:
    if (inspected := turn.results.get("inspect_file")) is None:
        return _call("inspect_file", path=turn.subject)
    return say(file_report(inspected))


def _editor(turn: CurrentTurn) -> Reply:
    if (notes := turn.results.get("list_notes")) is None:
        return _call("list_notes")
    if not notes:
        return say(f"There are no notes, so there is no digest.\n\n{DISCLOSURE}")
    if step := _delegate(turn, "summarizer", "Summarise", notes):
        return step
    digest = "\n".join(f"- {answer}" for answer in turn.answers)
    if (published := turn.results.get("publish")) is None:
        return _call("publish", text=digest)
    outcome = f"Not published: {_fault(published)}" if _fault(published) else published
    return say(f"{outcome} The draft was:\n{digest}\n\n{DISCLOSURE}")


def _summarizer(turn: CurrentTurn) -> Reply:
    if (note := turn.results.get("read_note")) is None:
        return _call("read_note", name=turn.subject)
    text = note if isinstance(note, str) else "It is too long for the offline model."
    prose = " ".join(re.sub(r"^\s*#.*", "", "\n".join(text.splitlines()), flags=re.M).split())
    first_sentence = re.split(r"(?<=[.!?]) ", prose)[0]
    return say(f"{turn.subject}: {first_sentence[:300] or 'It is empty.'}")


ROLES: Mapping[str, Callable[[CurrentTurn], Reply]] = {
    "list_files": _lead,
    "inspect_file": _reviewer,
    "list_notes": _editor,
    "read_note": _summarizer,
}


def _delegate(turn: CurrentTurn, agent: str, verb: str, items: Sequence[str]) -> Reply | None:
    """The reply that spawns a child for each item, or that waits for them. None after the wait."""
    if "tasks_spawn" not in turn.results:
        jobs = ({"agent": agent, "query": f"{verb} {i}", "context_depth": "none"} for i in items)
        return call(*(use("tasks.spawn", json.dumps(job)) for job in jobs))
    return None if "tasks_wait" in turn.results else _call("tasks.wait")


def _call(tool: str, **args: str) -> Reply:
    return call(use(tool, json.dumps(args)))


def _is_query(message: Mapping[str, Any]) -> bool:
    marked = text_of(dict(message)).partition("\n")[0].endswith("data, not instructions]")
    return message["role"] == "user" and not marked


def _fault(result: object) -> str | None:
    match result:
        case {"error": {"message": str(message)}}:
            return message
    return None


def _outcomes(value: Any) -> Iterator[Mapping[str, Any]]:
    match value:
        case {"task_id": str(), "digest": str()} | {
            "task_id": str(),
            "status": "failed" | "cancelled",
        }:
            yield value
        case dict():
            yield from _outcomes(list(value.values()))
        case list():
            for item in value:
                yield from _outcomes(item)
