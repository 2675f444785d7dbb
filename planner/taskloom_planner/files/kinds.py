"""What a file is, and whether a model can take it."""

import codecs
import mimetypes
import re
from collections.abc import Sequence

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.resources import Artifact

PDF = "application/pdf"
IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp")
UNKNOWN = "application/octet-stream"
HEAD_BYTES = 4096
MAX_FOR_A_MODEL = 100
MAX_BYTES_FOR_A_MODEL = 50_000_000

_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
    PDF: rb"(\xef\xbb\xbf)?\s*%PDF-",
}
_TEXT = re.compile(r"text/|message/rfc822|.*[/+.-](json|jsonl|ndjson|xml|yaml|toml|sql|csv|sh)$")
_CONTROLS = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# What a sender says when it does not know: curl's default, and Windows's word for a CSV file.
_VAGUE = (UNKNOWN, "application/x-www-form-urlencoded", "application/vnd.ms-excel", "")
_SYNONYMS = {"image/jpg": "image/jpeg", "application/x-pdf": PDF}


def essence(media_type: str) -> str:
    bare = media_type.partition(";")[0].strip().lower()
    return _SYNONYMS.get(bare, bare)


def by_signature(head: bytes) -> str | None:
    """The type of an image or a PDF."""
    return next((kind for kind, mark in _SIGNATURES.items() if re.match(mark, head, re.S)), None)


def is_text(media_type: str) -> bool:
    return bool(_TEXT.match(essence(media_type)))


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, by its byte order mark, or else by where its zero bytes are."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = head[:HEAD_BYTES:2].count(0), head[1:HEAD_BYTES:2].count(0)
    if max(even, odd) <= 20 * min(even, odd) or 20 * max(even, odd) <= len(head[:HEAD_BYTES]):
        return None
    encoding = "utf-16-le" if odd > even else "utf-16-be"
    is_binary = _CONTROLS.search(head[:HEAD_BYTES].decode(encoding, "ignore").encode())
    return None if is_binary else encoding


def looks_like_text(head: bytes) -> bool:
    return wide_encoding(head) is not None or not _CONTROLS.search(head[:HEAD_BYTES])


def type_of(name: str, stated: str, head: bytes) -> str:
    """The stated type, unless that says nothing."""
    if essence(stated) not in _VAGUE:
        return stated
    if signed := by_signature(head):
        return signed
    guessed, packing = mimetypes.guess_type(name)
    guessed = None if packing else guessed
    if looks_like_text(head) and not (guessed and is_text(guessed)):
        return "text/plain"
    return guessed or UNKNOWN


def check_for_model(files: Sequence[Artifact]) -> None:
    for file in files:
        if essence(file.type) not in (PDF, *IMAGES) and not is_text(file.type):
            raise unsupported(file, f"is of the type {file.type}")
    size = sum(file.size for file in files)
    if len(files) > MAX_FOR_A_MODEL or size > MAX_BYTES_FOR_A_MODEL:
        raise InvalidRequest(
            f"These are {len(files):,} files of {size:,} bytes, and a model gets at most "
            f"{MAX_FOR_A_MODEL} of {MAX_BYTES_FOR_A_MODEL:,} together. Send fewer, or give each "
            "to a child of a workflow.",
            code="too_many_files",
        )


def unsupported(file: Artifact, fault: str) -> InvalidRequest:
    return InvalidRequest(
        f"The file {file.name!r} {fault}. A model takes PDF, PNG, JPEG, GIF, WebP and text. "
        "Convert it first, as a workflow's step or a tool can.",
        code="unsupported_file",
    )
