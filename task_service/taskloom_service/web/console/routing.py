"""What surrounds every page: the checks before it, the headers on it, and errors as pages."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from fastapi.routing import APIRoute

from taskloom_contract.errors import InvalidRequest, TaskloomError, Unauthorized
from taskloom_service.web.console.access import COOKIE, refuse_foreign, refuse_if_another
from taskloom_service.web.console.forms import read_form
from taskloom_service.web.console.links import ROOT, link
from taskloom_service.web.console.page_context import console_of, is_scripted, render
from taskloom_service.web.middleware import is_upload
from taskloom_service.web.permissions import permission_for
from taskloom_service.web.problems import problem

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class OpenRoute(APIRoute):
    """Needs no sign-in."""

    async def admit(self, request: Request) -> None:
        if request.method == "POST":
            refuse_foreign(request)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def surrounded(request: Request) -> Response:
            try:
                await self.admit(request)
                response = await handle(request)
            except TaskloomError as error:
                response = await _refusal(request, error)
            except RequestValidationError as error:
                fault = error.errors()[0]
                said = f"The address is not valid. {fault['loc'][-1]}: {fault['msg']}."
                response = await _refusal(request, InvalidRequest(said))
            for name, value in _HEADERS.items():
                response.headers.setdefault(name, value)
            return response

        return surrounded


class SignedInRoute(OpenRoute):
    async def admit(self, request: Request) -> None:
        await super().admit(request)
        caller = await console_of(request).passes.identify(request)
        request.scope["count_request"](caller.tenant_id)
        refuse_if_another(caller, request.headers.get("x-signed-in-as"))
        if request.method == "POST" and not is_upload(request.scope):
            form = await read_form(request)
            refuse_if_another(caller, form.text("signed_in_as"))
            if once := form.text("once"):
                caller = replace(caller, idempotency_key=f"console:{once[:200]!a}")
        caller.require(permission_for(self))
        request.scope["caller"] = caller


def pages(route: type[OpenRoute] = SignedInRoute) -> APIRouter:
    return APIRouter(prefix=ROOT, route_class=route, include_in_schema=False)


async def _refusal(request: Request, error: TaskloomError) -> Response:
    if isinstance(error, Unauthorized):
        if request.method == "GET" and not is_scripted(request):
            here = f"{request.url.path}?{request.url.query}".removesuffix("?")
            ended = "yes" if COOKIE in request.cookies else None
            return RedirectResponse(link("sign-in", next=here, ended=ended), 303)
        error = Unauthorized("You are signed out. Sign in in another tab, then try again here.")
    refused = problem(error)
    if is_scripted(request):
        return refused
    typed = {}
    # A foreign page's form must not come back as one of ours, a click away from being sent.
    may_resend = error.code not in ("cross_site", "signed_in_again", "idempotency_conflict")
    if request.method == "POST" and may_resend and not is_upload(request.scope):
        with suppress(InvalidRequest):
            typed = (await read_form(request)).shown_again()
    page = render(request, "refusal", refused.status_code, error=error, typed=typed)
    if wait := refused.headers.get("retry-after"):
        page.headers["Retry-After"] = wait
    return page
