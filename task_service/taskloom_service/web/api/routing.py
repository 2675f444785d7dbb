"""What the routers under `/v1` have in common."""

from fastapi import APIRouter

from taskloom_service.web import problems


def v1_router(tag: str, prefix: str = "") -> APIRouter:
    return APIRouter(prefix=f"/v1{prefix}", tags=[tag], responses=problems.RESPONSES)
