"""Following a task to its end: a live tree on a terminal, and plain lines anywhere else.

The view goes to standard error, so standard output holds the answer alone.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from taskloom.cli.blockers import describe_blockers
from taskloom.cli.exits import Exit
from taskloom.cli.terminal import (
    command,
    compact,
    complain,
    console,
    counted,
    emit,
    emit_json,
    escape_controls,
    one_line,
    remark,
)
from taskloom.cli.tree import (
    draw,
    duration,
    read_tree,
    spending,
    status_detail,
    subject,
    tool_errors,
)
from taskloom.client import Client, TaskFailed, TaskHandle, WaitTimeout
from taskloom_contract.errors import Overloaded, TaskloomError, Unavailable
from taskloom_contract.resources import Task

_REFRESH_S = 0.25
_OUTAGE_S = 600
_PREVIEW_LINES = 5
_FINAL_LINES = 60

View = Callable[[Sequence[Task], Sequence[str]], None]


def watch(client: Client, task_id: str, *, timeout: float | None, as_json: bool) -> Exit:
    try:
        task = follow(client, task_id, timeout=timeout, quiet=as_json)
    except KeyboardInterrupt:
        remark(_how_to_go_on(task_id, client.url))
        return Exit.INTERRUPTED
    exit_code = print_outcome(task, as_json=as_json)
    if exit_code is Exit.STILL_GOING:
        remark(_how_to_go_on(task_id, client.url))
    elif task.status == "failed" and not as_json:
        raise_it = " --budget NAME=VALUE" if task.finish_reason == "budget_exhausted" else ""
        retry = command("tasks", "retry", task.id, url=client.url)
        remark(f"To go on from its last step: {retry}{raise_it}")
    elif not as_json:
        with suppress(TaskloomError):
            if raised := tool_errors(client, task):
                remark(f"A tool raised: {raised}")
    return exit_code


def follow(
    client: Client,
    task_id: str,
    *,
    timeout: float | None = None,
    quiet: bool = False,
    on_refresh: Callable[[], None] = lambda: None,
) -> Task:
    """Show the task until it ends or `timeout` passes, and return it.

    `on_refresh` is called before each refresh, and may raise to end the wait.
    """
    deadline = math.inf if timeout is None else time.monotonic() + timeout
    handle = client.task(task_id)
    task = handle.get()
    tree, heard_at = [task], time.monotonic()
    with _view(handle, quiet) as show:
        while True:
            on_refresh()
            started = time.monotonic()
            try:
                tree = read_tree(client, task)
                show(tree, describe_blockers(client, tree))
                heard_at = started
            except (Unavailable, Overloaded):
                if started - heard_at > _OUTAGE_S:
                    raise
                show([task, *tree[1:]], ["The API does not answer. Trying again."])
            if task.ended or started >= deadline:
                return task
            # A large tree is read less often, so that watching does not overload the API.
            rest = max(_REFRESH_S, 4 * min(time.monotonic() - started, 1))
            try:
                task = handle.wait(min(rest, max(deadline - time.monotonic(), 0)))
            except WaitTimeout as still:
                task = still.task
            except (Unavailable, Overloaded):
                continue


def print_outcome(task: Task, *, as_json: bool) -> Exit:
    """Print the task's answer or error, and return the exit code."""
    if as_json:
        emit_json(task)
    elif task.result and (task.result.answer or task.result.output is not None):
        emit(task.result.answer or compact(task.result.output))
    if not task.ended:
        return Exit.STILL_GOING
    if task.status == "complete":
        return Exit.OK
    complain(TaskFailed(task).message)
    return Exit.TASK_FAILED if task.status == "failed" else Exit.TASK_CANCELLED


def _how_to_go_on(task_id: str, url: str) -> str:
    commands = (command("tasks", action, task_id, url=url) for action in ("watch", "cancel"))
    return "\n  ".join(["The task goes on. To follow it or end it:", *commands])


@contextmanager
def _view(task: TaskHandle, quiet: bool) -> Iterator[View]:
    screen = console(stderr=True)
    if quiet or not screen.is_interactive:
        yield _Lines(statuses=not quiet).show
        return
    tree = _LiveTree(screen)
    threading.Thread(target=tree.listen, args=[task], daemon=True).start()
    try:
        with Live(
            console=screen, get_renderable=tree.render, transient=True, refresh_per_second=8,
            redirect_stdout=False, redirect_stderr=False,
        ):  # fmt: skip
            yield tree.show
    finally:
        tree.print_final()


class _Lines:
    """The view for a pipe or a file: it prints a line for each change."""

    def __init__(self, *, statuses: bool) -> None:
        self._statuses = statuses
        self._printed_lines: dict[str, str] = {}
        self._printed_blockers: Sequence[str] = ()

    def show(self, tree: Sequence[Task], blockers: Sequence[str]) -> None:
        # Once the top task has ended it is printed last, because it ended after its children.
        for task in ([*tree[1:], tree[0]] if tree[0].ended else tree) if self._statuses else ():
            note = one_line(status_detail(task), 200)
            line = f"{task.id}  {task.status:<9}  {task.agent}: {one_line(subject(task), 60)}"
            line += f"  [{note}]" if note else ""
            if self._printed_lines.get(task.id) != line:
                self._printed_lines[task.id] = line
                remark(line)
        for blocker in blockers:
            if blocker not in self._printed_blockers:
                remark(blocker)
        self._printed_blockers = blockers


class _LiveTree:
    def __init__(self, screen: Console) -> None:
        self._screen = screen
        self._tree: Sequence[Task] = ()
        self._blockers: Sequence[str] = ()
        self._streamed = ""

    def show(self, tree: Sequence[Task], blockers: Sequence[str]) -> None:
        # Blockers are printed above the tree, and not redrawn with it, so that their commands can
        # be selected and are never broken across lines.
        for blocker in blockers:
            if blocker not in self._blockers:
                self._screen.print(Text(escape_controls(blocker) + "\n", "yellow"), soft_wrap=True)
        self._tree, self._blockers = tree, blockers

    def listen(self, task: TaskHandle) -> None:
        """Keep the last characters of the model's streamed answer, for the preview."""
        with suppress(TaskloomError):
            for event in task.events():
                channel = event.data.get("channel") if event.type == "chunk" else None
                if channel == "answer":
                    self._streamed = (self._streamed + str(event.data.get("text")))[-2000:]
                elif channel == "reset" or event.type == "model.replied":
                    self._streamed = ""

    def render(self) -> Group:
        width, height = self._screen.size
        preview = Text(escape_controls(self._streamed), "dim").wrap(self._screen, width)[
            -_PREVIEW_LINES:
        ]
        below = preview if self._streamed else []
        return Group(*self._lines(height - len(below) - 3), *below)

    def print_final(self) -> None:
        self._screen.print(Group(*self._lines(_FINAL_LINES), ""))

    def _lines(self, height: int) -> list[Text]:
        if not (tree := self._tree):
            return []
        top, frame = tree[0], int(time.monotonic() * 8)
        totals = [counted(len(tree), "task"), spending(top.tree_usage), duration(top)]
        footer = Text(f"{', '.join(filter(None, totals))}  {top.id}", "dim")
        return [*draw(tree, height=height, width=self._screen.width, frame=frame), footer]
