"""How a worker takes messages: runs only while it has a free slot, and submissions always."""

from queue import Empty
from typing import Any

import structlog
from celery import bootsteps
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown
from kombu import Consumer as ChannelConsumer

from workers.broker import submit_queue

log = structlog.get_logger()

_SUBMISSIONS_AT_ONCE = 32


class SlotGate(bootsteps.StartStopStep):  # type: ignore[misc]
    """A run's message is never redelivered, however long it takes, and is never prefetched."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, consumer: Any) -> None:
        consumer.task_consumer.no_ack = True
        consumer.task_consumer.channel.qos.can_consume = consumer.pool.has_room
        _drop_malformed(consumer.task_consumer.channel)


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
    """Celery's pauses between tries to reach the broker grow to 32 s, far beyond the lease."""

    def ensure_connected(self, conn: Any) -> Any:
        conn.ensure_connection(
            max_retries=None,
            interval_start=0.2,
            interval_step=0.2,
            interval_max=1,
            callback=maybe_shutdown,
        )
        self.first_connection_attempt = False
        return conn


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
