"""Where webhooks may go: only to the origins that the operator lists."""

import httpx2

from taskloom_contract.errors import InvalidRequest
from taskloom_service.settings import Settings


def check_target(settings: Settings, url: str) -> None:
    allowed = {origin_of(origin) for origin in settings.webhook_origins}
    if not allowed or settings.webhook_secret is None:
        raise InvalidRequest(
            "Webhooks are off. Set TASKLOOM_WEBHOOK_ORIGINS and TASKLOOM_WEBHOOK_SECRET on the API "
            "and the workers, or leave `webhook_url` out.",
            code="webhook_not_allowed",
        )
    if (origin := origin_of(url)) is None or origin not in allowed:
        raise InvalidRequest(
            "`webhook_url` must be an http(s) URL without a password, at one of the origins in "
            "TASKLOOM_WEBHOOK_ORIGINS. To add one, restart the API and the workers with it.",
            code="webhook_not_allowed",
        )


def origin_of(url: str) -> str | None:
    """As the client that sends the request reads it."""
    try:
        parsed = httpx2.URL(url)
        valid = parsed.scheme in ("http", "https") and parsed.host and not parsed.userinfo
    except (httpx2.InvalidURL, ValueError):
        return None
    return f"{parsed.scheme}://{parsed.netloc.decode()}" if valid else None
