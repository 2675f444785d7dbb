"""What a tool returns, as JSON, images and artifacts."""

import base64
from collections.abc import Callable
from dataclasses import dataclass

from taskloom_contract.errors import InvalidRequest, TaskloomError
from taskloom_contract.json_form.limits import NoJsonForm
from taskloom_contract.resources import Artifact
from taskloom_contract.values import Json
from taskloom_planner.files.kinds import check_for_model
from taskloom_planner.journal.host import Artifacts, Host
from taskloom_planner.journal.records import ToolFinished
from taskloom_planner.tool_calls.failures import describe
from taskloom_planner.tools.artifacts import Attachments, ToolArtifacts
from taskloom_planner.tools.definition import Tool
from taskloom_planner.tools.result import MAX_IMAGE_BYTES, MAX_IMAGES, CallFailed, ToolResult

_IMAGES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"GIF8", b"RIFF")


@dataclass(frozen=True)
class Output:
    result: Json
    images: list[str]
    """In base64."""
    files: tuple[Artifact, ...]


@dataclass(frozen=True)
class Dumped:
    """An output whose marked fields are still to be stored."""

    output: Output
    attachments: Attachments


def dump(
    to_json: Callable[[object, Attachments], Json], returned: object, *, exact: bool
) -> Dumped:
    images: list[str] = []
    files: tuple[Artifact, ...] = ()
    if isinstance(returned, ToolResult):
        if returned.error:
            raise CallFailed(returned.error.code, returned.error.message)
        images, files = _encoded(returned.images), _checked(returned.files)
    attachments = Attachments(exact=exact)
    try:
        return Dumped(Output(to_json(returned, attachments), images, files), attachments)
    except CallFailed:
        raise
    except Exception as error:
        raise _unstorable(error) from None


async def stored(tool: Tool, dumped: Dumped, artifacts: ToolArtifacts, store: Artifacts) -> Output:
    result, files = dumped.output.result, dumped.output.files
    try:
        result = await dumped.attachments.store(result, artifacts, tool.name)
        if files:
            files = tuple(await store.describe([file.id for file in files]))
    except Exception as error:
        raise _unstorable(error) from None
    return Output(result, dumped.output.images, files)


async def images_of(call: ToolFinished, host: Host) -> tuple[bytes, ...]:
    if not call.image_ids:
        return tuple(map(base64.b64decode, call.images))
    if host.earlier_run and host.earlier_run.is_offline:
        return (b"",) * len(call.image_ids)
    return tuple([await host.artifacts.download(image_id) for image_id in call.image_ids])


def _checked(files: tuple[Artifact, ...]) -> tuple[Artifact, ...]:
    try:
        if not (isinstance(files, tuple | list) and all(isinstance(f, Artifact) for f in files)):
            raise InvalidRequest("Give it a tuple of what `ctx.artifacts.upload` returns.")
        check_for_model(files)
    except InvalidRequest as error:
        said = f"The tool ran, but the model cannot take its `files`. {error.message}"
        raise CallFailed("invalid_result", said) from None
    return tuple(files)


def _unstorable(error: Exception) -> CallFailed:
    if isinstance(error, NoJsonForm):
        said = f"The tool ran, but its result is {error}."
        return CallFailed("invalid_result", said, raised=error)
    why = error.message if isinstance(error, TaskloomError) else describe(error)
    said = f"The tool ran, but its result cannot be stored: {why}"
    return CallFailed("invalid_result", said, raised=error)


def _encoded(images: tuple[bytes, ...]) -> list[str]:
    if len(images) > MAX_IMAGES or not all(
        isinstance(image, bytes) and image.startswith(_IMAGES) and len(image) <= MAX_IMAGE_BYTES
        for image in images
    ):
        raise CallFailed(
            "invalid_result",
            f"The tool ran, but its `images` must be at most {MAX_IMAGES} PNG, JPEG, GIF or WebP "
            f"files of at most {MAX_IMAGE_BYTES:,} bytes each.",
        )
    return [base64.b64encode(image).decode() for image in images]
