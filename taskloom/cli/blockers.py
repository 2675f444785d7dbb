"""What blocks a tree of tasks, and the commands with which a person can unblock it."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

from taskloom.cli.terminal import command, compact, one_line
from taskloom.client import Client
from taskloom_contract.resources import Approval, Patch, Task

MAX_SHOWN = 10
_SHOWN_CHARS = 400
_UNCLAIMED = timedelta(seconds=10)


def describe_blockers(client: Client, tree: Sequence[Task]) -> list[str]:
    """One paragraph for each pause, signal, held result or idle queue that blocks the tree."""
    found = [
        *_pauses(client, tree),
        *_signals(tree, client.url),
        *_held_results(client, tree),
        *_idle_queues(tree),
    ]
    return list(dict.fromkeys(found))[:MAX_SHOWN]


def _pauses(client: Client, tree: Sequence[Task]) -> Iterator[str]:
    held = {task.id for task in tree if task.pause and task.pause.reason == "requested"}
    # Resuming a task resumes its descendants, so they need no line of their own.
    paused = [task for task in tree if task.pause and task.parent_id not in held]
    for task in paused[:MAX_SHOWN]:
        approvals = client.approvals(task_id=task.id, status="pending", limit=MAX_SHOWN).items
        yield from (_approval(approval, client.url) for approval in approvals)
        if task.pause and task.pause.resume_token:
            asked = one_line(compact(task.pause.payload), _SHOWN_CHARS)
            how, hint = " 'your answer'", "(or with --payload '{...}' for JSON)"
            if schema := task.pause.answer_schema:
                how = " --payload JSON"
                hint = f"(of the schema {one_line(compact(schema), _SHOWN_CHARS)})"
            yield _paragraph(
                f"{task.agent} needs an answer ({one_line(task.pause.reason)}): {asked}",
                command("resume", task.pause.resume_token, url=client.url) + how,
                hint,
            )
        elif task.id in held:
            resume = command("tasks", "resume", task.id, url=client.url)
            yield _paragraph(f"{task.agent} was paused.", resume)


def _signals(tree: Sequence[Task], url: str) -> Iterator[str]:
    for task in tree:
        for name in (wait.name or "" for wait in task.waits if wait.reason == "signal"):
            send = command(
                "signals", "send", "--task", task.id, "--payload", "null", *_operand(name), url=url
            )
            yield _paragraph(f"{task.agent} waits for the signal {name!r}. To send it:", send)


def _approval(approval: Approval, url: str) -> str:
    call = f"{approval.tool} {compact(approval.args or {})}"
    heading = {
        "confirmation": f"Approval needed: {call if approval.tool else ''}",
        "guardrail": f"A guardrail asks for approval: {call if approval.tool else ''}",
        "uncertain_effect": f"Interrupted, and may have had its effect. Run it again? {call}",
    }[approval.reason]
    in_full = command("approvals", "get", approval.id, url=url) + "  # shows all of it"
    return _paragraph(
        one_line(heading, _SHOWN_CHARS),
        one_line(approval.detail or "", _SHOWN_CHARS),
        in_full if len(heading) > _SHOWN_CHARS else "",
        command("approvals", "approve", approval.id, url=url),
        command("approvals", "deny", approval.id, url=url) + " --feedback 'why not'",
    )


def _held_results(client: Client, tree: Sequence[Task]) -> Iterator[str]:
    done = {task.id for task in tree if task.background and task.status == "complete"}
    if done:
        held = client.patches(session_id=tree[0].session_id, status="pending", limit=100).items
        for patch in held:
            if patch.task_id in done and patch.merge_strategy == "human_gated":
                yield _patch(patch, client.url)


def _patch(patch: Patch, url: str) -> str:
    return _paragraph(
        f"A result is held for review: {one_line(patch.digest, _SHOWN_CHARS)}",
        *(command("patches", action, patch.id, url=url) for action in ("get", "apply", "reject")),
    )


def _idle_queues(tree: Sequence[Task]) -> Iterator[str]:
    busy = {task.queue for task in tree if task.status == "running"}
    overdue = datetime.now(UTC) - _UNCLAIMED
    for task in tree:
        unclaimed = task.status == "pending" and task.started_at is None
        if unclaimed and task.queue not in busy and (task.run_at or task.created_at) < overdue:
            yield _paragraph(
                f"Still waiting on the queue {task.queue!r}, for a free worker or for the "
                "session's earlier turn. To see whether a worker serves it:",
                command("check"),
            )


def _operand(word: str) -> list[str]:
    return ["--", word] if word.startswith("-") else [word]


def _paragraph(heading: str, *lines: str) -> str:
    return "\n  ".join([heading, *filter(None, lines)])
