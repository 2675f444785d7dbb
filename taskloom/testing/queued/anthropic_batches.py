"""Anthropic's Message Batches API."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from functools import partial

from taskloom.testing import messages
from taskloom.testing.api import Answer, BadRequest, Json, check_fields, require
from taskloom.testing.provider import Provider
from taskloom.testing.queued.batch import Batch, json_lines, page

_CUSTOM_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_OUTCOMES = ("processing", "succeeded", "errored", "canceled", "expired")
_MAX_LINES = 100_000
_MAX_BYTES = 256_000_000


class AnthropicBatches:
    def __init__(self, provider: Provider, url: str, created: list[Batch]) -> None:
        self.by_id: dict[str, Json] = {}
        self._provider = provider
        self._url = url
        self._created = created
        self._batches: dict[str, Batch] = {}

    def route(
        self, method: str, path: list[str], query: Mapping[str, str], body: bytes
    ) -> Answer | None:
        if path and path[0] not in self.by_id:
            return None
        match method, path:
            case "POST", []:
                return Answer.of(self._create(body))
            case "GET", []:
                limit = int(query.get("limit", 20))
                require(1 <= limit <= 1000, "limit must be between 1 and 1000.")
                return page(reversed(self.by_id.values()), limit, query.get("after_id"))
            case "GET", [key]:
                return Answer.of(self.by_id[key])
            case "GET", [key, "results"]:
                batch = self._batches[key]
                require(batch.ending, "The batch has no results until it has ended.")
                rows = (
                    {"custom_id": k, "result": _result(a, batch)} for k, a in batch.answers.items()
                )
                return Answer(200, json_lines(rows), "application/x-jsonl")
            case "POST", [key, "cancel"]:
                require(not self._batches[key].ending, "The batch has already ended.")
                self.by_id[key].update(processing_status="canceling", cancel_initiated_at=_time())
                canceling = Answer.of(self.by_id[key])
                self._batches[key].end("cancelled")
                return canceling
            case "DELETE", [key]:
                require(self._batches[key].ending, "A batch cannot be deleted until it has ended.")
                del self.by_id[key], self._batches[key]
                return Answer.of(
                    {"id": key, "type": "message_batch_deleted", "message_batch_id": key}
                )
        return None

    def _create(self, body: bytes) -> Json:
        if len(body) > _MAX_BYTES:
            raise BadRequest("A batch takes at most 256 MB.", status=413)
        order, lines = json.loads(body), {}
        check_fields(order, "", ("requests",), ())
        for line in order["requests"]:
            check_fields(line, "requests.", ("custom_id", "params"), ())
            name = line["custom_id"]
            require(_CUSTOM_ID.fullmatch(name), f"custom_id must match {_CUSTOM_ID.pattern}.")
            require(name not in lines, f"The custom_id {name} is not unique.")
            lines[name] = line["params"]
        require(0 < len(lines) <= _MAX_LINES, "A batch takes 1 to 100,000 requests.")
        key = f"msgbatch_{len(self._created) + 1}"
        shown = self.by_id[key] = {
            "id": key,
            "type": "message_batch",
            "processing_status": "in_progress",
            "request_counts": dict.fromkeys(_OUTCOMES, 0) | {"processing": len(lines)},
            "created_at": _time(),
            "expires_at": _time(days_ahead=1),
            **dict.fromkeys(("ended_at", "archived_at", "cancel_initiated_at", "results_url")),
        }
        self._batches[key] = Batch(self._provider, messages, lines, partial(self._end, shown))
        self._created.append(self._batches[key])
        return shown

    def _end(self, shown: Json, batch: Batch) -> None:
        counts = Counter(_outcome(answer, batch) for answer in batch.answers.values())
        shown.update(
            processing_status="ended",
            request_counts={outcome: counts[outcome] for outcome in _OUTCOMES},
            ended_at=_time(),
            results_url=f"{self._url}/messages/batches/{shown['id']}/results",
        )


def _outcome(answer: Answer | None, batch: Batch) -> str:
    if answer is None:
        return "canceled" if batch.ending == "cancelled" else "expired"
    return "succeeded" if answer.status == 200 else "errored"


def _result(answer: Answer | None, batch: Batch) -> Json:
    result: Json = {"type": _outcome(answer, batch)}
    if answer:
        result["message" if answer.status == 200 else "error"] = answer.parsed()
    return result


def _time(days_ahead: int = 0) -> str:
    return (datetime.now(UTC) + timedelta(days_ahead)).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
