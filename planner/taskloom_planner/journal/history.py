"""What a task had been told, read from its journal by a later turn or a fork."""

from collections.abc import Iterable, Iterator

from pydantic import BaseModel, ValidationError

from taskloom_contract.resources import ENDED
from taskloom_planner.journal import keys, parts, records
from taskloom_planner.journal.entries import Entries, Entry
from taskloom_planner.journal.task_calls import OUTCOME_TOOLS, TASK_TOOLS

_STEERING = {
    "user_message": "{}",
    "add_context": "Additional context for the task:\n{}",
    "redirect": "Change of direction. This replaces the earlier goal where they conflict:\n{}",
}


def as_told(message: records.SteeringMessage, text: str) -> str:
    """A steering message as the model reads it. `text` is what guardrails have left of it."""
    return _STEERING[message.kind].format(text)


def steering_messages(entries: Iterable[Entry]) -> Iterator[records.SteeringMessage]:
    """In the order of `keys.steering`."""
    for entry in sorted(entries, key=lambda entry: entry.seq):
        if isinstance(entry.record, records.InboxRead):
            yield from (m for m in entry.record.messages if isinstance(m, records.SteeringMessage))


def user_text(query: str, entries: Entries) -> str:
    """All that the user said in a turn: its query and its steering, as guardrails left them."""
    said = [_checked(keys.QUERY, query, entries) or ""]
    for number, message in enumerate(steering_messages(entries.values()), 1):
        if (text := _checked(keys.steering(number), message.text, entries)) is not None:
            said.append(as_told(message, text))
    return "\n\n".join(said)


def _checked(key: keys.StepKey, text: str, entries: Entries) -> str | None:
    if (entry := entries.get(key.part(parts.CHECKED.name))) is None:
        return text
    if not isinstance(check := entry.record, records.GuardrailChecked) or check.refusal is not None:
        return None
    return text if check.value is None else check.value


class _Mention(BaseModel):
    """The start of what the host says of another task."""

    task_id: str
    status: str
    patch_status: str | None = None
    digest: str | None = None
    facts: object = None

    @property
    def is_outcome(self) -> bool:
        """A result that was held for a person had not settled, although its task had ended."""
        shown = self.digest is not None or self.facts is not None
        return self.status in ENDED and (self.patch_status != "pending" or shown)


def children_unheard(entries: Iterable[Entry]) -> list[str]:
    """The children that these steps started, and whose outcomes they were not given."""
    started: dict[str, None] = {}
    heard: set[str] = set()
    for entry in entries:
        match entry.record:
            case records.InboxRead(messages=messages):
                told = [m.outcome for m in messages if isinstance(m, records.OutcomeMessage)]
                heard.update(mention.task_id for mention in _mentions(told))
            case records.ToolFinished(by_host=True, tool=tool, result=dict(result)):
                if tool in OUTCOME_TOOLS:
                    several = result.get("tasks")
                    mentions = _mentions(several if isinstance(several, list) else [result])
                    heard.update(mention.task_id for mention in mentions if mention.is_outcome)
                elif tool == "tasks.spawn" or tool not in TASK_TOOLS:
                    started |= dict.fromkeys(mention.task_id for mention in _mentions([result]))
    return [task_id for task_id in started if task_id not in heard]


def _mentions(values: Iterable[object]) -> Iterator[_Mention]:
    for value in values:
        try:
            yield _Mention.model_validate(value)
        except ValidationError:
            continue
