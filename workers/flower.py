"""Flower, on Taskloom's broker."""

import ipaddress
import os

from celery import Celery

from task_service.settings import Settings
from taskloom_contract.errors import ConfigError
from workers.broker import create_celery


def run_flower(settings: Settings, shop: Celery | None, *, host: str, port: int) -> None:
    """Flower's own `FLOWER_*` variables apply."""
    protected = any(os.environ.get(name) for name in ("FLOWER_BASIC_AUTH", "FLOWER_AUTH"))
    if not protected and not _is_loopback(host):
        raise ConfigError(
            f"Flower can cancel tasks and stop workers, so it listens on {host} only with a "
            "password. Set FLOWER_BASIC_AUTH=USER:PASSWORD, or use --host 127.0.0.1."
        )
    # Workers send events anyway, and other apps' workers are not Taskloom's to switch on.
    options = [f"--address={host}", f"--port={port}", "--enable_events=false"]
    create_celery(settings, shop).start(["--quiet", "flower", *options])


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
