"""OpenAI's Batch API: a file of requests goes up, and files of results come down."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress

from taskloom_planner.providers.batches.interface import (
    CLOCK_SKEW_S,
    BadLine,
    BatchError,
    FullQueue,
    Line,
    MaybeSent,
    Result,
)
from taskloom_planner.providers.batches.requests import Requests, id_of
from taskloom_planner.providers.connection import Upload
from taskloom_planner.providers.loose_json import Fields, as_fields, as_list, as_text
from taskloom_planner.providers.wire import dump

FILE_LIFETIME_S = 7 * 86_400
"""The provider deletes a file after this long, in case no worker is left to do so."""

_FORM = {
    "purpose": "batch",
    "expires_after[anchor]": "created_at",
    "expires_after[seconds]": str(FILE_LIFETIME_S),
}
_ENDED = ("completed", "failed", "expired", "cancelled")
_RESULT_FILES = ("output_file_id", "error_file_id")
_TOKEN_LIMIT = re.compile(r"(\d[\d,]{0,20}) enqueued tokens")
_LOWEST_TOKEN_LIMIT = 90_000
_FULL_QUEUE = re.compile(r"(token|request)_limit_exceeded|enqueued \w+ limit", re.IGNORECASE)
_SAME_IN_ALL_LINES = re.compile(r"model|url|endpoint|method")


class OpenAIBatch:
    def __init__(self, requests: Requests, path: str) -> None:
        self._requests = requests
        self._endpoint = f"/v1{path}"
        self._batch: Fields = {}

    @property
    def has_ended(self) -> bool:
        return self._batch.get("status") in _ENDED

    @property
    def obstacle(self) -> FullQueue | BadLine | None:
        error = _why_unstarted(self._batch)
        code, message = as_text(error.get("code")), as_text(error.get("message"))
        if full := _FULL_QUEUE.search(f"{code} {message}"):
            if "request" in full[0].lower():
                return FullQueue()
            limit = _TOKEN_LIMIT.search(message)
            return FullQueue(int(limit[1].replace(",", "")) if limit else _LOWEST_TOKEN_LIMIT)
        is_common = _SAME_IN_ALL_LINES.search(f"{code} {error.get('param')}")
        return BadLine() if error.get("line") is not None and not is_common else None

    async def send(self, name: str, lines: Sequence[Line]) -> str:
        form = b'{"custom_id":%s,"method":"POST","url":%s,"body":%s}\n'
        url = dump(self._endpoint)
        content = b"".join(form % (dump(line.call_id), url, line.body) for line in lines)
        upload = await self._requests.json(
            "POST", "/files", Upload(_file_name(name), content, _FORM)
        )
        order = {
            "input_file_id": id_of(upload),
            "endpoint": self._endpoint,
            "completion_window": "24h",
            "metadata": {"taskloom_batch": name},
            "output_expires_after": {"anchor": "created_at", "seconds": FILE_LIFETIME_S},
        }
        self._batch = await self._requests.json("POST", "/batches", dump(order))
        return id_of(self._batch)

    async def find(self, batch: MaybeSent) -> str | None:
        async for each in self._newest_first("/batches?limit=100", batch.sent_at):
            is_ours = as_fields(each.get("metadata")).get("taskloom_batch") == batch.name
            if is_ours and each.get("status") != "failed":  # That may be an earlier form of it.
                return id_of(each)
        await self.clean_up(batch.name, None)
        return None

    async def refresh(self, remote_id: str) -> None:
        self._batch = await self._requests.json("GET", f"/batches/{remote_id}")

    async def results(self, name: str) -> AsyncIterator[tuple[str, Result]]:
        for file_id in self._files(*_RESULT_FILES):
            async for line in self._requests.lines(f"/files/{file_id}/content"):
                response = as_fields(line.get("response"))
                status = response.get("status_code")
                if isinstance(status, int) and not line.get("error"):
                    result = Result(status, response.get("body"))
                else:
                    result = Result(500, {"error": line.get("error") or "it did not run"})
                yield as_text(line.get("custom_id")), result

    def missing(self) -> Result:
        if error := _why_unstarted(self._batch):
            return Result(400, {"error": error})
        status = self._batch.get("status")
        return Result.error(500, f"its batch ended as {status} with no result for this request")

    async def cancel(self, remote_id: str) -> None:
        await self._requests.json("POST", f"/batches/{remote_id}/cancel", b"{}")

    async def clean_up(self, name: str, remote_id: str | None) -> None:
        if remote_id is None:
            # The sender may have died, or been refused, between the upload and the order.
            with suppress(BatchError):
                listed = await self._requests.json("GET", "/files?purpose=batch&limit=1000")
                for file in map(as_fields, as_list(listed.get("data"))):
                    if file.get("filename") == _file_name(name):
                        await self._requests.delete(f"/files/{id_of(file)}")
            return
        if not self._batch:
            await self.refresh(remote_id)
        for file_id in self._files("input_file_id", *_RESULT_FILES):
            await self._requests.delete(f"/files/{file_id}")

    def _files(self, *names: str) -> list[str]:
        return [id_of({"id": self._batch[name]}) for name in names if self._batch.get(name)]

    async def _newest_first(self, path: str, since: float) -> AsyncIterator[Fields]:
        after = ""
        while True:
            page = await self._requests.json("GET", path + after)
            for each in (found := list(map(as_fields, as_list(page.get("data"))))):
                created = each.get("created_at")
                if isinstance(created, int) and 0 < created < since - CLOCK_SKEW_S:
                    return
                yield each
            if not (found and page.get("has_more")):
                return
            after = f"&after={id_of(found[-1])}"


def _why_unstarted(batch: Fields) -> Fields:
    errors = as_list(as_fields(batch.get("errors")).get("data"))
    return as_fields(errors[0]) if errors and batch.get("status") == "failed" else {}


def _file_name(name: str) -> str:
    return f"taskloom-{name}.jsonl"
