"""Connecting to the Redis that `TASKLOOM_REDIS_URL` names."""

from redis.asyncio import Redis

from task_service.settings import Settings


def redis_client(settings: Settings) -> Redis:
    assert settings.redis_url
    client: Redis = Redis.from_url(
        settings.redis_url,
        protocol=2,
        socket_connect_timeout=2,
        socket_timeout=None,
        health_check_interval=10,
    )
    return client
