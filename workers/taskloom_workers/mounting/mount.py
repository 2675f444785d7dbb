"""Teaching a Celery app to send `taskloom.submit`."""

from functools import partial
from typing import Any, NoReturn

from celery import Celery

from taskloom_contract.errors import ConfigError
from taskloom_workers.celery.broker import SUBMIT, submit_queue
from taskloom_workers.mounting.times import expiry_header


def mount(celery: object) -> None:
    """Add the task, and leave the app's queues, routes and settings as they are."""
    if not isinstance(celery, Celery):
        raise ConfigError(f"`celery` of an App is your `Celery` object, not {celery!r:.80}.")

    def submit(*_args: object, **_job: object) -> NoReturn:
        raise ConfigError(
            f"Only `taskloom worker` runs {SUBMIT}. Send it through the broker, without "
            "`task_always_eager`, and keep your own workers off the queue `taskloom`."
        )

    celery.task(
        submit, name=SUBMIT, serializer="json", ignore_result=False, shared=False, lazy=False
    )
    _route_submissions(celery)


def _route_submissions(celery: Celery) -> None:
    """Give each job its options in `send_task`, through which every way of sending passes.

    Before Celery 5.7, `send_task` ignores a task's own options. A route would do for the queue,
    but Django's settings would replace it.
    """
    wrapped = vars(celery).get("send_task")

    def send_task(name: str, *args: Any, **options: Any) -> Any:
        if name == SUBMIT:
            options |= {
                option: value
                for option, value in _submission_options().items()
                if options.get(option) is None
            }
            # Given the option, RabbitMQ would delete an expired job, and nobody would hear of it.
            if (expires := options.pop("expires", None)) is not None:
                headers = options.get("headers") or {}
                options["headers"] = {**headers, "expires": expiry_header(expires)}
        # Looked up for each call, since tracers patch the class, perhaps after this.
        send = wrapped or partial(type(celery).send_task, celery)
        return send(name, *args, **options)

    celery.send_task = send_task


def _submission_options() -> dict[str, object]:
    return {
        # Given by its name, the queue would join those that the app's own workers consume.
        "queue": submit_queue(),
        "serializer": "json",
        # Celery copies these into events and logs, and the job may hold secrets.
        "argsrepr": "(...)",
        "kwargsrepr": "{...}",
    }
