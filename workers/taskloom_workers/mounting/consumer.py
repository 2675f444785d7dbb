"""Taking jobs from a shop whose broker is not Taskloom's, such as RabbitMQ."""

import threading
from collections.abc import Callable
from typing import Any

import structlog
from celery import Celery
from celery.app.task import Context
from kombu.mixins import ConsumerMixin

from taskloom_workers.celery.broker import SUBMIT, submit_queue

log = structlog.get_logger()


class SubmissionConsumer(ConsumerMixin):  # type: ignore[misc]
    """A message is acknowledged once `store` has returned, so a crash loses none."""

    def __init__(
        self, shop: Celery, store: Callable[[Context], object], stopping: Callable[[], bool]
    ) -> None:
        self.connection = shop.connection_for_read()
        self._store = store
        self._stopping = stopping

    @property
    def should_stop(self) -> bool:
        return self._stopping()

    def start(self) -> None:
        threading.Thread(target=self.run, name="inlet", daemon=True).start()

    def get_consumers(self, consumer: Any, channel: Any) -> list[Any]:
        # What a killed worker holds comes back only after the shop's visibility timeout.
        options = {"on_message": self._take, "accept": ["json"], "prefetch_count": 1}
        return [consumer([submit_queue()], **options)]

    def _take(self, message: Any) -> None:
        try:
            if message.headers["task"] != SUBMIT:
                raise ValueError(f"this queue is only for {SUBMIT}")
            args, kwargs, continuations = message.decode()
            request = Context(message.headers, args=args, kwargs=kwargs)
            request.update(continuations or {})
            request.reply_to = message.properties.get("reply_to")
            request.correlation_id = message.properties.get("correlation_id")
            self._store(request)
        except Exception as error:
            if self.should_stop:  # The service has closed under it.
                message.requeue()
                return
            log.warning("submission.dropped", error=type(error).__name__)
        message.ack()
