"""Wake-ups, cancel signals and streamed text, between processes.

Everything that they say can also be learned from the database, except the streamed text. So
sending never waits or fails, and a lost signal costs only latency.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeAlias

import structlog
from pydantic_core import from_json, to_json
from redis.asyncio.client import PubSub
from redis.exceptions import RedisError

from taskloom_service.drain import DrainLoop
from taskloom_service.settings import Settings
from taskloom_service.signals.redis_client import redis_client

log = structlog.get_logger()

Listener: TypeAlias = Callable[[Any], None]

CHANGED = "changed"
"""Items are `[task_id, ended]`."""
INTERRUPTED = "interrupted"
"""Items are `[task_id, attempt]`."""
SLOWED = "slowed"
"""Items are `[model, seconds]`."""
OUTBOX = "outbox"
"""A delivery is due. Items are null."""
BATCHES = "batches"
"""A model call is to be sent or cancelled. Items are null."""

_PREFIX = "taskloom:"
_TIMEOUT_S = 2
_GATHER_S = 0.02
_PING_EVERY_S = 5


def news_for(task_id: str) -> str:
    """For a task that waits on its worker. Items are a settled child's id, or a permit's."""
    return f"news:{task_id}"


def chunks_of(task_id: str) -> str:
    """Items are `[step, channel, text]`."""
    return f"chunks:{task_id}"


class Signals:
    """Without a Redis URL, signals reach the listeners in this process only."""

    def __init__(self, settings: Settings) -> None:
        self._redis = redis_client(settings) if settings.redis_url else None
        self._listeners: dict[str, list[Listener]] = {}
        self._unsent: defaultdict[str, list[object]] = defaultdict(list)
        self._publisher = DrainLoop("signals", self._publish)
        self._receiver: asyncio.Task[None] | None = None
        self._pubsub: PubSub | None = None

    @property
    def connected(self) -> bool:
        """Whether a process that listens would hear a signal now."""
        return self._redis is None or self._pubsub is not None

    def send(self, topic: str, item: object, *, at_once: bool = True) -> None:
        """Without `at_once` it may wait a moment, to share a round trip with others."""
        if self._redis is None:
            self._deliver(topic, [item])
            return
        if at_once:
            self._publisher.wake()
        elif not self._unsent:
            asyncio.get_running_loop().call_later(_GATHER_S, self._wake_if_unsent)
        self._unsent[topic].append(item)

    @asynccontextmanager
    async def listening(self, topic: str, listener: Listener) -> AsyncIterator[None]:
        listeners = self._listeners.setdefault(topic, [])
        listeners.append(listener)
        try:
            if self._redis and self._receiver is None:
                self._receiver = asyncio.create_task(self._receive())
            elif len(listeners) == 1:
                await self._tell("subscribe", topic)
            yield
        finally:
            listeners.remove(listener)
            if not listeners:
                del self._listeners[topic]
                await self._tell("unsubscribe", topic)

    async def close(self) -> None:
        self._wake_if_unsent()
        await self._publisher.close(_TIMEOUT_S)
        if self._receiver:
            self._receiver.cancel()
            await asyncio.wait([self._receiver], timeout=_TIMEOUT_S)
        if self._redis:
            await self._redis.aclose()

    def _wake_if_unsent(self) -> None:
        if self._unsent:
            self._publisher.wake()

    def _deliver(self, topic: str, items: list[object]) -> None:
        for listener in self._listeners.get(topic, ()):
            for item in items:
                listener(item)

    async def _tell(self, command: str, topic: str) -> None:
        if self._pubsub:
            # If this fails, so does the receiver, which then subscribes afresh.
            with suppress(RedisError, OSError):
                async with asyncio.timeout(_TIMEOUT_S):
                    await getattr(self._pubsub, command)(_PREFIX + topic)

    async def _publish(self) -> None:
        assert self._redis
        unsent, self._unsent = self._unsent, defaultdict(list)
        pipeline = self._redis.pipeline(transaction=False)
        # A task's text goes before the signal that its step has committed.
        for topic in sorted(unsent, key=CHANGED.__eq__):
            pipeline.publish(_PREFIX + topic, to_json(unsent[topic]))
        try:
            async with asyncio.timeout(_TIMEOUT_S):
                await pipeline.execute()
        except (RedisError, OSError):
            await asyncio.sleep(0.1)

    async def _receive(self) -> None:
        assert self._redis
        complained = False
        while True:
            try:
                async with self._redis.pubsub(ignore_subscribe_messages=True) as pubsub:
                    await pubsub.subscribe(f"{_PREFIX}idle")
                    self._pubsub, complained = pubsub, False
                    if topics := [_PREFIX + topic for topic in self._listeners]:
                        await pubsub.subscribe(*topics)
                    await self._relay(pubsub)
            except (RedisError, OSError) as error:
                if not complained:
                    log.warning("redis.unreachable", error=str(error))
                complained = True
            finally:
                self._pubsub = None
            await asyncio.sleep(0.5)

    async def _relay(self, pubsub: PubSub) -> None:
        while True:
            message = await pubsub.get_message(timeout=_PING_EVERY_S)
            if message and message["type"] == "message":
                with suppress(ValueError, TypeError):  # Not ours.
                    topic = message["channel"].decode().removeprefix(_PREFIX)
                    self._deliver(topic, from_json(message["data"]))
