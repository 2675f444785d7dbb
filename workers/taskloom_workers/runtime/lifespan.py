"""Entering and leaving an app's `lifespan` on a worker."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import TypeAlias

import structlog

from taskloom_contract.errors import ConfigError
from taskloom_planner.guardrails.redaction import Redactor

log = structlog.get_logger()

Lifespan: TypeAlias = Callable[[], AbstractAsyncContextManager[object]]


@asynccontextmanager
async def opened_resources(lifespan: Lifespan | None) -> AsyncIterator[object]:
    """It is left without any exception, so the code after its `yield` needs no `finally`."""
    if lifespan is None:
        yield None
        return
    try:
        manager = lifespan()
        if not isinstance(manager, AbstractAsyncContextManager):
            raise TypeError("it must be an `async def` under `@contextlib.asynccontextmanager`")
        resources = await manager.__aenter__()
    except Exception as error:
        log.error("lifespan.raised", trace=Redactor().traceback(error))
        said = Redactor().text(f"{type(error).__name__}: {error}")
        raise ConfigError(
            f"The app's `lifespan` failed with {said}. Check what it opens before its `yield`; "
            "the log entry `lifespan.raised` has the traceback."
        ) from None
    try:
        yield resources
    finally:
        try:
            await manager.__aexit__(None, None, None)
        except Exception as error:
            log.error("lifespan.raised", trace=Redactor().traceback(error))
