"""Which of a workflow's failed calls a retry runs again.

A replay raises a recorded failure again, since the code may have acted on it. Where no call has
followed a failure, nothing has, and so it is safe to forget.
"""

from taskloom_planner.journal import parts, records
from taskloom_planner.journal.branches import lineage
from taskloom_planner.journal.entries import Entries, Entry, Header, records_of
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.keys import WORKFLOW, StepKey
from taskloom_planner.journal.workflow_calls import Reruns
from taskloom_planner.tools.result import RAN_ALL_THE_SAME

_HARMLESS = ("result", "sleep")
"""Kinds of step that change nothing, and so do not count as acting on a failure."""
_KEPT = (records.StepPlaced, records.SignalTaken, records.MapStarted)


async def begin_retry(host: Host) -> None:
    """Once for each retry, and before the journal is read."""
    if host.job.retries and (key := _retry_key(host.job.retries)) not in host.entries:
        await host.calls.retry(Header(key), _reruns(host.entries, host.job.all_failures))


def was_retried_after(entry: Entry, host: Host) -> bool:
    retries = (host.entries.get(_retry_key(number + 1)) for number in range(host.job.retries))
    return any(retry and retry.seq > entry.seq for retry in retries)


def was_acted_on(entry: Entry, host: Host) -> bool:
    later = (key for key, each in host.entries.items() if each.seq > entry.seq)
    return any(key.kind in ("step", "child", "map") for key in later)


def failed_steps(entries: Entries, *, all_failures: bool) -> list[StepKey]:
    placed = {
        key.step: (seq, record)
        for seq, (key, *_), record in entries.values()
        if isinstance(record, records.StepPlaced) and key.parts == (parts.place(0).name,)
    }
    acts = [placing for key, placing in placed.items() if key.kind not in _HARMLESS]
    last_act = {record.branch: seq for seq, record in sorted(acts, key=lambda act: act[0])}
    last_branching = max((record.branched_after for _, record in acts), default=0)

    def is_last(entry: Entry) -> bool:
        own = lineage(placed[entry.header.key][1].branch)
        return last_branching < entry.seq and all(last_act.get(b, 0) < entry.seq for b in own)

    return [
        key
        for key, entry in entries.items()
        if key in placed
        and (has_failed := _has_failed(entry.record)) | _has_timed_out(entry.record)
        if (all_failures and has_failed) or is_last(entry)
    ]


def _retry_key(retries: int) -> StepKey:
    return WORKFLOW.part(parts.workflow_retry(retries).name)


def _reruns(entries: Entries, all_failures: bool) -> Reruns:
    steps = failed_steps(entries, all_failures=all_failures)
    again = set(steps)
    maps = [
        (key.step, record)
        for key, (_, _, record) in entries.items()
        if isinstance(record, records.MapStarted) and (key.step in again or key.step not in entries)
    ]
    whole = again | {key for key, _ in maps}
    # With its intents, a step whose effect is in doubt asks a person again.
    doubtful = {key for key in steps if _error_code(entries[key].record) == "uncertain_effect"}
    forgotten = [
        key
        for key, (_, _, record) in entries.items()
        if key.step in whole and not isinstance(record, _KEPT)
        if not (key.step in doubtful and isinstance(record, records.ToolIntended))
    ]
    heard_of = {
        record.child_id
        for key, (_, _, record) in entries.items()
        if isinstance(record, records.ChildEnded) and key not in again
    }
    started = (record.child_id for record in records_of(records.ChildStarted, entries))
    return Reruns(steps, forgotten, [child for child in started if child not in heard_of], maps)


def _has_failed(record: records.Record) -> bool:
    match record:
        case records.ToolFinished(error=error) if error:
            return error.code not in RAN_ALL_THE_SAME or not record.usage
        case records.ChildEnded(status="failed") | records.StepRaised():
            return True
    return isinstance(record, records.MapEnded) and record.failed > 0


def _has_timed_out(record: records.Record) -> bool:
    """One that the code has gone past is part of its plan, and no failure."""
    is_approval = isinstance(record, records.ApprovalClosed) and record.expired
    return is_approval or isinstance(record, records.WaitExpired)


def _error_code(record: records.Record) -> str | None:
    error = record.error if isinstance(record, records.ToolFinished | records.StepRaised) else None
    return error.code if error else None
