"""The certificates that our HTTP clients trust."""

import os
import ssl
from functools import cache

import httpx2


def trusted_certificates() -> ssl.SSLContext:
    return _loaded(os.getenv("SSL_CERT_FILE"), os.getenv("SSL_CERT_DIR"))


@cache
def _loaded(*_sources: str | None) -> ssl.SSLContext:
    """Loading them blocks for 30 ms or more, so it is done once for each setting."""
    return httpx2.create_ssl_context()
