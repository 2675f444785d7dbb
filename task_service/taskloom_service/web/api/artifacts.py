"""Routes for files."""

from fastapi import Request, Response

from taskloom_contract.resources import Artifact, Page
from taskloom_contract.values import Key
from taskloom_service.commands import uploads
from taskloom_service.web.api.routing import v1_router
from taskloom_service.web.parameters import Commanding, Reading
from taskloom_service.web.permissions import needs
from taskloom_service.web.transfers import as_download, take_upload

_ANY_BYTES = {"content": {"*/*": {"schema": {"type": "string", "format": "binary"}}}}

router = v1_router("artifacts", strict=False)


@router.post(
    "/artifacts", status_code=201, openapi_extra={"requestBody": {"required": True, **_ANY_BYTES}}
)
@needs("submit")
async def upload_artifact(commands: Commanding, request: Request, name: Key) -> Artifact:
    """The body is the file, and `Content-Type` its type. Give the id to a job in `files`."""
    return await take_upload(commands, request, name)


@router.get("/tasks/{task_id}/artifacts")
async def list_artifacts(reads: Reading, task_id: Key) -> Page[Artifact]:
    return Page(items=await reads.artifacts(task_id))


@router.get(
    "/artifacts/{artifact_id}", response_class=Response, responses={200: {"content": {"*/*": {}}}}
)
async def download_artifact(commands: Commanding, artifact_id: Key) -> Response:
    """Always as a download, so that a browser never runs what a tool has stored."""
    return await as_download(commands, artifact_id)


@router.delete("/artifacts/{artifact_id}")
async def delete_artifact(commands: Commanding, artifact_id: Key) -> Artifact:
    """Delete an upload whose jobs have ended."""
    return await uploads.delete(commands.service, commands.caller, artifact_id)
