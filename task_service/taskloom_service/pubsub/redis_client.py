"""Connecting to the Redis that `TASKLOOM_REDIS_URL` names."""

from typing import Any

from redis.asyncio import Connection, ConnectionPool, Redis, SSLConnection
from redis.asyncio.sentinel import Sentinel

from taskloom_service.redis_address import parse_redis_url, socket_arguments
from taskloom_service.settings import Settings


def redis_client(settings: Settings, timeout_s: float | None = None) -> Redis:
    assert settings.redis_url
    address = parse_redis_url(settings.redis_url)
    arguments: dict[str, Any] = {
        "db": address.db,
        "username": address.username,
        "password": address.password,
        "protocol": 2,
        "socket_timeout": timeout_s,
        **socket_arguments(),
        **address.tls,
    }
    if address.master:
        sentinels = Sentinel(address.hosts, sentinel_kwargs=address.sentinel_arguments)
        master: Redis = sentinels.master_for(address.master, ssl=bool(address.tls), **arguments)
        return master
    [(host, port)] = address.hosts
    kind = SSLConnection if address.tls else Connection
    return Redis.from_pool(ConnectionPool(kind, host=host, port=port, **arguments))
