"""One HTTP request to a model, whose reply is read as it arrives."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from taskloom_planner.providers.api import Body, Call
from taskloom_planner.providers.apis import APIS
from taskloom_planner.providers.exchange import Completion, OnChunk
from taskloom_planner.providers.failures import MAX_ERROR_BYTES, ErrorBody, cause_of
from taskloom_planner.providers.framing import MAX_BYTES, Framing
from taskloom_planner.providers.reading import Reading
from taskloom_planner.providers.route import Route

LINGER_S = 0.5
"""How long to wait for a finished stream to close, so that its connection can be reused."""


@dataclass(frozen=True)
class ErrorResponse:
    """An HTTP error response. The caller may retry without the fields that it names."""

    error_body: ErrorBody
    headers: Mapping[str, str]


class HttpRequest:
    def __init__(self, route: Route, call: Call, body: Body, on_chunk: OnChunk | None) -> None:
        self._route = route
        self._call = call
        self._body = body
        self._reading = Reading(route, call, len(body.content), on_chunk)
        self._reader = self._reading.reader
        self._framing = Framing(self._reader.take)

    async def run(self, deadline: float) -> Completion | ErrorResponse:
        try:
            async with asyncio.timeout_at(deadline) as timeout:
                if refused := await self._exchange(timeout):
                    return refused
        except TimeoutError:
            if not self._is_over:
                what = f"did not finish within {self._call.llm.timeout_s:g} s"
                raise self._reading.failure("timeout", what) from None
        self._framing.close()
        self._reader.close()
        self._check_delivery()
        return self._reading.completion()

    @property
    def _is_over(self) -> bool:
        return self._framing.done or self._reader.is_over

    async def _exchange(self, timeout: asyncio.Timeout) -> ErrorResponse | None:
        path, framing = APIS[self._call.dialect.api].path, self._framing
        try:
            response = await self._route.connection.request(
                "POST", path, self._body.content, deadline=timeout.when()
            )
        except Exception as error:
            raise self._reading.failure("network", f"gave no answer: {cause_of(error)}") from None
        accepted, error_body = 200 <= response.status < 300, b""
        try:
            while framing.size <= MAX_BYTES and len(error_body) <= MAX_ERROR_BYTES:
                # `feed` stays outside this `try`, so that an error in `on_chunk` is not reported as
                # a network failure.
                try:
                    if not (data := await response.read()):
                        break
                except Exception as error:
                    if self._is_over or not accepted:
                        break
                    raise self._reading.failure(
                        "network", f"broke off: {cause_of(error)}"
                    ) from None
                if not accepted:
                    error_body += data
                elif not self._is_over:
                    framing.feed(data)
                    if self._is_over and not (response.has_arrived or timeout.expired()):
                        timeout.reschedule(asyncio.get_running_loop().time() + LINGER_S)
        finally:
            await response.aclose()
        if accepted:
            return None
        return ErrorResponse(ErrorBody.parse(error_body, response.status), response.headers)

    def _check_delivery(self) -> None:
        framing, failure = self._framing, self._reading.failure
        self._reading.raise_its_error()
        if framing.size > MAX_BYTES:
            remedy = "Set LLM(max_output_tokens=...)."
            raise failure("truncated", f"sent more than {MAX_BYTES:,} bytes", remedy)
        if framing.damaged:
            raise failure("provider", "sent a reply that is not whole JSON")
        api = self._call.dialect.api
        if not self._reader.recognised:
            if not framing.head or framing.head.startswith((b":", b"data:", b"event:")):
                raise failure("provider", "closed the connection without a reply")
            wanted = "chat completion" if api == "chat" else f"reply of the {api} API"
            what = f"answered with no {wanted}: {framing.head.decode(errors='replace')}"
            raise failure("missing_configuration", what)
        # Some servers of chat completions give no finish reason, and only close the stream.
        is_closed = api == "chat" and (framing.done or not framing.streamed)
        if self._reader.ending[0] == "none" and not is_closed:
            raise failure("network", "ended its stream before the reply was finished")
