"""OpenAI's Batch API."""

import json
import time
from collections.abc import Mapping
from functools import partial

from taskloom.testing import chat, responses
from taskloom.testing.api import Answer, Api, BadRequest, Json, check_fields, require
from taskloom.testing.provider import Provider
from taskloom.testing.queued.batch import Batch, json_lines, page
from taskloom.testing.queued.files import Files

_ENDPOINTS: dict[str, Api] = {"/v1/chat/completions": chat, "/v1/responses": responses}
_MAX_LINES = 50_000
_MAX_BYTES = 200_000_000


class OpenAiBatches:
    def __init__(self, provider: Provider, files: Files, created: list[Batch]) -> None:
        self._provider = provider
        self._files = files
        self._created = created
        self._by_id: dict[str, Json] = {}
        self._batches: dict[str, Batch] = {}

    def route(
        self, method: str, path: list[str], query: Mapping[str, str], body: bytes
    ) -> Answer | None:
        match method, path:
            case "POST", []:
                return self._create(json.loads(body))
            case "GET", []:
                limit = int(query.get("limit", 20))
                require(1 <= limit <= 100, "limit must be between 1 and 100.")
                return page(map(self._now, reversed(self._by_id)), limit, query.get("after"))
            case "GET", [key] if key in self._by_id:
                return Answer.of(self._now(key))
            case "POST", [key, "cancel"] if key in self._by_id:
                return self._cancel(key)
        return None

    def _create(self, order: Json) -> Answer:
        required = ("input_file_id", "endpoint", "completion_window")
        check_fields(order, "", required, ("metadata", "output_expires_after"))
        require(order["completion_window"] == "24h", "completion_window must be '24h'.")
        require(order["endpoint"] in _ENDPOINTS, f"endpoint must be one of {list(_ENDPOINTS)}.")
        file = self._files.by_id.get(order["input_file_id"], {})
        require(
            file.get("purpose") == "batch", "input_file_id is no file with the purpose 'batch'."
        )
        metadata = order.get("metadata") or {}
        require(
            len(metadata) <= 16
            and all(
                len(k) <= 64 and isinstance(v, str) and len(v) <= 512 for k, v in metadata.items()
            ),
            "metadata takes 16 strings of 512 characters, under keys of 64.",
        )
        key, now = f"batch_{len(self._by_id) + 1}", int(time.time())
        shown = self._by_id[key] = {
            "id": key,
            "object": "batch",
            **{name: order.get(name) for name in (*required, "metadata")},
            **dict.fromkeys(("output_file_id", "error_file_id", "errors")),
            "status": "validating",
            "created_at": now,
            "expires_at": now + 86_400,
            "request_counts": {"total": 0, "completed": 0, "failed": 0},
        }
        accepted = Answer.of(shown)
        try:
            require(file["bytes"] <= _MAX_BYTES, "The input file is larger than 200 MB.")
            lines = _lines(self._files.contents[file["id"]], order["endpoint"])
        except (BadRequest, ValueError) as error:
            # A bad file is accepted, and then fails as a whole.
            self._provider.refusals.append(str(error))
            errors = {
                "object": "list",
                "data": [{"code": "invalid_request", "message": str(error)}],
            }
            shown.update(status="failed", failed_at=now, errors=errors)
        else:
            shown.update(status="in_progress", in_progress_at=now)
            api, on_end = _ENDPOINTS[order["endpoint"]], partial(self._write_results, shown)
            self._batches[key] = Batch(self._provider, api, lines, on_end)
            self._created.append(self._batches[key])
        return accepted

    def _now(self, key: str) -> Json:
        if batch := self._batches.get(key):
            good = sum(map(_succeeded, batch.answers.values()))
            over = sum(bool(answer or batch.ending) for answer in batch.answers.values())
            counts = {"total": len(batch.answers), "completed": good, "failed": over - good}
            self._by_id[key]["request_counts"] = counts
        return self._by_id[key]

    def _cancel(self, key: str) -> Answer:
        shown = self._now(key)
        if shown["status"] == "cancelled":
            return Answer.of(shown)
        if shown["status"] != "in_progress":
            raise BadRequest(f"Cannot cancel a batch with status {shown['status']!r}.", status=409)
        shown.update(status="cancelling", cancelling_at=int(time.time()))
        cancelling = Answer.of(shown)
        self._batches[key].end("cancelled")
        return cancelling

    def _write_results(self, shown: Json, batch: Batch) -> None:
        for name, good in (("output", True), ("error", False)):
            answers = [pair for pair in batch.answers.items() if _succeeded(pair[1]) == good]
            if answers:
                rows = json_lines(_row(key, answer, batch) for key, answer in answers)
                filename = f"{shown['id']}_{name}.jsonl"
                shown[f"{name}_file_id"] = self._files.add(filename, "batch_output", rows)
        shown |= {"status": batch.ending, f"{batch.ending}_at": int(time.time())}


def _lines(content: str, endpoint: str) -> dict[str, Json]:
    lines = {}
    for row in map(json.loads, content.rstrip("\n").split("\n")):
        check_fields(row, "", ("custom_id", "method", "url", "body"), ())
        require(
            (row["method"], row["url"]) == ("POST", endpoint), f"Each line must POST {endpoint}."
        )
        require(row["custom_id"] not in lines, f"The custom_id {row['custom_id']} is not unique.")
        lines[row["custom_id"]] = row["body"]
    require(len({body.get("model") for body in lines.values()}) == 1, "A batch takes one model.")
    require(len(lines) <= _MAX_LINES, "A batch takes at most 50,000 requests.")
    return lines


def _succeeded(answer: Answer | None) -> bool:
    return answer is not None and answer.status == 200


def _row(key: str, answer: Answer | None, batch: Batch) -> Json:
    row: Json = {"id": f"batch_req_{key}", "custom_id": key, "response": None, "error": None}
    if answer:
        row["response"] = {"status_code": answer.status, "request_id": key, "body": answer.parsed()}
    else:
        message = f"This request was not executed, as the batch was {batch.ending}."
        row["error"] = {"code": f"batch_{batch.ending}", "message": message}
    return row
