"""Calling a user's function without blocking the event loop."""

import asyncio
import inspect
from collections.abc import Callable


async def in_thread(function: Callable[[], object]) -> object:
    """Call a user's function off the loop, and await what it returns if that is awaitable."""

    def call() -> object:
        try:
            return function()
        except StopIteration as error:  # A future refuses it, and would never complete.
            raise RuntimeError("the function raised StopIteration") from error

    returned = await asyncio.to_thread(call)
    return await returned if inspect.isawaitable(returned) else returned
