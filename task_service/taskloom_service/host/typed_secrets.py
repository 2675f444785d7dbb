"""Giving a tool what a person has typed, where the journal has it redacted."""

from collections.abc import Iterable
from functools import partial

from taskloom_contract.errors import ConfigError
from taskloom_planner.journal.entries import Entry
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import ApprovalDecided, InputReceived
from taskloom_service.db.database import retry_while_unavailable
from taskloom_service.service import Service

_FIND = "SELECT secrets FROM typed_secrets WHERE task_id = $1 AND key = $2"


async def restore(
    service: Service, task_id: str, entries: dict[StepKey, Entry], read: Iterable[Entry]
) -> None:
    """Put what has been `read` into `entries`, as typed if their step is still open."""
    for entry in list(read):
        key, record = entry.header.key, entry.record
        is_answer = type(record) in (ApprovalDecided, InputReceived)
        if is_answer and record.has("is_redacted") and key.step not in entries:
            fetch = partial(service.store.db.fetch, _FIND, task_id, str(key))
            if not (rows := await retry_while_unavailable(fetch)):
                raise ConfigError(
                    "A secret that was typed for one of the task's tools has been erased since it "
                    "failed. Fork the task from before that call.",
                    code="tool_context_erased",
                )
            entry = entry._replace(
                record=record.changed(**service.vault.unseal(rows[0]["secrets"]))
            )
        entries[key] = entry
