"""Gauges of the whole deployment, from SQL. Every API process reports the same values."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from functools import partial

from prometheus_client.core import GaugeMetricFamily

from taskloom_contract.errors import Unavailable
from taskloom_service.db.database import Row
from taskloom_service.db.states import ENDED, TRANSITIONS
from taskloom_service.reads.queries import in_state
from taskloom_service.scheduling import fleet
from taskloom_service.service import Service

TRUST_S = 2.0

_PATIENCE_S = 8
# However long the backlog and however many scrape, counting takes a twentieth of the time at most.
_REST_FACTOR = 20
_OPEN = [state for state in TRANSITIONS if state not in ENDED]
_BACKLOG = ("ready", "admitted")

# It reads no ended task: the counters of the processes that end them tell of those.
COUNT = f"""
    SELECT state, queue, count(*) AS tasks, now_s() - min(ready_at) AS age_s
    FROM tasks WHERE {in_state(*_OPEN)} GROUP BY state, queue"""


class Gauges:
    """A collector, whose values `refresh` brings up to date."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._counted: list[GaugeMetricFamily] | None = None
        self._good_until = float("-inf")
        self._counting = asyncio.Lock()

    async def refresh(self) -> None:
        async with self._counting:
            if (started := time.monotonic()) < self._good_until:
                return
            db, rest_s = self._service.store.db, TRUST_S
            try:
                async with asyncio.timeout(_PATIENCE_S):
                    rows, workers = await db.fetch(COUNT), await fleet.alive(db)
            except (Unavailable, TimeoutError):
                self._counted = None  # No value is better than a stale one, or a zero.
            else:
                self._counted = _gauges(self._service.catalog.queues, rows, workers)
                rest_s = max(rest_s, _REST_FACTOR * (time.monotonic() - started))
            self._good_until = time.monotonic() + rest_s

    def collect(self) -> Iterator[GaugeMetricFamily]:
        database, redis = self._counted is not None, self._service.signals.connected
        yield GaugeMetricFamily("taskloom_database_up", "The database answers.", int(database))
        yield GaugeMetricFamily("taskloom_redis_up", "Redis is connected.", int(redis))
        yield from self._counted or ()


def _gauges(
    known: Sequence[str], rows: Sequence[Row], workers: Sequence[fleet.Worker]
) -> list[GaugeMetricFamily]:
    per_queue = partial(GaugeMetricFamily, labels=["queue"])
    tasks = GaugeMetricFamily("taskloom_tasks", "Unended tasks.", labels=["queue", "state"])
    backlog = per_queue("taskloom_backlog_tasks", "Tasks that wait for a slot.")
    age = per_queue("taskloom_backlog_age_seconds", "The longest of those waits.")
    serving = per_queue("taskloom_workers", "Live workers that take tasks from the queue.")
    slots = per_queue("taskloom_slots", "Their slots, which a worker's queues share.")
    found = {(row["queue"], row["state"]): row for row in rows}
    # A queue that has left the app still shows, for as long as tasks are stranded on it.
    for queue in sorted({*known, *(row["queue"] for row in rows)}):
        for state in _OPEN:
            row = found.get((queue, state))
            tasks.add_metric([queue, state], row["tasks"] if row else 0)
        waiting = [found[queue, state] for state in _BACKLOG if (queue, state) in found]
        backlog.add_metric([queue], sum(row["tasks"] for row in waiting))
        age.add_metric([queue], max([0, *(row["age_s"] or 0 for row in waiting)]))
        offered = [worker.slots for worker in workers if queue in worker.queues and worker.slots]
        serving.add_metric([queue], len(offered))
        slots.add_metric([queue], sum(offered))
    return [tasks, backlog, age, serving, slots]
