"""Opening one connection to PostgreSQL, for a process or for a migration."""

import asyncio
import random
import socket
import ssl
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

import asyncpg

from taskloom_contract.errors import ConfigError
from taskloom_service.postgres_address import SYSTEM_ROOTS, PostgresAddress

_TRY_THE_NEXT_HOST = (
    OSError,
    asyncpg.CannotConnectNowError,
    asyncpg.ConnectionDoesNotExistError,
    asyncpg.TargetServerAttributeNotMatched,
)
_TCP_OPTIONS = {
    "keepalives_idle": "TCP_KEEPIDLE" if hasattr(socket, "TCP_KEEPIDLE") else "TCP_KEEPALIVE",
    "keepalives_interval": "TCP_KEEPINTVL",
    "keepalives_count": "TCP_KEEPCNT",
    "tcp_user_timeout": "TCP_USER_TIMEOUT",
}


class _Connection(asyncpg.Connection):  # type: ignore[misc]
    """asyncpg shows its socket only to the connection's class."""

    def __init__(self, protocol: object, transport: asyncio.Transport, *rest: Any) -> None:
        super().__init__(protocol, transport, *rest)
        self.socket = transport.get_extra_info("socket")


async def open_connection(address: PostgresAddress, *, prepare: bool) -> asyncpg.Connection:
    """To the first host that fits. asyncpg would let one silent host use up the time of all."""
    hosts = address.hosts
    *others, last = random.sample(hosts, len(hosts)) if address.shuffled else hosts
    for host, port in others:
        try:
            return await _open(address, host, port, prepare)
        except _TRY_THE_NEXT_HOST:
            continue
    return await _open(address, *last, prepare)


async def _open(
    address: PostgresAddress, host: str | None, port: int | None, prepare: bool
) -> asyncpg.Connection:
    options = address.driver_options
    connection = await asyncpg.connect(
        f"postgresql://?{urlencode(options)}",
        host=host,
        port=port,
        ssl=_trusting_the_system(options) if options.get("sslrootcert") == SYSTEM_ROOTS else None,
        timeout=address.timeout_s,
        statement_cache_size=512 if prepare else 0,
        max_cached_statement_lifetime=0,
        server_settings=dict(address.server_settings),
        connection_class=_Connection,
    )
    if address.keepalives and connection.socket.family != socket.AF_UNIX:
        connection.socket.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for name, value in address.socket_options.items():
            try:
                # As in libpq, an option that the system lacks has no effect.
                if option := getattr(socket, _TCP_OPTIONS[name], None):
                    connection.socket.setsockopt(socket.IPPROTO_TCP, option, value)
            except OSError:
                connection.terminate()
                raise ConfigError(
                    f"This system refuses `{name}={value}` in TASKLOOM_DATABASE_URL. Lower it."
                ) from None
    return connection


def _trusting_the_system(options: Mapping[str, str]) -> ssl.SSLContext:
    """Given a context, asyncpg reads none of the other TLS options."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_default_certs()
    context.set_alpn_protocols(["postgresql"])
    if certificate := options.get("sslcert"):
        context.load_cert_chain(certificate, options.get("sslkey"), options.get("sslpassword", ""))
    if revoked := options.get("sslcrl"):
        context.load_verify_locations(revoked)
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    if lowest := options.get("ssl_min_protocol_version"):
        context.minimum_version = ssl.TLSVersion[lowest.replace(".", "_")]
    if highest := options.get("ssl_max_protocol_version"):
        context.maximum_version = ssl.TLSVersion[highest.replace(".", "_")]
    return context
