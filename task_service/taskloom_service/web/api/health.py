"""Probes. They need no key."""

from fastapi import APIRouter, Request

from taskloom_service.db.database import check_writable
from taskloom_service.web.problems import RESPONSES

router = APIRouter(tags=["operations"])


@router.get("/healthz")
async def healthz() -> dict[str, str]:
    """The process is alive."""
    return {"status": "ok"}


@router.get("/readyz", responses={503: RESPONSES[503]})
async def readyz(request: Request) -> dict[str, str]:
    """The database takes writes. Redis does not count: jobs are accepted without it."""
    await check_writable(request.app.state.service.store.db)
    return {"status": "ready"}
