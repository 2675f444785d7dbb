"""How a worker takes messages: runs only while it has a free slot, and submissions always."""

from typing import Any

from celery import bootsteps
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown
from kombu import Consumer as ChannelConsumer

from workers.broker import submit_queue

_SUBMISSIONS_AT_ONCE = 32


class SlotGate(bootsteps.StartStopStep):  # type: ignore[misc]
    """A run's message is never redelivered, however long it takes, and is never prefetched."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, consumer: Any) -> None:
        consumer.task_consumer.no_ack = True
        consumer.task_consumer.channel.qos.can_consume = consumer.pool.has_room


class Submissions(bootsteps.ConsumerStep):  # type: ignore[misc]
    """On a channel of their own, so that a full worker still stores what it is sent."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, consumer: Any) -> None:
        self._on_message = consumer.create_task_handler()
        super().start(consumer)

    def get_consumers(self, channel: Any) -> list[Any]:
        return [
            ChannelConsumer(
                channel,
                [submit_queue()],
                on_message=self._on_message,
                accept=["json"],
                prefetch_count=_SUBMISSIONS_AT_ONCE,
            )
        ]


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
