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


def children_started(entries: Iterable[Entry]) -> list[str]:
    results = (
        record.result
        for _, _, record in sorted(entries, key=lambda entry: entry.seq)
        if isinstance(record, records.ToolFinished) and record.by_host
        if record.tool == "tasks.spawn" or record.tool not in TASK_TOOLS
    )
    return list(dict.fromkeys(mention.task_id for mention in _mentions(results)))


def children_heard(entries: Iterable[Entry]) -> set[str]:
    """The tasks whose outcomes these steps were given."""
    heard: set[str] = set()
    for entry in entries:
        match entry.record:
            case records.InboxRead(messages=messages):
                told = [m.outcome for m in messages if isinstance(m, records.OutcomeMessage)]
                heard.update(mention.task_id for mention in _mentions(told))
            case records.ToolFinished(difference={"changed": list(changed)}):
                heard.update(
                    mention.task_id for mention in _mentions(changed) if mention.is_outcome
                )
            case records.ToolFinished(tool=tool, result=dict(result)) if tool in OUTCOME_TOOLS:
                several = result.get("tasks")
                mentions = _mentions(several if isinstance(several, list) else [result])
                heard.update(mention.task_id for mention in mentions if mention.is_outcome)
    return heard


def _mentions(values: Iterable[object]) -> Iterator[_Mention]:
    for value in values:
        try:
            yield _Mention.model_validate(value)
        except ValidationError:
            continue
