"""OpenAI's Responses API."""

from taskloom.testing.chat import TOO_LONG, error
from taskloom.testing.responses.replies import queued, streamed, whole
from taskloom.testing.responses.requests import NAME, count, read

__all__ = ["NAME", "TOO_LONG", "count", "error", "queued", "read", "streamed", "whole"]
