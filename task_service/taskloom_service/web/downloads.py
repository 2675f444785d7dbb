"""Sending an artifact to a browser."""

from urllib.parse import quote

from fastapi import Response

from taskloom_contract.resources import Artifact


def as_download(artifact: Artifact, content: bytes) -> Response:
    """With headers that keep the browser from running what a tool has stored."""
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(artifact.name, safe='')}",
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(content, headers=headers, media_type=artifact.type)
