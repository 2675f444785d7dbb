"""The same app with fencing removed, to show that the checker would notice.

A worker that has lost a task is neither told nor stopped. It goes on from what it remembers.
"""

from taskloom_planner.journal.halts import LeaseLost
from taskloom_planner.journal.host import Entry
from taskloom_service.host.task_host import TaskHost
from taskloom_workers.runtime.runner import Runner
from tests.chaos.app import app

__all__ = ["app"]

_fenced_commit = TaskHost.commit


async def _commit(host, stamp, record):
    try:
        return await _fenced_commit(host, stamp, record)
    except LeaseLost:
        host.entries[stamp.key] = Entry(0, record.type, record.data, stamp.identity, stamp.reads)
        return host.entries[stamp.key]


async def _confirm(host):
    pass


TaskHost.commit, TaskHost.confirm = _commit, _confirm
Runner._interrupt = lambda runner, item: None
