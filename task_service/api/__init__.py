"""The HTTP API."""

from task_service.api.application import create_api

__all__ = ["create_api"]
