"""Teaching a Celery app to send `taskloom.submit`."""

from typing import Any, NoReturn

from celery import Celery, Task

from taskloom_contract.errors import ConfigError
from taskloom_workers.celery.broker import SUBMIT, submit_queue


class _Submit(Task):  # type: ignore[misc]
    def _get_exec_options(self) -> dict[str, Any]:
        """Read by both `apply_async` and `send_task`.

        A task's `queue` attribute is deprecated, and a route would lose to Django's settings.
        """
        return {
            **super()._get_exec_options(),
            # Given by its name, the queue would join those that the app's own workers consume.
            "queue": submit_queue(),
            # Celery copies these into events and logs, and the job may hold secrets.
            "argsrepr": "(...)",
            "kwargsrepr": "{...}",
        }


def mount(celery: object) -> None:
    """A task's own options outrank the app's routes and defaults, so none of those changes."""
    if not isinstance(celery, Celery):
        raise ConfigError(f"`celery` of an App is your `Celery` object, not {celery!r:.80}.")

    def submit(*_args: object, **_job: object) -> NoReturn:
        raise ConfigError(
            f"Only `taskloom worker` runs {SUBMIT}. Send it through the broker, without "
            "`task_always_eager`, and keep your own workers off the queue `taskloom`."
        )

    celery.task(
        submit,
        name=SUBMIT,
        base=_Submit,
        serializer="json",
        ignore_result=False,
        shared=False,
        lazy=False,
    )
