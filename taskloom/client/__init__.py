"""The HTTP API from Python. Importing it loads nothing of the server."""

from taskloom.client.clients import AsyncClient, Client
from taskloom.client.errors import TaskFailed, UnexpectedOutput, WaitTimeout
from taskloom.client.handles import AsyncTaskHandle, TaskHandle

__all__ = [
    "AsyncClient",
    "AsyncTaskHandle",
    "Client",
    "TaskFailed",
    "TaskHandle",
    "UnexpectedOutput",
    "WaitTimeout",
]
