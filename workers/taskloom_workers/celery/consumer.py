"""How a worker takes runs from the broker: only while it has a free slot."""

import warnings
from typing import Any

import structlog
from celery import bootsteps
from celery.events.dispatcher import EventDispatcher
from celery.exceptions import CPendingDeprecationWarning
from celery.utils.dispatch import Signal
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown

from taskloom_workers.celery import private_api

log = structlog.get_logger()

broker_reached, broker_lost = Signal(name="broker_reached"), Signal(name="broker_lost")
"""Celery's own `worker_ready` is sent only once, and it has no signal for a lost connection."""

# Few enough that a burst is still spread over the workers.
_RUNS_AT_ONCE = 16
_EVENT_DELAY_S = 0.1


class SlotGate(bootsteps.StartStopStep):  # type: ignore[misc]
    """A run's message is never redelivered, however long it takes, and is never prefetched."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, consumer: Any) -> None:
        consumer.task_consumer.no_ack = True
        channel, pool = consumer.task_consumer.channel, consumer.pool
        private_api.read_only_while(channel, lambda: pool.room > 0)
        private_api.read_ahead(channel, lambda: min(pool.room, _RUNS_AT_ONCE))
        private_api.drop_malformed(channel)


class _Events(EventDispatcher):  # type: ignore[misc]
    """Drops the events that it cannot send. Only Flower wants them, and a retry blocks reading."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        private_api.keep_no_unsent_events(self)

    def send(self, *args: Any, **fields: Any) -> Any:
        return super().send(*args, **fields | {"retry": False})


class WorkerConsumer(Consumer):  # type: ignore[misc]
    """Celery's consumer, with events sent in batches and quicker reconnection."""

    _flush_due = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.app.events.dispatcher_cls = _Events
        # Celery warns at each lost connection about late acknowledgement, which runs do not use.
        warnings.filterwarnings("ignore", category=CPendingDeprecationWarning, module=__name__)

    def on_ready(self) -> None:
        super().on_ready()
        broker_reached.send(self)

    def on_connection_error_after_connected(self, exc: Exception) -> None:
        log.warning("redis.unreachable", error=str(exc))
        broker_lost.send(self)
        if self.event_dispatcher:
            self.event_dispatcher.connection.transport.hang_up()
        super().on_connection_error_after_connected(exc)

    def on_send_event_buffered(self) -> None:
        """Send Flower's events in batches. One by one, they cost a tenth of a busy worker."""
        if not self._flush_due:
            self._flush_due = True
            self.hub.call_soon(lambda: self.hub.call_later(_EVENT_DELAY_S, self._send_events))

    def _send_events(self) -> None:
        self._flush_due = False
        if self.event_dispatcher:
            self.event_dispatcher.flush()

    def ensure_connected(self, conn: Any) -> Any:
        """Celery's pauses between tries to reach the broker grow to 32 s, far beyond the lease."""
        self._flush_due = False  # A lost connection takes the timer with it.
        conn.ensure_connection(
            max_retries=None,
            interval_start=0.2,
            interval_step=0.2,
            interval_max=1,
            callback=maybe_shutdown,
        )
        self.first_connection_attempt = False
        return conn
