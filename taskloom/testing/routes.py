"""The scripted model's HTTP routes."""

import json
from urllib.parse import parse_qsl

from taskloom.testing import chat, messages, responses
from taskloom.testing.api import Answer, Api, Json
from taskloom.testing.connection import HttpConnection
from taskloom.testing.provider import Provider
from taskloom.testing.queued.anthropic_batches import AnthropicBatches
from taskloom.testing.queued.background import StoredResponses
from taskloom.testing.queued.batch import Batch
from taskloom.testing.queued.files import Files
from taskloom.testing.queued.openai_batches import OpenAiBatches
from taskloom.testing.scripts import Scripts

_JSON = {"Content-Type": "application/json"}
_STREAM = {"Content-Type": "text/event-stream"}
_ROOTS = {"chat", "responses", "messages", "files", "batches", "models", "stats", "bill"}


class Routes:
    def __init__(self, provider: Provider, scripts: Scripts, url: str) -> None:
        self.batches: list[Batch] = []
        self._provider = provider
        self._scripts = scripts
        self._responses = StoredResponses(provider)
        self._files = Files()
        self._openai_batches = OpenAiBatches(provider, self._files, self.batches)
        self._anthropic_batches = AnthropicBatches(provider, url, self.batches)

    def stored(self) -> list[str]:
        return [*self._files.by_id, *self._responses.by_id, *self._anthropic_batches.by_id]

    def cancelled(self) -> int:
        return self._responses.cancelled + sum(b.ending == "cancelled" for b in self.batches)

    async def serve(
        self, connection: HttpConnection, method: str, target: str, body: bytes
    ) -> None:
        route, _, query = target.partition("?")
        path = route.split("/")
        # Whatever precedes the route is ignored, such as `/v1` or Azure's deployment.
        while path and path[0] not in _ROOTS:
            del path[0]
        api: Api = messages if path[:1] == ["messages"] else chat
        try:
            if method == "POST" and route.endswith("/chat/completions"):
                answer = await self._call(connection, chat, body)
            elif method == "POST" and path in (["responses"], ["messages"]):
                api = responses if path == ["responses"] else messages
                answer = await self._call(connection, api, body)
            else:
                missing = api.error(404, f"There is nothing at {method} {route}.", "not_found")
                found = self._resource(method, path, dict(parse_qsl(query)), body)
                answer = found or Answer.of(missing, 404)
        except Exception as error:
            answer = self._provider.refuse(api, error)
        if answer and answer.status:
            headers = {"Content-Type": answer.content_type, **answer.headers}
            connection.respond(answer.status, headers, answer.body)
        elif answer:
            connection.drop()

    async def _call(self, connection: HttpConnection, api: Api, body: bytes) -> Answer | None:
        """Send the model's reply, or return what is to be sent in its place."""
        provider, native = self._provider, json.loads(body)
        streams = native.get("stream")
        if api is responses and native.get("background") and not streams:
            return self._responses.start(provider.accept(api, native, len(body), "background"))
        turn = provider.accept(api, native, len(body), "direct")
        if answer := await provider.irregular(api, turn):
            return answer
        whole = provider.generate(api, turn)
        if api is responses and native.get("store") is not False:
            self._responses.by_id[whole["id"]] = whole
        start, rest = api.streamed(turn, whole) if streams else ("", json.dumps(whole))
        headers = _STREAM if streams else _JSON
        if turn.reply.stalls_at is None:
            await provider.hold(turn)
            connection.respond(200, headers, start + rest)
        else:
            connection.respond(200, headers, start, withheld=rest)
            await provider.hold(turn)
            connection.write(rest)
        return None

    def _resource(
        self, method: str, path: list[str], query: dict[str, str], body: bytes
    ) -> Answer | None:
        match path:
            case ["responses", *rest]:
                return self._responses.route(method, rest)
            case ["files", *rest]:
                return self._files.route(method, rest, query, body)
            case ["batches", *rest]:
                return self._openai_batches.route(method, rest, query, body)
            case ["messages", "batches", *rest]:
                return self._anthropic_batches.route(method, rest, query, body)
            case ["models"]:
                return Answer.of(
                    {"object": "list", "data": [{"id": "scripted", "object": "model"}]}
                )
            case ["stats"]:
                return Answer.of(self._stats())
            case ["bill"]:
                return Answer.of(self._provider.billed)
        return None

    def _stats(self) -> Json:
        provider = self._provider
        return {
            "calls": self._scripts.calls,
            "refused": len(provider.refusals),
            "in_flight": provider.in_flight,
            "peak_in_flight": provider.peak_in_flight,
        }
