"""The same app with fencing removed, to show that the checker would notice.

A worker that has lost a task is neither told nor stopped. It goes on from what it remembers.
"""

from taskloom_planner.journal.entries import Entry
from taskloom_planner.journal.halts import LeaseLost
from taskloom_service.host.task_host import TaskHost
from taskloom_workers.runtime.runner import Runner
from tests.chaos.app import app

__all__ = ["app"]

_fenced_commit = TaskHost.commit


async def _commit(host, header, record):
    try:
        return await _fenced_commit(host, header, record)
    except LeaseLost:
        host.entries[header.key] = Entry(0, header, record)
        return host.entries[header.key]


async def _confirm(host):
    pass


TaskHost.commit, TaskHost.confirm = _commit, _confirm
Runner._interrupt = lambda runner, item: None
