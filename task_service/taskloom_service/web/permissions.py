"""Which permission a route takes. The API and the console check it before they read a request."""

from collections.abc import Callable
from typing import Any, TypeVar

from fastapi.routing import APIRoute

from taskloom_contract.access import Permission

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])


def needs(permission: Permission) -> Callable[[Endpoint], Endpoint]:
    def mark(endpoint: Endpoint) -> Endpoint:
        vars(endpoint)["permission"] = permission
        return endpoint

    return mark


def permission_for(route: APIRoute) -> Permission:
    """A route that changes something and does not say what it `needs` is for admins."""
    default: Permission = "read" if route.methods == {"GET"} else "administer"
    return getattr(route.endpoint, "permission", default)
