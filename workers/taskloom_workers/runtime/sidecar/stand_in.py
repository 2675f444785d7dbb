"""What the sidecar does in a worker's name. It is imported late, as it needs the database."""

import asyncio
import pickle
import threading
import time
from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass, replace

import structlog

from taskloom_contract.errors import Unavailable
from taskloom_service.db.connect import connect
from taskloom_service.reads.workers import Worker
from taskloom_service.scheduling import fleet
from taskloom_service.settings import Settings
from taskloom_service.telemetry.logs import configure_logs
from taskloom_workers.runtime.culprits import blame
from taskloom_workers.runtime.sidecar.inspection import busiest_stack, is_running
from taskloom_workers.runtime.sidecar.terms import MARGIN_S

log = structlog.get_logger()

LONGEST_HOLD_S = 300
"""Then the lease runs out, so that a call that never returns frees the worker's other tasks."""


@dataclass(frozen=True)
class Brief:
    settings: Settings
    plain_logs: bool
    worker: Worker


def keep_lease(encoded: bytes, pid: int, stacks: int, pulsed: threading.Event) -> None:
    """Beat for the worker, and offer no slots, until it is back. A frozen one gets no beats."""
    brief = _open(encoded)

    def report() -> None:
        stack = busiest_stack(pid, stacks)
        if is_running(pid) and (stack or not pulsed.is_set()):
            remedy = "A call holds the GIL. Move it to a tool with `isolated=True`."
            log.warning("worker.blocked", **blame(stack), message=remedy)

    threading.Thread(target=report, daemon=True).start()
    asyncio.run(_beat(brief, pid, pulsed))


def warn_of_kill(encoded: bytes) -> None:
    if encoded:
        _open(encoded)
    else:
        configure_logs("warning")
    log.error(
        "worker.overdue",
        message=f"The worker has not ended. It is killed {MARGIN_S} s after `--drain-s` is over.",
    )


def _open(encoded: bytes) -> Brief:
    brief: Brief = pickle.loads(b64decode(encoded))
    configure_logs(brief.settings.log_level, as_text=brief.plain_logs)
    return brief


async def _beat(brief: Brief, pid: int, pulsed: threading.Event) -> None:
    db, lease_s = await connect(brief.settings, connections=1), brief.settings.lease_s
    worker, until = replace(brief.worker, slots=0), time.monotonic() + LONGEST_HOLD_S
    while not pulsed.is_set() and time.monotonic() < until:
        if is_running(pid):
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(max(lease_s / 2, 2)):
                    await fleet.beat(db, worker, lease_s)
                    await fleet.give_up_unclaimed(db, worker)
        pulsed.wait(min(lease_s / 4, 1))  # This loop has nothing else to run.
    await db.close()
