"""Wake-ups, cancels and streamed text, between processes.

Everything that they say can also be learned from the database, except the streamed text. So
sending never waits or fails, and a lost message costs only latency.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple, TypeAlias

import structlog
from pydantic_core import PydanticSerializationError, from_json, to_json
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.exceptions import RedisError

from taskloom_contract.errors import ConfigError
from taskloom_service.drain import DrainLoop
from taskloom_service.ids import new_id
from taskloom_service.pubsub.redis_checks import check_writable, refuse_cluster
from taskloom_service.pubsub.redis_client import redis_client
from taskloom_service.settings import Settings

log = structlog.get_logger()

Listener: TypeAlias = Callable[[Any], None]

CHANGED = "changed"
"""Items are `[task_id, ended]`."""
INTERRUPTED = "interrupted"
"""Items are `[task_id, attempt]`."""
SLOWED = "slowed"
"""Items are `[model, seconds]`."""
REPEAT_TEXT = "repeat_text"
"""A listener lacks some of a task's streamed text. Items are task ids."""
OUTBOX = "outbox"
"""A delivery is due. Items are null."""
BATCHES = "batches"
"""A model call is to be sent or cancelled. Items are null."""

MAX_UNSENT_BYTES = 16_000_000
"""Streamed text may take half, so that it cannot crowd out a cancel."""

_PREFIX = "taskloom:"
_TIMEOUT_S = 2
_GATHER_S = 0.02
_ECHOES_MISSED = 2


class Chunk(NamedTuple):
    step: str
    channel: str
    text: str
    offset: int | None = None
    """In characters of its step's channel. The first release's workers give none."""
    attempt: int = 0
    resets: int = 0
    """When either of these two changes, the step's text begins again."""
    is_all: bool = False
    """It repeats all the text of this channel that the worker still has."""


def news_for(task_id: str) -> str:
    """For a task that waits on its worker. Items are a settled child's id, or a permit's."""
    return f"news:{task_id}"


def chunks_of(task_id: str) -> str:
    """Items are a `Chunk`'s fields."""
    return f"chunks:{task_id}"


class Bus:
    """Without a Redis URL, messages reach the listeners in this process only."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._redis = redis_client(settings) if settings.redis_url else None
        self._listeners: dict[str, list[Listener]] = {}
        self._unsent: defaultdict[str, list[bytes]] = defaultdict(list)
        self._unsent_bytes = 0
        self._publisher = DrainLoop("pubsub", self._publish)
        self._unwanted: set[str] = set()
        self._unsubscriber = DrainLoop("unsubscribe", self._unsubscribe)
        self._receiver: asyncio.Task[None] | None = None
        self._pubsub: PubSub | None = None

    @property
    def connected(self) -> bool:
        """Whether Redis takes writes, and a process that listens would hear a message now."""
        return self._redis is None or self._pubsub is not None

    def send(self, topic: str, item: object, *, at_once: bool = True) -> None:
        """Without `at_once` it may wait a moment, to share a round trip with others."""
        if self._redis is None:
            self._deliver(topic, [item])
            return
        if self._unsent_bytes >= (MAX_UNSENT_BYTES if at_once else MAX_UNSENT_BYTES // 2):
            return
        try:
            encoded = to_json(item)
        except PydanticSerializationError:  # Text with half of a surrogate pair.
            return
        if at_once:
            self._publisher.wake()
        elif not self._unsent:
            asyncio.get_running_loop().call_later(_GATHER_S, self._wake_if_unsent)
        self._unsent[topic].append(encoded)
        self._unsent_bytes += len(encoded)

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
                # Not awaited here: a request whose client has left is cancelled at every await.
                self._unwanted.add(topic)
                self._unsubscriber.wake()

    async def close(self) -> None:
        self._wake_if_unsent()
        await self._publisher.close(_TIMEOUT_S)
        await self._unsubscriber.close()
        if self._receiver:
            self._receiver.cancel()
            await asyncio.wait([self._receiver], timeout=_TIMEOUT_S)
        if self._redis:
            with suppress(RedisError, OSError):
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

    async def _unsubscribe(self) -> None:
        while self._unwanted:
            if (topic := self._unwanted.pop()) not in self._listeners:
                await self._tell("unsubscribe", topic)

    async def _publish(self) -> None:
        assert self._redis
        unsent, self._unsent, self._unsent_bytes = self._unsent, defaultdict(list), 0
        pipeline = self._redis.pipeline(transaction=False)
        # A task's text goes before the word that its step has committed.
        for topic in sorted(unsent, key=CHANGED.__eq__):
            pipeline.publish(_PREFIX + topic, b"[%b]" % b",".join(unsent[topic]))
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
                async with (
                    redis_client(self._settings, self._settings.broker_patience_s) as redis,
                    redis.pubsub(ignore_subscribe_messages=True) as pubsub,
                ):
                    await refuse_cluster(redis, self._settings)
                    await check_writable(redis)
                    await pubsub.subscribe(echo := f"{_PREFIX}echo:{new_id()}")
                    if complained:
                        log.info("redis.reachable")
                    self._pubsub, complained = pubsub, False
                    try:
                        if topics := [_PREFIX + topic for topic in self._listeners]:
                            await pubsub.subscribe(*topics)
                        await self._relay_while_echoed(redis, pubsub, echo)
                    finally:
                        self._pubsub = None
            except (RedisError, OSError, ConfigError) as error:
                if not complained:
                    log.warning("redis.unreachable", error=str(error))
                complained = True
            # The connection for sending may be as silent, or lead to the same demoted master.
            with suppress(RedisError, OSError):
                await self._redis.connection_pool.disconnect()
            await asyncio.sleep(0.5)

    async def _relay_while_echoed(self, redis: Redis, pubsub: PubSub, echo: str) -> None:
        """A silent subscription looks like a quiet one, so send it something to hear.

        Echoes are counted and not timed, since a loop that was blocked has heard nothing either.
        """
        patience_s, missed = self._settings.broker_patience_s, 0
        while missed < _ECHOES_MISSED:
            await redis.publish(echo, b"[]")
            missed = 0 if await self._relay(pubsub, patience_s / _ECHOES_MISSED) else missed + 1
            await check_writable(redis)
        raise TimeoutError(f"The subscription has been silent for {patience_s:g} s.")

    async def _relay(self, pubsub: PubSub, seconds: float) -> bool:
        """Returns whether anything came."""
        until, heard = time.monotonic() + seconds, False
        while (left_s := until - time.monotonic()) > 0:
            message = await pubsub.get_message(timeout=left_s)
            if message and message["type"] == "message":
                heard = True
                with suppress(ValueError, TypeError):  # Not ours.
                    topic = message["channel"].decode().removeprefix(_PREFIX)
                    self._deliver(topic, from_json(message["data"]))
        return heard
