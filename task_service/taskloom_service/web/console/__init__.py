"""The console: pages rendered on the server, for people who watch and direct tasks."""

from taskloom_service.web.console.site import install

__all__ = ["install"]
