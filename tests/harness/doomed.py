"""The same app, in a process that is killed at the crash point that CRASH_AT and CRASH_NTH name."""

import itertools
import os
import signal

from taskloom_service.db.store import Store
from tests.harness.app import app

__all__ = ["app"]

_visits = itertools.count(1)
_plain_init = Store.__init__


def _kill(point):
    if point == os.environ["CRASH_AT"] and next(_visits) == int(os.environ["CRASH_NTH"]):
        os.kill(os.getpid(), signal.SIGKILL)


def _init(store, *args):
    _plain_init(store, *args)
    store.crash_hook = _kill


Store.__init__ = _init
