"""Sending one HTTP request to a model, and turning the response into a reply or an error."""

import asyncio
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from taskloom_contract.resources import Usage
from taskloom_planner.providers.chat.body import Body
from taskloom_planner.providers.chat.dialect import Dialect
from taskloom_planner.providers.chat.reply import ReplyBuilder
from taskloom_planner.providers.connection import Connection
from taskloom_planner.providers.endpoints import Endpoint
from taskloom_planner.providers.errors import Kind, ProviderError
from taskloom_planner.providers.exchange import Completion, ModelRequest, OnChunk
from taskloom_planner.providers.failures import ErrorBody, failure, refusal
from taskloom_planner.providers.framing import MAX_BYTES, Framing, load
from taskloom_planner.providers.llm import LLM
from taskloom_planner.providers.prices import PriceList

BYTES_PER_TOKEN = 3
"""For providers that report no usage. It errs high, so that a budget still holds."""
MAX_ERROR_BYTES = 100_000
LINGER_S = 0.5
"""How long to wait for a finished stream to close, so that its connection can be reused."""

_PATH = "/chat/completions"
_CUT_OFF = {"length", "max_tokens", "model_length", "model_context_window_exceeded"}
_FILTERED = {"content_filter", "refusal", "safety", "sensitive", "recitation"}
_BROKEN = {"error", "abort", "network_error", "insufficient_system_resource"}


@dataclass
class Route:
    """What a worker knows about one model at one endpoint."""

    endpoint: Endpoint
    connection: Connection
    dialect: Dialect
    price_list: PriceList


@dataclass(frozen=True)
class ErrorResponse:
    """An HTTP error response. The caller may retry without the fields that it names."""

    error_body: ErrorBody
    headers: Mapping[str, str]


class ChatRequest:
    def __init__(
        self, route: Route, llm: LLM, request: ModelRequest, body: Body, on_chunk: OnChunk | None
    ) -> None:
        self._route = route
        self._llm = llm
        self._request = request
        self._body = body
        self._reply = ReplyBuilder(on_chunk)

    async def run(self, deadline: float) -> Completion | ErrorResponse:
        framing = Framing(self._reply.take)
        try:
            async with asyncio.timeout_at(deadline) as timeout:
                if refused := await self._exchange(framing, timeout):
                    return refused
        except TimeoutError:
            if not framing.done:
                what = f"did not finish within {self._llm.timeout_s:g} s"
                raise self._failure("timeout", what) from None
        framing.close()
        self._reply.close()
        self._check_delivery(framing)
        return self._completion()

    async def _exchange(self, framing: Framing, timeout: asyncio.Timeout) -> ErrorResponse | None:
        try:
            response = await self._route.connection.request("POST", _PATH, self._body.content)
        except Exception as error:
            raise self._failure("network", f"gave no answer: {_cause(error)}") from None
        accepted, error_body = 200 <= response.status < 300, b""
        try:
            while framing.size <= MAX_BYTES and len(error_body) <= MAX_ERROR_BYTES:
                # `feed` stays outside this `try`, so that an error in `on_chunk` is not reported as
                # a network failure.
                try:
                    if not (data := await response.read()):
                        break
                except Exception as error:
                    if framing.done or not accepted:
                        break
                    raise self._failure("network", f"broke off: {_cause(error)}") from None
                if not accepted:
                    error_body += data
                elif not framing.done:
                    framing.feed(data)
                    if framing.done and not (response.has_arrived or timeout.expired()):
                        timeout.reschedule(asyncio.get_running_loop().time() + LINGER_S)
        finally:
            await response.aclose()
        if accepted:
            return None
        return ErrorResponse(ErrorBody.read(_parsed(error_body), response.status), response.headers)

    def _check_delivery(self, framing: Framing) -> None:
        reply = self._reply
        if reply.error:
            raise refusal(self._route.endpoint, ErrorBody.read(reply.error), {}, self._spent())
        if framing.size > MAX_BYTES:
            remedy = "Set LLM(max_output_tokens=...)."
            raise self._failure("truncated", f"sent more than {MAX_BYTES:,} bytes", remedy)
        if framing.damaged:
            raise self._failure("provider", "sent a reply that is not whole JSON")
        if not reply.is_chat:
            if not framing.head or framing.head.startswith((b":", b"data:", b"event:")):
                raise self._failure("provider", "closed the connection without a reply")
            what = f"answered with no chat completion: {framing.head.decode(errors='replace')}"
            raise self._failure("missing_configuration", what)
        if framing.streamed and not (framing.done or reply.finish_reason):
            raise self._failure("network", "ended its stream before the reply was finished")

    def _completion(self) -> Completion:
        reply, reason = self._reply, self._reply.finish_reason
        if reason in _CUT_OFF:
            raise self._failure("truncated", "was cut off at its output limit")
        if reason in _FILTERED or reply.refusal:
            what = f"declined to answer: {reply.refusal or reason}"
            raise self._failure("refused_request", what)
        if reason in _BROKEN:
            raise self._failure("provider", f"stopped early: {reason}")
        message = reply.message(self._body.tool_names)
        return Completion(message, reply.reasoning.strip(), *self._charge())

    def _charge(self) -> tuple[Usage, bool]:
        return self._route.price_list.charge(self._llm.prices, self._reply.usage, self._estimate)

    def _estimate(self) -> tuple[int, int]:
        messages = self._request.messages
        sent = len(self._body.content) // BYTES_PER_TOKEN
        # The body's size would count an image's base64 as text, and overestimate.
        if any(message.images for message in messages):
            sent = sum(message.tokens for message in messages)
        return sent, math.ceil(self._reply.size / BYTES_PER_TOKEN)

    def _spent(self) -> Usage | None:
        return self._charge()[0] if self._reply.is_chat or self._reply.usage else None

    def _failure(self, kind: Kind, what: str, remedy: str | None = None) -> ProviderError:
        return failure(self._route.endpoint, kind, what, remedy=remedy, usage=self._spent())


def _parsed(error_body: bytes) -> object:
    try:
        return load(error_body.strip().removeprefix(b"data:"))
    except ValueError:
        return error_body.decode(errors="replace")


def _cause(error: BaseException) -> str:
    """The reason behind the SDK's "Connection error.", without URLs, which may hold a secret."""
    reason = str(error.__cause__ or error) or type(error).__name__
    return re.sub(r"\w+://\S+", "[URL]", reason)
