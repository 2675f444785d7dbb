"""Calls to the mounted app's broker and result backend, which block, and can meet an outage."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import redis
import structlog
from celery import Celery
from celery.app.defaults import DEFAULTS
from celery.backends.redis import RedisBackend
from kombu.exceptions import OperationalError

from taskloom_contract.backoff import Backoff
from taskloom_planner.thread_pool import ThreadPool
from taskloom_workers.celery.connections import limit_waits

T = TypeVar("T")

log = structlog.get_logger()

# Each thread has its own connections to the result backend.
_THREADS = 4
_OUTAGE = (OperationalError, redis.ConnectionError, redis.TimeoutError, redis.ReadOnlyError)
_RETRIES = Backoff(first_s=0.1, longest_s=1)


def limit_mounted_waits(mounted: Celery, patience_s: float) -> None:
    """In this process only, and only where the app has left Celery's default."""
    limit_waits(mounted, patience_s)
    for name in ("redis_socket_timeout", "redis_socket_connect_timeout"):
        if mounted.conf[name] == DEFAULTS[name]:
            mounted.conf[name] = patience_s


class MountedCalls:
    def __init__(self, mounted: Celery, name: str) -> None:
        self._mounted = mounted
        self._threads = ThreadPool(_THREADS, name)

    async def once(self, call: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._threads.submit(self._call, call))

    async def until_answered(self, call: Callable[[], T]) -> T:
        """For a call that may be repeated. It waits out an outage, however long."""
        pauses_s, complained = iter(_RETRIES), False
        while True:
            try:
                return await self.once(partial(self._twice, call))
            except _OUTAGE as error:
                if not complained:
                    log.warning("mounted_app.unreachable", error=str(error))
                complained = True
            await asyncio.sleep(next(pauses_s))

    def _twice(self, call: Callable[[], T]) -> T:
        """Try again on this thread's new connection, since another thread's may be silent too."""
        try:
            return self._call(call)
        except _OUTAGE:
            return call()

    def _call(self, call: Callable[[], T]) -> T:
        try:
            return call()
        except redis.RedisError:
            # redis-py would keep its connection to a master that has been demoted.
            if isinstance(backend := self._mounted.backend, RedisBackend):
                backend.client.connection_pool.disconnect(inuse_connections=False)
            raise
