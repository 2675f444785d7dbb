"""What a page is given: who asks, and the ways to answer."""

import secrets
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from jinja2 import Environment

from taskloom_service.auth.callers import Caller
from taskloom_service.commands.tasks import Commands
from taskloom_service.reads import pending
from taskloom_service.reads.queries import Reads
from taskloom_service.service import Service
from taskloom_service.web.console.access import COOKIE, Passes, identity_of


@dataclass(frozen=True)
class Console:
    service: Service
    passes: Passes
    templates: Environment


@dataclass(frozen=True)
class PageContext:
    request: Request
    commands: Commands

    @property
    def service(self) -> Service:
        return self.commands.service

    @property
    def reads(self) -> Reads:
        return self.commands.reads

    @property
    def has_pass(self) -> bool:
        return COOKIE in self.request.cookies

    @property
    def caller(self) -> Caller:
        return self.commands.caller

    @property
    def identity(self) -> str:
        return identity_of(self.caller)

    def once(self) -> str:
        """A form's idempotency key."""
        return secrets.token_hex(12)

    async def render(self, template: str, **values: object) -> Response:
        waiting = await pending.count(self.reads)
        return render(self.request, template, page=self, waiting=waiting, **values)


def console_of(request: Request) -> Console:
    console: Console = request.app.state.console
    return console


def render(request: Request, template: str, status: int = 200, /, **values: object) -> Response:
    found = console_of(request).templates.get_template(f"{template}.html")
    return HTMLResponse(found.render({"request": request, "page": None, **values}), status)


def is_scripted(request: Request) -> bool:
    """Whether the page's script sent this, and not the browser by itself."""
    return "x-console" in request.headers


def go(request: Request, location: str, said: str = "") -> Response:
    """Answer a form that has had its effect."""
    if is_scripted(request):
        return JSONResponse({"location": location, "said": said})
    return RedirectResponse(location, 303)


async def _current_page(request: Request) -> PageContext:
    return PageContext(request, Commands(console_of(request).service, request.scope["caller"]))


CurrentPage = Annotated[PageContext, Depends(_current_page)]
