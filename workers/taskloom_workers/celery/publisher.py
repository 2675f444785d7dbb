"""Sending admitted tasks to Celery, from a thread, because its client blocks."""

import threading
from collections import deque
from collections.abc import Sequence
from functools import lru_cache

import structlog
from celery import Celery
from kombu import Producer

from taskloom_service.scheduling.admission import Admitted
from taskloom_workers.celery.broker import RUN, celery_queue, run_id
from taskloom_workers.celery.private_api import one_round_trip

log = structlog.get_logger()

MAX_UNSENT = 100_000


class Publisher:
    """A `Dispatch`. It drops what it cannot send, since the sweeper admits such a task again."""

    def __init__(self, celery: Celery) -> None:
        self._celery = celery
        self._unsent: deque[Admitted] = deque(maxlen=MAX_UNSENT)
        self._woken = threading.Event()
        self._closing = False
        self._producer: Producer | None = None
        self._route = lru_cache(celery_queue)
        self._thread = threading.Thread(target=self._run, name="publisher", daemon=True)
        self._thread.start()

    def __call__(self, admitted: Sequence[Admitted]) -> None:
        self._unsent.extend(admitted)
        self._woken.set()

    def close(self) -> None:
        self._closing = True
        self._woken.set()
        self._thread.join(3)

    def _run(self) -> None:
        while self._unsent or not self._closing:
            self._woken.wait()
            self._woken.clear()
            # All that waits goes together, so that in an outage nothing piles up behind timeouts.
            if batch := [self._unsent.popleft() for _ in range(len(self._unsent))]:
                self._send(batch)
        self._disconnect()

    def _send(self, batch: Sequence[Admitted]) -> None:
        # The first failure may be only a connection that has gone stale.
        for last_try in (False, True):
            try:
                self._publish(batch)
                return
            except Exception as error:
                self._disconnect()
                if last_try:
                    log.warning("redis.unreachable", unsent=len(batch), error=str(error))

    def _publish(self, batch: Sequence[Admitted]) -> None:
        if self._producer is None:
            connection = self._celery.connection_for_write(transport_options={"max_retries": 0})
            self._producer = Producer(connection, auto_declare=False)
        with one_round_trip(self._producer):
            for task in batch:
                ids = {
                    "task_id": task.task_id,
                    "tenant_id": task.tenant_id,
                    "session_id": task.session_id,
                }
                message = self._celery.amqp.create_task_message(
                    run_id(task.task_id, task.number),
                    RUN,
                    kwargs=ids,
                    shadow=f"{task.agent}.{task.tool}" if task.tool else task.agent,
                    argsrepr="()",
                    kwargsrepr=repr(ids),
                    ignore_result=True,
                )
                # Straight to the queue: an exchange's bindings are in Redis, and lost with it.
                self._producer.publish(
                    message.body,
                    exchange="",
                    routing_key=self._route(task.queue).name,
                    serializer="json",
                    headers=message.headers,
                    **message.properties,
                )

    def _disconnect(self) -> None:
        if self._producer is not None:
            self._producer.connection.collect()
            self._producer = None
