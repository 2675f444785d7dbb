"""What a tool returns, as JSON, images and artifacts."""

import base64
from collections.abc import Callable
from dataclasses import dataclass

from taskloom_contract.errors import TaskloomError
from taskloom_contract.json_form.limits import NoJsonForm
from taskloom_contract.values import Json
from taskloom_planner.tool_calls.failures import describe
from taskloom_planner.tools.artifacts import Attachments, ToolArtifacts
from taskloom_planner.tools.definition import Tool
from taskloom_planner.tools.result import CallFailed, ToolResult

MAX_IMAGES = 8
MAX_IMAGE_BYTES = 5_000_000

_IMAGES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"GIF8", b"RIFF")


@dataclass(frozen=True)
class Output:
    result: Json
    images: list[str]
    """In base64."""


@dataclass(frozen=True)
class Dumped:
    """An output whose marked fields are still to be stored."""

    output: Output
    attachments: Attachments


def dump(to_json: Callable[[object, Attachments], Json], returned: object) -> Dumped:
    images: list[str] = []
    if isinstance(returned, ToolResult):
        if returned.error:
            raise CallFailed(returned.error.code, returned.error.message)
        images = _encoded(returned.images)
    attachments = Attachments()
    try:
        return Dumped(Output(to_json(returned, attachments), images), attachments)
    except CallFailed:
        raise
    except Exception as error:
        raise _unstorable(error) from None


async def stored(tool: Tool, dumped: Dumped, artifacts: ToolArtifacts) -> Output:
    try:
        result = await dumped.attachments.store(dumped.output.result, artifacts, tool.name)
    except Exception as error:
        raise _unstorable(error) from None
    return Output(result, dumped.output.images)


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
