"""Flower, on Taskloom's broker. This is the only module that patches it."""

import os

from celery import Celery
from flower.api import BaseApiHandler
from flower.views import BaseHandler
from tornado.web import HTTPError, RequestHandler

from taskloom_contract.errors import ConfigError
from taskloom_service.auth.loopback import is_loopback, is_own_request
from taskloom_service.settings import Settings
from taskloom_workers.celery.broker import create_celery


def run_flower(settings: Settings, mounted: Celery | None, *, host: str, port: int) -> None:
    """Flower's own `FLOWER_*` variables apply."""
    protected = any(os.environ.get(name) for name in ("FLOWER_BASIC_AUTH", "FLOWER_AUTH"))
    if not protected and not is_loopback(host):
        raise ConfigError(
            f"Flower can cancel tasks and stop workers, so it listens on {host} only with a "
            "password. Set FLOWER_BASIC_AUTH=USER:PASSWORD, or use --host 127.0.0.1."
        )
    if not protected:
        # Flower would refuse its own Revoke button, or else let any site's page read its API.
        BaseHandler.prepare = BaseApiHandler.prepare = _refuse_strangers
    # Workers send events anyway, and other apps' workers are not Taskloom's to switch on.
    options = [f"--address={host}", f"--port={port}", "--enable_events=false"]
    create_celery(settings, mounted).start(["--quiet", "flower", *options])


def _refuse_strangers(handler: RequestHandler) -> None:
    handler.clear_header("Access-Control-Allow-Origin")  # Flower 2.0 allows every site.
    request = handler.request
    if not is_own_request(request.remote_ip or "", request.method or "", request.headers):
        raise HTTPError(403, "Without FLOWER_BASIC_AUTH, Flower answers only its own pages.")
