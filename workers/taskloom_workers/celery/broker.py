"""The Celery app, and the names of what travels through it."""

from urllib.parse import quote

from celery import Celery
from kombu import Exchange, Queue

from taskloom_contract.errors import ConfigError
from taskloom_service.redis_address import RedisAddress, parse_redis_url, socket_arguments
from taskloom_service.settings import Settings
from taskloom_workers.celery.connections import limit_waits
from taskloom_workers.celery.sharing import shared_options

RUN = "taskloom.run"
SUBMIT = "taskloom.submit"
SUBMIT_QUEUE = "taskloom"

_RUN_MARK = "~"


def celery_queue(name: str) -> Queue:
    """Prefixed, so that other Celery workers on the same Redis never take Taskloom's messages."""
    full = f"taskloom.{name}"
    return Queue(full, Exchange(full), routing_key=full)


def submit_queue() -> Queue:
    return Queue(SUBMIT_QUEUE, Exchange(SUBMIT_QUEUE), routing_key=SUBMIT_QUEUE)


def run_id(task_id: str, admission: int) -> str:
    """A task has one Celery task for each time that it is admitted."""
    return f"{task_id}{_RUN_MARK}{admission}"


def task_id_of(celery_id: str) -> str:
    task_id, mark, admission = celery_id.rpartition(_RUN_MARK)
    return task_id if mark and admission.isdecimal() else celery_id


def ledger_options(settings: Settings) -> dict[str, object]:
    """Only submissions are acknowledged, and storing one twice is harmless.

    Their ledger is Taskloom's own, or this short timeout would redeliver other apps' long tasks.
    """
    return {
        "ack_emulation": True,
        "visibility_timeout": max(settings.lease_s, 5),
        "unacked_key": "taskloom.unacked",
        "unacked_index_key": "taskloom.unacked_index",
        "unacked_mutex_key": "taskloom.unacked_mutex",
        # The longest that a disconnected worker can keep this lock, which stops all redelivery.
        "unacked_mutex_expire": settings.broker_patience_s,
    }


def create_celery(settings: Settings, mounted: Celery | None = None) -> Celery:
    """Taskloom's own app. `mounted` is the user's app, whose broker this one may share."""
    if settings.redis_url is None:
        raise ConfigError(
            "TASKLOOM_REDIS_URL is not set. Set it to a redis:// URL, or use `taskloom dev`, "
            "which needs no servers."
        )
    # CELERY_BROKER_URL and CELERY_RESULT_BACKEND are meant for the user's app. They outrank
    # `broker_url` and `result_backend`, but not the forms used here.
    celery = Celery("taskloom", set_as_current=False, fixups=[])
    celery.backend_cls = "disabled"
    celery.conf.update(shared_options(mounted, settings))
    address = parse_redis_url(settings.redis_url)
    celery.conf.update(
        broker_url=(url := _celery_url(address)),
        broker_read_url=url,
        broker_write_url=url,
        broker_use_ssl=address.tls or False,
        broker_transport_options={
            **celery.conf.broker_transport_options,
            **ledger_options(settings),
            "socket_timeout": settings.broker_patience_s,
            "interval_max": 1,  # Between tries to connect.
            **socket_arguments(),
            **_sentinel_options(address),
        },
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_channel_error_retry=True,
        accept_content=["json"],
        task_ignore_result=True,
        task_publish_retry=False,
        worker_send_task_events=True,
        worker_hijack_root_logger=False,
        worker_redirect_stdouts=False,
        worker_disable_rate_limits=True,
        worker_enable_prefetch_count_reduction=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
    )
    limit_waits(celery, settings.broker_patience_s)
    return celery


def _celery_url(address: RedisAddress) -> str:
    scheme = "sentinel" if address.master else "rediss" if address.tls else "redis"
    login = ":".join(quote(part or "", safe="") for part in (address.username, address.password))
    start = f"{scheme}://" if login == ":" else f"{scheme}://{login}@"
    hosts = (
        f"[{host}]:{port}" if ":" in host else f"{host}:{port}" for host, port in address.hosts
    )
    return ";".join(f"{start}{host}/{address.db}" for host in hosts)


def _sentinel_options(address: RedisAddress) -> dict[str, object]:
    if address.master is None:
        return {}
    return {"master_name": address.master, "sentinel_kwargs": address.sentinel_arguments}
