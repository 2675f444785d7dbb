"""A queued request or its result, as it is stored. Neither has been redacted."""

import zlib

from taskloom_service.auth.vault import Vault


def pack(vault: Vault, data: bytes) -> bytes:
    return vault.encrypt(zlib.compress(data, 1))


def unpack(vault: Vault, stored: bytes) -> bytes | None:
    """`None` if the secret key has changed."""
    compressed = vault.decrypt(stored)
    return compressed and zlib.decompress(compressed)
