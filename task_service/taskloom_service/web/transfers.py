"""Files on their way in and out."""

from collections.abc import AsyncIterator
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from taskloom_contract.resources import Artifact
from taskloom_contract.spending import UsageReport, as_csv
from taskloom_service.commands import uploads
from taskloom_service.commands.tasks import Commands


async def take_upload(acting: Commands, request: Request, name: str) -> Artifact:
    if (announced := request.headers.get("content-length", "")).isdecimal():
        acting.service.files.check_size(int(announced))
    kind = request.headers.get("content-type", "")
    return await uploads.upload(acting.service, acting.caller, name, kind, request.stream())


async def as_download(acting: Commands, artifact_id: str) -> Response:
    """With headers that keep the browser from running what a tool or a caller has stored."""
    artifact = await acting.reads.artifact(artifact_id)
    rest = acting.service.files.read(artifact)
    first = await anext(rest, b"")  # An error must come before the status.

    async def chunks() -> AsyncIterator[bytes]:
        yield first
        async for chunk in rest:
            yield chunk

    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(artifact['name'], safe='')}",
        "Content-Length": str(artifact["size"]),
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "X-Content-Type-Options": "nosniff",
    }
    return StreamingResponse(chunks(), headers=headers, media_type=artifact["type"])


def as_csv_download(report: UsageReport) -> Response:
    name = f"usage-{report.first_day}-{report.last_day}.csv"
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(as_csv(report.by, report.items), headers=headers, media_type="text/csv")
