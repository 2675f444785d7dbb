"""Reading the queue of `taskloom.submit`, on Taskloom's broker and on the mounted app's.

A Celery worker has one broker. On that one, a submission is an ordinary Celery task, which gives
it its row in Flower, its signals and `revoke`. A second broker, such as RabbitMQ, is beyond the
worker's reach, so a thread reads it. Both hand the same request to the same `store`, and
acknowledge a message only afterwards, so a crash loses none.
"""

import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

import structlog
from celery import Celery, bootsteps
from celery.app.task import Context
from celery.worker.request import Request
from kombu import Connection, Consumer, Message
from prometheus_client import CollectorRegistry, Gauge

from taskloom_service.settings import Settings
from taskloom_workers.celery import private_api
from taskloom_workers.celery.broker import SUBMIT, ledger_options, submit_queue
from taskloom_workers.celery.connections import publishing_is_blocked
from taskloom_workers.mounting.redis_queue import read_without_loss
from taskloom_workers.mounting.replies import CONTINUATIONS

log = structlog.get_logger()

StoreSubmission: TypeAlias = Callable[[Context], object]

_SUBMISSIONS_AT_ONCE = 32
# Below the shortest gap between RabbitMQ's heartbeats, each of which starts a read's wait afresh.
_READ_S = 0.4
_RECONNECT_S = 0.5


def consume_own_broker(celery: Celery, store: StoreSubmission) -> None:
    """Add the task and its queue to Taskloom's Celery app, before its worker is made."""

    def submit(task: Any, /, *_args: object, **_job: object) -> str:
        store(task.request)
        # They are for the job's end, and Celery would act on them now.
        task.request.update(dict.fromkeys(CONTINUATIONS))
        return str(task.request.id)

    celery.task(
        submit, name=SUBMIT, shared=False, bind=True, acks_late=True, typing=False,
        Request=_SubmitRequest,
    )  # fmt: skip
    celery.steps["consumer"].add(_SubmitQueueStep)


class _SubmitRequest(Request):  # type: ignore[misc]
    """Flower and `celery inspect` see only the agent's name, since a job may hold secrets."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        agent = self.kwargs.get("agent") if isinstance(self.kwargs, dict) else None
        private_api.show_arguments_as(self, "()", repr({"agent": agent})[:100])
        private_api.run_at_once(self)

    def info(self, safe: bool = False) -> dict[str, Any]:
        return dict(super().info(safe=True))


class _SubmitQueueStep(bootsteps.ConsumerStep):  # type: ignore[misc]
    """Reads on a channel of its own, so that a worker with no free slot still stores jobs."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _redelivery: Any = None

    def start(self, consumer: Any) -> None:
        self._handle = consumer.create_task_handler()
        super().start(consumer)
        channel = self.consumers[0].channel
        private_api.pause_while(channel, lambda: consumer.pool.engine.watchdog.loop_is_blocked)
        self._redelivery = consumer.hub.call_repeatedly(
            channel.visibility_timeout / 2, private_api.redeliver_overdue, channel
        )

    def stop(self, consumer: Any) -> None:
        if self._redelivery is not None:
            self._redelivery.cancel()
        if consumer.connection is not None:  # Otherwise the channel has gone with it.
            super().stop(consumer)

    def shutdown(self, consumer: Any) -> None:
        if consumer.connection is not None:
            super().shutdown(consumer)

    def get_consumers(self, channel: Any) -> list[Consumer]:
        return [_submit_queue_consumer(channel, self._on_message, _SUBMISSIONS_AT_ONCE)]

    def _on_message(self, message: Message) -> None:
        try:
            self._handle(message)
        except Exception:
            message.ack()  # Or it would come back for ever.
            raise


class MountedBrokerConsumer:
    """Reads the mounted app's broker, where that is not Taskloom's."""

    def __init__(
        self,
        mounted: Celery,
        settings: Settings,
        store: StoreSubmission,
        stopping: Callable[[], bool],
    ) -> None:
        self._mounted = mounted
        self._settings = settings
        self._store = store
        self._stopping = stopping
        self._connected = self._complained = False

    def start(self, metrics: CollectorRegistry) -> None:
        about = "The mounted app's broker is connected, and blocks no publish."
        up = Gauge("taskloom_mounted_broker_up", about, registry=metrics)
        up.set_function(lambda: self._connected and not publishing_is_blocked())
        threading.Thread(target=self.run, name="submissions", daemon=True).start()

    def run(self) -> None:
        while not self._stopping():
            connection = self._connection()
            try:
                self._read(connection)
                connection.release()
            except Exception as error:
                if not self._complained:
                    log.warning("mounted_app.unreachable", error=str(error))
                self._connected, self._complained = False, True
                with suppress(Exception):
                    connection.collect()
                time.sleep(_RECONNECT_S)

    def _connection(self) -> Connection:
        connect = self._mounted.connection_for_read
        match connect().transport.driver_type:
            case "amqp":
                # With heartbeats, RabbitMQ also takes back a job that it sent into a silence.
                return connect(heartbeat=math.ceil(self._settings.broker_patience_s))
            case "redis":
                return connect(transport_options=ledger_options(self._settings))
            case _:
                return connect()

    def _read(self, connection: Connection) -> None:
        # One try for each of the broker's addresses.
        connection.ensure_connection(
            max_retries=len(connection.alt), interval_start=_RECONNECT_S, interval_step=0
        )
        channel, redeliver_at = connection.default_channel, 0.0
        # One at a time, since this thread stores them in turn.
        _submit_queue_consumer(channel, self._on_message, 1).consume()
        self._connected, self._complained = True, False
        while not self._stopping():
            # By the clock, since kombu looks only after a read that has found nothing.
            if connection.transport.driver_type == "redis" and time.monotonic() >= redeliver_at:
                private_api.redeliver_overdue(channel)
                redeliver_at = time.monotonic() + channel.visibility_timeout / 2
            with suppress(TimeoutError):
                connection.drain_events(timeout=_READ_S)
            connection.heartbeat_check()

    def _on_message(self, message: Message) -> None:
        try:
            self._store(_request_of(message))
        except Exception as error:
            if self._stopping():  # The service closed while the job was being stored.
                message.requeue()
            else:
                _drop(message, error)
        else:
            message.ack()


def _submit_queue_consumer(
    channel: Any, on_message: Callable[[Message], None], at_once: int
) -> Consumer:
    read_without_loss(channel)
    return Consumer(
        channel,
        [submit_queue()],
        on_message=on_message,
        on_decode_error=_drop,
        accept=["json"],
        prefetch_count=at_once,
    )


def _drop(message: Message, error: Exception) -> None:
    log.warning("submission.dropped", error=type(error).__name__)
    message.ack()


def _request_of(message: Message) -> Context:
    """What a Celery worker would give the task as its `request`."""
    if message.headers["task"] != SUBMIT:
        raise ValueError(f"this queue is only for {SUBMIT}")
    args, kwargs, continuations = message.decode()
    request = Context(message.headers, args=args, kwargs=kwargs)
    request.update(continuations or {})
    request.reply_to = message.properties.get("reply_to")
    request.correlation_id = message.properties.get("correlation_id")
    return request
