"""Anthropic's Message Batches API."""

from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing, suppress
from datetime import datetime

from taskloom_planner.providers.batches.interface import (
    CLOCK_SKEW_S,
    BatchError,
    Line,
    MaybeSent,
    Result,
)
from taskloom_planner.providers.batches.requests import Requests, id_of
from taskloom_planner.providers.failures import ErrorBody
from taskloom_planner.providers.loose_json import Fields, as_count, as_fields, as_list, as_text
from taskloom_planner.providers.wire import dump

_PATH = "/messages/batches"
_LONGEST_SEND_S = 900


class AnthropicBatch:
    obstacle = None  # It says so when the batch is sent.

    def __init__(self, requests: Requests) -> None:
        self._requests = requests
        self._batch: Fields = {}

    @property
    def has_ended(self) -> bool:
        return _has_ended(self._batch)

    async def send(self, name: str, lines: Sequence[Line]) -> str:
        requests = (b'{"custom_id":%s,"params":%s}' % (dump(i), body) for i, body in lines)
        body = b'{"requests":[%s]}' % b",".join(requests)
        self._batch = await self._requests.json("POST", _PATH, body)
        return id_of(self._batch)

    async def find(self, batch: MaybeSent) -> str | None:
        """A batch has no label, so one of the right age and size shows whose it is as it ends."""
        undecided = False
        async for each in self._created_around(batch.sent_at):
            size = sum(map(as_count, as_fields(each.get("request_counts")).values()))
            if id_of(each) in batch.others or not batch.at_least <= size <= len(batch.call_ids):
                continue
            if not _has_ended(each):
                undecided = True
                continue
            async with aclosing(self._requests.lines(_results_of(each))) as lines:
                first: Fields = await anext(lines, {})
            if as_text(first.get("custom_id")) in batch.call_ids:
                return id_of(each)
        if undecided:
            raise BatchError(ErrorBody(0, "a batch that may be this one is still under way"))
        return None

    async def refresh(self, remote_id: str) -> None:
        self._batch = await self._requests.json("GET", f"{_PATH}/{remote_id}")

    async def results(self, name: str) -> AsyncIterator[tuple[str, Result]]:
        # Not from `results_url`: the key goes only to the endpoint that it was given for.
        async for line in self._requests.lines(_results_of(self._batch)):
            yield as_text(line.get("custom_id")), _result(as_fields(line.get("result")))

    def missing(self) -> Result:
        return Result.error(500, "its batch ended with no result for this request")

    async def cancel(self, remote_id: str) -> None:
        await self._requests.json("POST", f"{_PATH}/{remote_id}/cancel", b"{}")

    async def clean_up(self, name: str, remote_id: str | None) -> None:
        if remote_id:
            await self._requests.delete(f"{_PATH}/{remote_id}")

    async def _created_around(self, sent_at: float) -> AsyncIterator[Fields]:
        after = ""
        while True:
            page = await self._requests.json("GET", f"{_PATH}?limit=100{after}")
            for each in (found := list(map(as_fields, as_list(page.get("data"))))):
                with suppress(ValueError):
                    created = datetime.fromisoformat(as_text(each.get("created_at")))
                    if (later_s := created.timestamp() - sent_at) < -CLOCK_SKEW_S:
                        return
                    if later_s > _LONGEST_SEND_S + CLOCK_SKEW_S:
                        continue
                yield each
            if not (found and page.get("has_more")):
                return
            after = f"&after_id={id_of(found[-1])}"


def _has_ended(batch: Fields) -> bool:
    return batch.get("processing_status") == "ended"


def _results_of(batch: Fields) -> str:
    return f"{_PATH}/{id_of(batch)}/results"


def _result(result: Fields) -> Result:
    if result.get("type") == "succeeded":
        return Result(200, result.get("message"))
    if error := result.get("error"):
        return Result(ErrorBody.read(error).status, error)
    return Result.error(500, f"its request in a batch ended as {result.get('type')}")
