"""The console: pages rendered on the server, for people who watch and direct tasks."""

from task_service.console.site import install

__all__ = ["install"]
