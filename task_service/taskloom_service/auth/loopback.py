"""Telling this machine from others."""

import ipaddress
from collections.abc import Mapping
from urllib.parse import urlsplit


def is_loopback(host: str) -> bool:
    if host in ("127.0.0.1", "localhost"):
        return True
    try:
        return ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False


def is_own_request(client: str, method: str, headers: Mapping[str, str]) -> bool:
    """Whether the request is from this machine, and not made by another site's page.

    Such a page reaches loopback through the user's browser, which then names it in `Origin` or
    `Sec-Fetch-Site`, or, after DNS rebinding, in `Host`.
    """
    host, origin = headers.get("host", ""), headers.get("origin")
    try:
        name = urlsplit(f"//{host}").hostname or ""
        same_origin = origin is None or urlsplit(origin).netloc == host
    except ValueError:
        return False
    followed_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
    return (
        is_loopback(client)
        and is_loopback(name)
        and same_origin
        and (headers.get("sec-fetch-site", "none") in ("none", "same-origin") or followed_link)
    )
