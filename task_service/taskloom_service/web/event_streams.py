"""Server-sent events."""

from collections.abc import AsyncGenerator

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.background import BackgroundTask


def event_stream(
    frames: AsyncGenerator[ServerSentEvent, None], sep: str = "\r\n"
) -> EventSourceResponse:
    """`frames` is closed when the client leaves. Until then it goes on listening."""

    async def close() -> None:
        await frames.aclose()

    return EventSourceResponse(frames, sep=sep, background=BackgroundTask(close))
