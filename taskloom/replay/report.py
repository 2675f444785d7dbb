"""What a replay found: a job's two runs, and how they differ."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import computed_field

from taskloom.replay.calls import canonical
from taskloom_contract.resources import Failure, Resource, Status, Usage
from taskloom_contract.values import Json, JsonObject, dollars

Source = Literal["recorded", "ran", "not_run"]

# These messages name the fault in the user's code. Others have counts, ids or our own wording.
_RAISED = ("tool_error", "invalid_result", "planner_error")
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


class RunCall(Resource):
    agent: str
    tool: str
    args: JsonObject
    result: Json
    error: Failure | None
    traceback: str | None
    needs_approval: bool
    source: Source
    """In a replay: it got the recorded result, ran, or matched no recorded call and did not run."""

    @property
    def looks(self) -> tuple[object, ...]:
        """A call that fails differently, or differs in its need of approval, is another call."""
        return self.agent, self.tool, canonical(self.args), _fault(self.error), self.needs_approval


class RunChild(Resource):
    agent: str
    query: str | None
    status: Status
    answer: str
    error: Failure | None


class ReplayRun(Resource):
    """One run of a job. The calls and the usage are those of its whole tree."""

    query: str | None
    status: Status
    answer: str
    output: Json
    error: Failure | None
    tool_calls: list[RunCall]
    children: list[RunChild]
    usage: Usage
    version: str | None
    score: float | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def cost_usd(self) -> float:
        return self.usage.cost_usd

    @property
    def tokens(self) -> int:
        return self.usage.input_tokens + self.usage.output_tokens


class ReplayReport(Resource):
    task_id: str
    agent: str
    before: ReplayRun
    after: ReplayRun
    changes: list[Literal["status", "answer", "tool_calls", "results", "children"]]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def changed(self) -> bool:
        return bool(self.changes)

    @property
    def added_calls(self) -> list[RunCall]:
        return _beyond(self.after.tool_calls, self.before.tool_calls)

    @property
    def dropped_calls(self) -> list[RunCall]:
        return _beyond(self.before.tool_calls, self.after.tool_calls)


def compare(
    task_id: str, agent: str, before: ReplayRun, after: ReplayRun, *, offline: bool
) -> ReplayReport:
    """Offline no model reacts to a result or to a child's answer, so those count by themselves."""
    differs = {
        "status": _ending(before) != _ending(after),
        "answer": (before.answer, before.output) != (after.answer, after.output),
        "tool_calls": [c.looks for c in before.tool_calls] != [c.looks for c in after.tool_calls],
        "results": offline and _results(before) != _results(after),
        "children": offline and _endings(before.children) != _endings(after.children),
    }
    changes = [name for name, has_changed in differs.items() if has_changed]
    return ReplayReport.model_validate(
        {"task_id": task_id, "agent": agent, "before": before, "after": after, "changes": changes}
    )


class Totals(Resource):
    """Of one side of several reports."""

    failed: int
    tool_calls: int
    not_run: int
    usage: Usage
    score: float | None
    """The mean."""

    @classmethod
    def of(cls, runs: Sequence[ReplayRun]) -> "Totals":
        scores = [run.score for run in runs if run.score is not None]
        calls = [call for run in runs for call in run.tool_calls]
        return cls(
            failed=sum(run.status == "failed" for run in runs),
            tool_calls=len(calls),
            not_run=sum(call.source == "not_run" for call in calls),
            usage=sum((run.usage for run in runs), Usage()),
            score=sum(scores) / len(scores) if scores else None,
        )


def cost(usage: Usage) -> str:
    if usage.unpriced_calls:
        return f"at least {dollars(usage.cost_usd)}" if usage.cost_usd >= 0.00005 else "unknown"
    return dollars(usage.cost_usd)


def _fault(error: Failure | None) -> str | None:
    if error and error.code in _RAISED:
        return f"{error.code}: {_ADDRESS.sub('', error.message)}"
    return error.code if error else None


def _ending(run: ReplayRun | RunChild) -> tuple[str, str | None]:
    return run.status, _fault(run.error)


def _results(run: ReplayRun) -> list[Json]:
    """A long result is a preview, with the id of an artifact that each run stores anew."""
    results = (call.result for call in run.tool_calls)
    return [{**each, "artifact_id": None} if isinstance(each, dict) else each for each in results]


def _endings(children: Iterable[RunChild]) -> list[tuple[object, ...]]:
    return [(*_ending(child), child.answer) for child in children]


def _beyond(calls: Iterable[RunCall], others: Iterable[RunCall]) -> list[RunCall]:
    left, found = Counter(call.looks for call in others), []
    for call in calls:
        left[call.looks] -= 1
        if left[call.looks] < 0:
            found.append(call)
    return found
