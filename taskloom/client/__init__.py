"""The HTTP API from Python. Importing it loads nothing of the server."""

from taskloom.client.clients import AsyncClient, Client
from taskloom.client.handles import AsyncTaskHandle, TaskHandle
from taskloom_contract.task_errors import TaskFailed, UnexpectedOutput, WaitTimeout

__all__ = [
    "AsyncClient",
    "AsyncTaskHandle",
    "Client",
    "TaskFailed",
    "TaskHandle",
    "UnexpectedOutput",
    "WaitTimeout",
]
