"""Gauges of the whole deployment, from SQL. Every API process reports the same values."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from prometheus_client.core import GaugeMetricFamily

from taskloom_contract.errors import Unavailable
from taskloom_service.db.database import Database, check_writable
from taskloom_service.db.states import UNENDED, State
from taskloom_service.pubsub.bus import Bus
from taskloom_service.reads.figures import TaskCount, unended_tasks
from taskloom_service.reads.workers import Worker, live_workers

TRUST_S = 2.0

_PATIENCE_S = 8
# However long the backlog and however many scrape, counting takes a twentieth of the time at most.
_REST_FACTOR = 20
_BACKLOG: tuple[State, ...] = ("ready", "admitted")


class Gauges:
    """A collector, whose values `refresh` brings up to date."""

    def __init__(self, db: Database, pubsub: Bus, queues: Sequence[str]) -> None:
        self._db = db
        self._pubsub = pubsub
        self._queues = queues
        self._counted: list[GaugeMetricFamily] = []
        self._takes_writes = False
        self._good_until = float("-inf")
        self._counting = asyncio.Lock()

    async def refresh(self) -> None:
        async with self._counting:
            if (started := time.monotonic()) < self._good_until:
                return
            rest_s, takes_writes = TRUST_S, False
            counted: list[GaugeMetricFamily] = []  # No value is better than a stale one, or a zero.
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(_PATIENCE_S):
                    counts, workers = await unended_tasks(self._db), await live_workers(self._db)
                    counted = _gauges(self._queues, counts, workers)
                    rest_s = max(rest_s, _REST_FACTOR * (time.monotonic() - started))
                    await check_writable(self._db)
                    takes_writes = True
            self._counted, self._takes_writes = counted, takes_writes
            self._good_until = time.monotonic() + rest_s

    def collect(self) -> Iterator[GaugeMetricFamily]:
        database, redis = self._takes_writes, self._pubsub.connected
        yield GaugeMetricFamily("taskloom_database_up", "It takes writes.", int(database))
        yield GaugeMetricFamily("taskloom_redis_up", "Redis is connected.", int(redis))
        yield from self._counted


def _gauges(
    known: Sequence[str], counts: Sequence[TaskCount], workers: Sequence[Worker]
) -> list[GaugeMetricFamily]:
    per_queue = partial(GaugeMetricFamily, labels=["queue"])
    tasks = GaugeMetricFamily("taskloom_tasks", "Unended tasks.", labels=["queue", "state"])
    backlog = per_queue("taskloom_backlog_tasks", "Tasks that wait for a slot.")
    age = per_queue("taskloom_backlog_age_seconds", "The longest of those waits.")
    serving = per_queue("taskloom_workers", "Live workers that take tasks from the queue.")
    slots = per_queue("taskloom_slots", "Their slots, which a worker's queues share.")
    found = {(count.queue, count.state): count for count in counts}
    # A queue that has left the app still shows, for as long as tasks are stranded on it.
    for queue in sorted({*known, *(count.queue for count in counts)}):
        for state in UNENDED:
            count = found.get((queue, state))
            tasks.add_metric([queue, state], count.tasks if count else 0)
        waiting = [found[queue, state] for state in _BACKLOG if (queue, state) in found]
        backlog.add_metric([queue], sum(count.tasks for count in waiting))
        age.add_metric([queue], max([0, *(count.oldest_s or 0 for count in waiting)]))
        offered = [worker.slots for worker in workers if queue in worker.queues and worker.slots]
        serving.add_metric([queue], len(offered))
        slots.add_metric([queue], sum(offered))
    return [tasks, backlog, age, serving, slots]
