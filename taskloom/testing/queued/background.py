"""The responses that OpenAI stores, among them those that run in the background."""

import asyncio

from taskloom.testing import responses
from taskloom.testing.api import Answer, Json, Turn, require
from taskloom.testing.provider import Provider


class StoredResponses:
    def __init__(self, provider: Provider) -> None:
        self.by_id: dict[str, Json] = {}
        self.cancelled = 0
        self._provider = provider
        self._running: dict[str, asyncio.Task[None]] = {}

    def start(self, turn: Turn) -> Answer:
        response = responses.queued(turn)
        self.by_id[response["id"]] = response
        self._running[response["id"]] = asyncio.create_task(self._run(turn, response))
        return Answer.of(response)

    def route(self, method: str, path: list[str]) -> Answer | None:
        match method, path:
            case "GET", [key] if key in self.by_id:
                return Answer.of(self.by_id[key])
            case "POST", [key, "cancel"] if key in self.by_id:
                return Answer.of(self._cancel(self.by_id[key]))
            case "DELETE", [key] if key in self.by_id:
                # Deleting is not cancelling: a response that is under way is still billed.
                del self.by_id[key]
                return Answer.of({"id": key, "object": "response", "deleted": True})
        return None

    async def _run(self, turn: Turn, response: Json) -> None:
        response["status"] = "in_progress"
        answer = await self._provider.answer_queued(responses, turn)
        del self._running[response["id"]]
        body = answer.parsed()
        if answer.status == 200 and "output" in body:
            own = {key: response[key] for key in ("id", "created_at", "background")}
            response |= {"status": "completed", **body, **own}
        else:
            error = body.get("error")
            message = error.get("message") if isinstance(error, dict) else answer.body
            response.update(status="failed", error={"code": _code(answer), "message": message})

    def _cancel(self, response: Json) -> Json:
        require(response["background"], "Only background responses can be cancelled.")
        if running := self._running.pop(response["id"], None):
            running.cancel()
            response["status"] = "cancelled"
            self.cancelled += 1
        require(
            response["status"] == "cancelled", f"Cannot cancel a {response['status']} response."
        )
        return response


def _code(failure: Answer) -> str:
    if failure.status == 429:
        return "rate_limit_exceeded"
    return "invalid_prompt" if 400 <= failure.status < 500 else "server_error"
