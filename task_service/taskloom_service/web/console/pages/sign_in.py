"""What needs no sign-in: signing in and out, the stylesheet and the script."""

import hashlib
from functools import cache
from importlib.resources import files

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from taskloom_contract.errors import NotFound, Unauthorized
from taskloom_service.web.console.access import COOKIE, LIFETIME_S
from taskloom_service.web.console.forms import Posted
from taskloom_service.web.console.links import ROOT, link, own
from taskloom_service.web.console.page_context import console_of, render
from taskloom_service.web.console.routing import OpenRoute, pages

_ASSETS = {"console.css": "text/css", "console.js": "text/javascript", "mark.svg": "image/svg+xml"}
# No tenant can have this name, so guesses at keys slow nobody who has signed in.
_STRANGERS = "signing in"

router = pages(OpenRoute)


@router.get("/sign-in")
async def sign_in_page(request: Request, next: str = ROOT, ended: str = "") -> Response:
    error = "Your sign-in has ended, or its key was revoked." if ended else None
    if error and console_of(request).service.settings.secret_key is None:
        error += " Set TASKLOOM_SECRET_KEY to keep it across restarts and API processes."
    return render(request, "sign_in", next=own(next), error=error)


@router.post("/sign-in")
async def sign_in(request: Request, form: Posted) -> Response:
    request.scope["count_request"](_STRANGERS)
    next = own(form.text("next"))
    try:
        sealed = await console_of(request).passes.issue(form.text("key") or "")
    except Unauthorized as error:
        return render(request, "sign_in", 401, next=next, error=error.message)
    await console_of(request).passes.end(request)
    response = RedirectResponse(next, 303)
    # Behind a proxy that ends TLS, only the browser knows the scheme.
    secure = request.headers.get("origin", request.url.scheme).startswith("https")
    response.set_cookie(COOKIE, sealed, LIFETIME_S, path=ROOT, secure=secure, httponly=True)
    return response


@router.post("/sign-out")
async def sign_out(request: Request) -> Response:
    await console_of(request).passes.end(request)
    response = RedirectResponse(link("sign-in"), 303)
    response.delete_cookie(COOKIE, path=ROOT)
    return response


@router.get("/static/{name}")
async def asset(request: Request, name: str) -> Response:
    if name not in _ASSETS:
        return await elsewhere()
    content, tag = _asset(name)
    headers = {"ETag": tag, "Cache-Control": "no-cache"}
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=_ASSETS[name])


@router.get("/{path:path}")
async def elsewhere() -> Response:
    raise NotFound("The console has no such page. Check the address.")


@cache
def _asset(name: str) -> tuple[bytes, str]:
    content = (files("taskloom_service.web.console") / "static" / name).read_bytes()
    return content, f'"{hashlib.sha256(content).hexdigest()[:16]}"'
