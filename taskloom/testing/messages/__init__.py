"""Anthropic's Messages API."""

from taskloom.testing.messages.replies import TOO_LONG, error, streamed, whole
from taskloom.testing.messages.requests import NAME, count, read

__all__ = ["NAME", "TOO_LONG", "count", "error", "read", "streamed", "whole"]
