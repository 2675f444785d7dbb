"""OpenAI's background responses."""

from collections.abc import AsyncIterator, Sequence

from taskloom_planner.providers.batches.interface import Line, MaybeSent, Result
from taskloom_planner.providers.batches.requests import Requests, id_of
from taskloom_planner.providers.loose_json import Fields


class BackgroundResponse:
    obstacle = None

    def __init__(self, requests: Requests) -> None:
        self._requests = requests
        self._response: Fields = {"status": "queued"}

    @property
    def has_ended(self) -> bool:
        return self._response.get("status") not in ("queued", "in_progress")

    async def send(self, name: str, lines: Sequence[Line]) -> str:
        [line] = lines
        self._response = await self._requests.json("POST", "/responses", line.body)
        return id_of(self._response)

    async def find(self, batch: MaybeSent) -> None:
        """The API has neither a list of responses nor idempotency keys."""

    async def refresh(self, remote_id: str) -> None:
        self._response = await self._requests.json("GET", f"/responses/{remote_id}")

    async def results(self, name: str) -> AsyncIterator[tuple[str, Result]]:
        yield name, Result(200, self._response)

    def missing(self) -> Result:
        return Result.error(500, "the background response has no result")

    async def cancel(self, remote_id: str) -> None:
        await self._requests.json("POST", f"/responses/{remote_id}/cancel", b"{}")

    async def clean_up(self, name: str, remote_id: str | None) -> None:
        if remote_id:
            await self._requests.delete(f"/responses/{remote_id}")
