"""Using the mounted app's broker as Taskloom's."""

import ssl
from typing import Any
from urllib.parse import quote, urlencode

from celery import Celery

from taskloom_contract.errors import ConfigError
from taskloom_service.redis_address import parse_redis_url
from taskloom_service.settings import Settings

# What two apps must agree on to find each other's queues, commands and events.
_SHARED = ("broker_transport_options", "control_exchange", "event_exchange")


def with_broker_of(mounted: Celery | None, settings: Settings) -> Settings:
    """Fill in the Redis URL, unless the operator has set one."""
    if mounted is None or settings.redis_url:
        return settings
    url = _broker_url(mounted)
    try:
        parse_redis_url(url)
    except ValueError as error:
        raise ConfigError(
            "Taskloom cannot share the broker of the app's `celery`. Set TASKLOOM_REDIS_URL to a "
            f"Redis for Taskloom's own messages: {error}."
        ) from None
    return settings.model_copy(update={"redis_url": url})


def shares_broker(mounted: Celery, settings: Settings) -> bool:
    return _broker_url(mounted) == settings.redis_url


def shared_options(mounted: Celery | None, settings: Settings) -> dict[str, Any]:
    if mounted is None or not shares_broker(mounted, settings):
        return {}
    return {name: mounted.conf[name] for name in _SHARED}


def _broker_url(mounted: Celery) -> str:
    """As TASKLOOM_REDIS_URL would have it, with the TLS options in its query."""
    url, tls = str(mounted.conf.broker_write_url), mounted.conf.broker_use_ssl
    if not (isinstance(tls, dict) and tls and url.startswith("redis")):
        return url
    if isinstance(demand := tls.get("ssl_cert_reqs"), int):
        tls = tls | {"ssl_cert_reqs": ssl.VerifyMode(demand).name.removeprefix("CERT_").lower()}
    query = urlencode(
        {name: value for name, value in tls.items() if value is not None}, quote_via=quote
    )
    return f"rediss://{url.partition('://')[2]}{'&' if '?' in url else '?'}{query}"
