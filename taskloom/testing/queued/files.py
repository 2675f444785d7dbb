"""OpenAI's files, which carry the lines of its batches in and out."""

import itertools
import re
import time
from collections.abc import Mapping

from taskloom.testing.api import Answer, Json, require
from taskloom.testing.queued.batch import page

_PARAMETER = re.compile(r'; (name|filename)="([^"]*)"')


class Files:
    def __init__(self) -> None:
        self.by_id: dict[str, Json] = {}
        self.contents: dict[str, str] = {}
        self._numbers = itertools.count(1)

    def add(self, filename: str, purpose: str, content: str) -> str:
        key = f"file-{next(self._numbers)}"
        self.contents[key] = content
        self.by_id[key] = {
            "id": key,
            "object": "file",
            "bytes": len(content.encode()),
            "created_at": int(time.time()),
            "filename": filename,
            "purpose": purpose,
            "status": "processed",
        }
        return key

    def route(
        self, method: str, path: list[str], query: Mapping[str, str], body: bytes
    ) -> Answer | None:
        match method, path:
            case "POST", []:
                return Answer.of(self.by_id[self._upload(body.decode())])
            case "GET", []:
                files = [
                    f for f in self.by_id.values() if query.get("purpose") in (None, f["purpose"])
                ]
                ordered = files if query.get("order") == "asc" else reversed(files)
                return page(ordered, int(query.get("limit", 10_000)), query.get("after"))
            case "GET", [key] if key in self.by_id:
                return Answer.of(self.by_id[key])
            case "GET", [key, "content"] if key in self.by_id:
                return Answer(200, self.contents[key], "application/octet-stream")
            case "DELETE", [key] if key in self.by_id:
                del self.by_id[key], self.contents[key]
                return Answer.of({"id": key, "object": "file", "deleted": True})
        return None

    def _upload(self, form: str) -> str:
        boundary = form.partition("\r\n")[0]
        require(boundary.startswith("--"), "A file is uploaded as multipart/form-data.")
        fields, filename = {}, ""
        for part in form.split(boundary)[1:-1]:
            headers, _, value = part.partition("\r\n\r\n")
            parameters = dict(_PARAMETER.findall(headers))
            fields[parameters["name"]] = value.removesuffix("\r\n")
            filename = parameters.get("filename", filename)
        require(fields.get("file") and "purpose" in fields, "`file` and `purpose` are required.")
        require(
            fields["purpose"] != "batch" or filename.endswith(".jsonl"),
            "Invalid file format for Batch API. Must be .jsonl",
        )
        return self.add(filename, fields["purpose"], fields["file"])
