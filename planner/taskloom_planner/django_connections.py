"""Closing Django's connections around a user's function, as Celery does around a task.

Django keeps a connection for each thread, and goes on using one that has dropped. Nothing here
imports Django, or does anything in a process that has not set it up.
"""

import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")


def call_closing(function: Callable[[], T]) -> T:
    """Call it in this thread, which must not be the event loop's."""
    _close()  # The user's own `asyncio.to_thread` shares these threads.
    try:
        return function()
    finally:
        _close()


async def await_closing(work: Awaitable[T]) -> T:
    """Give its queries a thread of their own, as Django does for a request.

    Otherwise all of a process's async queries share one thread, and its one connection.
    """
    if not is_set_up() or (asgiref := sys.modules.get("asgiref.sync")) is None:
        return await work
    async with asgiref.ThreadSensitiveContext() as context:
        try:
            return await work
        finally:
            # There is none unless a query was made. A query that hangs is not waited for.
            if thread := asgiref.SyncToAsync.context_to_thread_executor.pop(context, None):
                thread.submit(_close)
                thread.shutdown(wait=False)


def is_set_up() -> bool:
    settings = getattr(sys.modules.get("django.conf"), "settings", None)
    return settings is not None and settings.configured


def _close() -> None:
    if not is_set_up():
        return
    for module, name in (("django.db", "connections"), ("django.core.cache", "caches")):
        handler: Any = getattr(sys.modules.get(module), name, None)
        try:
            opened = [] if handler is None else handler.all(initialized_only=True)
        except TypeError:  # Before Django 4.1.
            opened = handler.all()
        for connection in opened:
            # One that has dropped may fail to close, and is forgotten all the same.
            with suppress(Exception):
                connection.close()
