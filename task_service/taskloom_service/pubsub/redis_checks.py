"""Whether the server at `TASKLOOM_REDIS_URL` is one that Taskloom can use."""

import asyncio
from contextlib import suppress

from redis.asyncio import Redis
from redis.exceptions import NoPermissionError, RedisError, ResponseError

from taskloom_contract.errors import ConfigError
from taskloom_service.pubsub.redis_client import redis_client
from taskloom_service.redis_address import NO_CLUSTER
from taskloom_service.settings import Settings, without_password

_AT_START_S = 2


async def check_at_start(settings: Settings) -> None:
    """Refuse a cluster. A Redis that does not answer is an outage, which a process waits out."""
    if settings.redis_url:
        with suppress(RedisError, OSError):
            async with asyncio.timeout(_AT_START_S), redis_client(settings) as redis:
                await refuse_cluster(redis, settings)


async def refuse_cluster(redis: Redis, settings: Settings) -> None:
    """A node of a cluster answers PING, and then refuses Celery's reads of several keys."""
    try:
        is_cluster = (await redis.info("cluster")).get("cluster_enabled")
    except ResponseError as error:
        # A cluster refuses any database but 0. Other servers may only lack or forbid INFO.
        is_cluster = "cluster mode" in str(error)
    if is_cluster:
        address = without_password(settings.redis_url or "")
        raise ConfigError(f"{address} is a node of a cluster, and {NO_CLUSTER}.")


async def check_writable(redis: Redis) -> None:
    """Raises `ReadOnlyError` on a replica, and `OutOfMemoryError` on a server that is full.

    Both answer PING and PUBLISH, and a full one also DEL. With XX, SET stores nothing.
    """
    with suppress(NoPermissionError):
        await redis.set("taskloom:never-set", "", xx=True)
