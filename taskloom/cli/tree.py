"""A task with its descendants, and how they are drawn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from rich.text import Text

from taskloom.cli.options import collect
from taskloom.cli.terminal import STATUS_STYLES, command, compact, counted, moment, one_line
from taskloom.client import Client
from taskloom_contract.resources import Task, Usage
from taskloom_contract.values import dollars

MAX_TASKS = 2500
MAX_MAPPED = 50
"""Of a larger map, only the progress and the children that need a person are shown."""

_MARKS = {
    "pending": "○", "running": "●", "waiting": "◐", "paused": "‖",
    "complete": "✓", "failed": "✗", "cancelled": "⊘",
}  # fmt: skip
_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
_BY_INTEREST = ("paused", "failed", "running", "waiting", "cancelled", "pending", "complete")


def read_tree(client: Client, top: Task) -> list[Task]:
    """`top`, then its descendants, each after its parent."""
    if top.maps and sum(each.total for each in top.maps) > MAX_MAPPED:
        family = collect(client.tasks, MAX_MAPPED, root_id=top.root_id, status="paused")
    else:
        family = collect(client.tasks, MAX_TASKS, root_id=top.root_id)
    children = _by_parent(family[::-1])

    def descend(task: Task) -> Iterator[Task]:
        yield task
        for child in children[task.id]:
            yield from descend(child)

    return list(descend(top))


def draw(tree: Sequence[Task], *, height: int, width: int, frame: int = 0) -> list[Text]:
    """Draw at most `height` lines. Tasks that do not fit, complete ones first, are only counted."""
    shown = _most_interesting(tree, max(height - 1, 1)) if len(tree) > height else list(tree)
    children = _by_parent(shown[1:])

    def lines(task: Task, branch: str, stem: str) -> Iterator[Text]:
        yield _line(task, branch, width, frame)
        for child in children[task.id]:
            last = child is children[task.id][-1]
            yield from lines(
                child, stem + ("└─ " if last else "├─ "), stem + ("   " if last else "│  ")
            )

    drawn = list(lines(shown[0], "", ""))
    if hidden := Counter(t.status for t in tree) - Counter(t.status for t in shown):
        counts = ", ".join(f"{count} {status}" for status, count in hidden.most_common())
        drawn.append(Text(f"   … and {counts}", "dim"))
    return drawn


def subject(task: Task) -> str:
    if task.tool:
        return f"{task.tool} {compact(task.args or {})}"
    said = task.query or ("" if task.input is None else compact(task.input))
    return f"{task.files[0].name}: {said}" if len(task.files) == 1 else said


def status_detail(task: Task) -> str:
    """The task's error, pause, wait, start time or progress note, to show beside its status."""
    if task.error:
        return task.error.message
    if task.pause:
        return task.pause.reason
    if task.waiting_for and task.waiting_for.reason not in ("children", "child", "map"):
        return f"for {waiting(task)}"
    if task.status == "pending" and task.run_at and task.run_at > datetime.now(UTC):
        return f"starts at {moment(task.run_at)}"
    return "" if task.ended else task.progress or ""


def tool_errors(client: Client, task: Task) -> str | None:
    """Name the first tool that raised in the first 500 events, as the status does not show it."""
    events = client.task(task.id).journal(limit=500).items if task.usage.tool_calls else []
    calls = [e.data for e in events if e.type == "tool.finished" and e.data.get("traceback")]
    if not calls:
        return None
    more = f", and {len(calls) - 1} more" if calls[1:] else ""
    see = command("tasks", "conversation", task.id, url=client.url)
    return f"{calls[0]['tool']} ({calls[0].get('error_class')}){more}. See: {see}"


def spending(usage: Usage) -> str:
    parts = [counted(usage.model_calls, "model call"), counted(usage.tool_calls, "tool call")]
    if tokens := usage.input_tokens + usage.output_tokens:
        read, written = usage.cache_read_tokens, usage.cache_write_tokens
        cache = f" (cache: {read:,} read, {written:,} written)" if read or written else ""
        parts.append(counted(tokens, "token") + cache)
    if usage.unpriced_calls:
        is_known = usage.cost_usd >= 0.00005
        parts.append(f"at least {dollars(usage.cost_usd)}" if is_known else "cost unknown")
    elif usage.cost_usd:
        parts.append(dollars(usage.cost_usd))
    return ", ".join(parts)


def savings(usage: Usage) -> str:
    saved = {"caching": usage.cache_saved_usd, "tiers": usage.tier_saved_usd}
    return ", ".join(f"{dollars(usd)} by {means}" for means, usd in saved.items() if usd)


def waiting(task: Task) -> str | None:
    wait = task.waiting_for
    return f"{wait}, since {moment(wait.since)}" if wait else None


def duration(task: Task) -> str:
    if task.started_at is None:
        return ""
    seconds = max(((task.ended_at or datetime.now(UTC)) - task.started_at).total_seconds(), 0)
    if seconds < 100:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


def _line(task: Task, branch: str, width: int, frame: int) -> Text:
    style = STATUS_STYLES[task.status]
    mark = _SPINNER[frame % len(_SPINNER)] if task.status == "running" else _MARKS[task.status]
    head = Text.assemble((branch, "dim"), (f"{mark} ", style), (one_line(task.agent), "bold"), " ")
    tail = Text.assemble("  ", (task.status, style), (f" {duration(task)}".rstrip(), "dim"))
    if note := status_detail(task):
        tail.append(f"  {one_line(note, max(width // (2 if task.waiting_for else 3), 10))}", style)
    middle = Text(one_line(subject(task), width))
    middle.truncate(max(width - head.cell_len - tail.cell_len, 8), overflow="ellipsis")
    line = head + middle + tail
    line.truncate(width, overflow="ellipsis")
    return line


def _most_interesting(tree: Sequence[Task], count: int) -> list[Task]:
    by_id = {task.id: task for task in tree}
    kept = {tree[0].id}
    for task in sorted(tree, key=lambda task: _BY_INTEREST.index(task.status)):
        line = []
        while task.id not in kept:
            line.append(task.id)
            task = by_id[task.parent_id or ""]
        if len(kept) + len(line) <= count:
            kept.update(line)
    return [task for task in tree if task.id in kept]


def _by_parent(tasks: Sequence[Task]) -> dict[str | None, list[Task]]:
    children = defaultdict(list)
    for task in tasks:
        children[task.parent_id].append(task)
    return children
