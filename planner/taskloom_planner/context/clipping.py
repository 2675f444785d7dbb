"""Cutting text to a length that it must keep once it is escaped as JSON."""

from pydantic_core import to_json

from taskloom_contract.values import clip

FRAME_CHARS = 400
"""Room for the keys and the note around a shortened result."""


def head(text: str, limit: int) -> str:
    """A start of the text that is at most `limit` characters once it is escaped as JSON."""
    text = text[:limit]
    while (size := len(to_json(text).decode()) - 2) > limit:
        text = text[: len(text) * limit // size]
    return text


def cut_to_fit(text: str, limit: int) -> str:
    """Like `clip`, for a limit on the text's length as JSON."""
    return clip(text, len(head(text, limit))) if text else text
