"""Giving a planner's code every child, although a wait's record has only what is new.

Its `difference` has `since`, the step of the earlier wait; `changed`; and `gone`, a list of ids.
"""

from typing import Any

from pydantic_core import from_json, to_json

from taskloom_contract.values import Json
from taskloom_planner.journal.entries import Entries, Entry
from taskloom_planner.journal.halts import Halted, unreadable
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import ToolFinished
from taskloom_planner.journal.task_calls import ChildList


class ChildLists:
    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self.latest: dict[str, ChildList] = {}
        """By the wait's identity."""

    def whole(self, wait: Entry) -> Json:
        """The wait's result, as a copy that the planner may change."""
        listed = self.latest[wait.header.identity] = self._read(wait)
        result = {"tasks": list(listed.outcomes.values()), "timed_out": _of(wait)["timed_out"]}
        copy: Json = from_json(to_json(result))
        return copy

    def _read(self, wait: Entry) -> ChildList:
        latest, chain = self.latest.get(wait.header.identity), [wait]
        while (since := _of(chain[-1]).get("since")) and not (latest and latest.step == since):
            earlier = self._entries.get(StepKey.parse(since))
            if earlier is None or not _precedes(earlier, chain[-1]):
                raise Halted(unreadable(wait.header.key))
            chain.append(earlier)
        outcomes = dict(latest.outcomes) if since and latest else {}
        for result in map(_of, reversed(chain)):
            told = result["changed" if "since" in result else "tasks"]
            outcomes |= {task["task_id"]: task for task in told}
            for task_id in result.get("gone", ()):
                del outcomes[task_id]
        return ChildList(str(wait.header.key), wait.seq, outcomes)


def _precedes(earlier: Entry, wait: Entry) -> bool:
    return earlier.seq < wait.seq and earlier.header.identity == wait.header.identity


def _of(wait: Entry) -> dict[str, Any]:
    assert isinstance(wait.record, ToolFinished)
    told = wait.record.difference or wait.record.result
    assert isinstance(told, dict)
    return told
