"""Identifiers."""

import uuid
from functools import lru_cache
from hashlib import blake2b


def new_id() -> str:
    return str(uuid.uuid4())


def derived_id(*parts: str) -> str:
    """The same id for the same parts, so that the primary key refuses a repeat."""
    return str(uuid.UUID(bytes=_digest(parts, 16), version=4))


@lru_cache(maxsize=4096)
def lock_key(*parts: str) -> int:
    return int.from_bytes(_digest(parts, 8), signed=True)


def _digest(parts: tuple[str, ...], size: int) -> bytes:
    return blake2b("\0".join(parts).encode(), digest_size=size).digest()
