"""How a worker takes messages: runs only while it has a free slot, and submissions always."""

from collections.abc import Callable
from queue import Empty
from typing import Any

import structlog
from celery import bootsteps
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown
from kombu import Consumer as ChannelConsumer
from kombu.utils.json import loads

from taskloom_workers.celery.broker import submit_queue

log = structlog.get_logger()

_SUBMISSIONS_AT_ONCE = 32
# Few enough that a burst is still spread over the workers.
_RUNS_AT_ONCE = 16
_EVENT_DELAY_S = 0.1


class SlotGate(bootsteps.StartStopStep):  # type: ignore[misc]
    """A run's message is never redelivered, however long it takes, and is never prefetched."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, consumer: Any) -> None:
        consumer.task_consumer.no_ack = True
        channel, pool = consumer.task_consumer.channel, consumer.pool
        channel.qos.can_consume = lambda: pool.room > 0
        _read_ahead(channel, lambda: min(pool.room, _RUNS_AT_ONCE))
        _drop_malformed(channel)


class Submissions(bootsteps.ConsumerStep):  # type: ignore[misc]
    """On a channel of their own, so that a full worker still stores what it is sent."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, consumer: Any) -> None:
        self._handle = consumer.create_task_handler()
        super().start(consumer)

    def stop(self, consumer: Any) -> None:
        if consumer.connection is not None:  # Otherwise the channel has gone with it.
            super().stop(consumer)

    def shutdown(self, consumer: Any) -> None:
        if consumer.connection is not None:
            super().shutdown(consumer)

    def get_consumers(self, channel: Any) -> list[Any]:
        _drop_malformed(channel)
        return [
            ChannelConsumer(
                channel,
                [submit_queue()],
                on_message=self._on_message,
                accept=["json"],
                prefetch_count=_SUBMISSIONS_AT_ONCE,
            )
        ]

    def _on_message(self, message: Any) -> None:
        try:
            self._handle(message)
        except Exception:
            message.ack()  # Or it would come back for ever.
            raise


class EagerConsumer(Consumer):  # type: ignore[misc]
    _flush_due = False

    def on_send_event_buffered(self) -> None:
        """Send Flower's events in batches. One by one, they cost a tenth of a busy worker."""
        if not self._flush_due:
            self._flush_due = True
            self.hub.call_soon(lambda: self.hub.call_later(_EVENT_DELAY_S, self._flush_late))

    def _flush_late(self) -> None:
        self._flush_due = False
        self._flush_events()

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


def _read_ahead(channel: Any, how_many: Callable[[], int]) -> None:
    """After one message, take those behind it in one round trip, while there are slots for them.

    Each round trip takes the GIL from the tasks several times.
    """
    read = channel._brpop_read

    def read_more(**options: Any) -> Any:
        found = read(**options)
        if found and (count := how_many()) > 0:
            queue = channel._queue_cycle.items[-1]  # The one that was read has moved to the end.
            name = channel.global_keyprefix + queue
            channel.client.connection.send_command("RPOP", name, count)
            for message in channel.client.connection.read_response() or ():
                channel.connection._deliver(loads(message), queue)
        return found

    channel._brpop_read = read_more


def _drop_malformed(channel: Any) -> None:
    """Celery takes a message that it cannot parse for a fatal error, and ends the worker."""
    read = channel._brpop_read

    def read_or_drop(**options: Any) -> Any:
        try:
            return read(**options)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            log.warning("message.malformed", error_class=type(error).__name__)
            raise Empty from None

    channel._brpop_read = channel.handlers["BRPOP"] = read_or_drop
