"""`TASKLOOM_REDIS_URL`, read once, so that Celery, Flower and pub/sub take it the same way."""

import re
import socket
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

NO_CLUSTER = (
    "Celery cannot use Redis Cluster. Set TASKLOOM_REDIS_URL to a Redis without cluster mode, "
    "with Sentinel or a managed replica for failover"
)

_FORMS = (
    "use redis://:PASSWORD@HOST:PORT/0 or redis+sentinel://:PASSWORD@HOST:PORT,HOST:PORT/MASTER/0, "
    "with rediss for TLS and special characters percent-encoded"
)
_URL = re.compile(
    r"redis(?P<tls>s)?(?P<sentinel>\+sentinel)?://"
    r"(?:(?P<user>[^:/?#@]*)(?::(?P<password>[^/?#]*))?@)?(?P<hosts>[^/?#@;\s]+)"
    r"(?(sentinel)/(?P<master>[^/?#@]+))(?:/(?P<db>\d{1,5})?)?(?:\?(?P<options>[^#@]*))?",
    re.ASCII,
)
_TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_TLS_OPTIONS = (*_TLS_FILES, "ssl_cert_reqs", "ssl_check_hostname")
_SENTINEL_OPTIONS = ("sentinel_username", "sentinel_password")
_TCP = {"TCP_KEEPIDLE": 5, "TCP_KEEPINTVL": 2, "TCP_KEEPCNT": 3, "TCP_USER_TIMEOUT": 15_000}


@dataclass(frozen=True)
class RedisAddress:
    hosts: list[tuple[str, int]]
    """One server, or the sentinels that know `master`."""
    master: str | None
    db: int
    username: str | None
    password: str | None = field(repr=False)
    tls: dict[str, Any]
    """redis-py's `ssl_*` arguments. Empty without TLS."""
    sentinel_login: dict[str, str] = field(repr=False)

    @property
    def sentinel_arguments(self) -> dict[str, Any]:
        """For the connections to the sentinels. A silent one must not keep the next from a turn."""
        timeouts = {"socket_connect_timeout": 1, "socket_timeout": 1, "retry": None}
        return {"protocol": 2, "ssl": bool(self.tls), **self.tls, **self.sentinel_login, **timeouts}


def socket_arguments() -> dict[str, Any]:
    """A host that vanishes closes no connection, and by default is missed only after hours."""
    known = {getattr(socket, name): value for name, value in _TCP.items() if hasattr(socket, name)}
    return {
        "socket_connect_timeout": 2,
        "socket_keepalive": True,
        "socket_keepalive_options": known,
    }


def parse_redis_url(url: str) -> RedisAddress:
    """Raises `ValueError` with the remedy, and without any part of the URL."""
    if re.match(r"[a-z+-]*cluster://", url):
        raise ValueError(NO_CLUSTER)
    if not (parts := _URL.fullmatch(url)):
        raise ValueError(_FORMS)
    hosts = [_host(h, 26379 if parts["sentinel"] else 6379) for h in parts["hosts"].split(",")]
    if len(hosts) > 1 and not parts["sentinel"]:
        raise ValueError(f"only sentinels take several hosts, and not Redis Cluster; {_FORMS}")
    options = dict(parse_qsl((parts["options"] or "").replace("+", "%2B"), keep_blank_values=True))
    if options.keys() - {
        *(_TLS_OPTIONS if parts["tls"] else ()),
        *(_SENTINEL_OPTIONS if parts["sentinel"] else ()),
    }:
        raise ValueError(
            f"its only options are {', '.join(_TLS_OPTIONS)} with rediss, and "
            f"{' and '.join(_SENTINEL_OPTIONS)} with +sentinel"
        )
    return RedisAddress(
        hosts=hosts,
        master=parts["master"] and unquote(parts["master"]),
        db=int(parts["db"] or 0),
        username=unquote(parts["user"] or "") or None,
        password=unquote(parts["password"] or "") or None,
        tls=_tls(options) if parts["tls"] else {},
        sentinel_login={
            name.removeprefix("sentinel_"): options[name]
            for name in _SENTINEL_OPTIONS
            if options.get(name)
        },
    )


def _host(text: str, default_port: int) -> tuple[str, int]:
    try:
        parts = urlsplit(f"//{text}")
        if parts.hostname and parts.port != 0:
            return parts.hostname, parts.port or default_port
    except ValueError:
        pass
    raise ValueError(_FORMS)


def _tls(options: dict[str, str]) -> dict[str, Any]:
    """Verified unless the URL says otherwise. Celery's own default is not to verify."""
    files = {name: options[name] for name in _TLS_FILES if name in options}
    for name, path in files.items():
        try:
            Path(path).open("rb").close()
        except OSError as error:
            raise ValueError(f"the file of {name} cannot be read ({error.strerror})") from None
    verify = _choice(options, "ssl_cert_reqs", yes="required", no="none")
    check_name = _choice(options, "ssl_check_hostname", yes="true", no="false")
    return {
        **files,
        # By name, since the asyncio client of redis-py 5 does not take `ssl`'s constants.
        "ssl_cert_reqs": "required" if verify else "none",
        "ssl_check_hostname": verify and check_name,
    }


def _choice(options: dict[str, str], name: str, *, yes: str, no: str) -> bool:
    if (given := options.get(name, yes).lower().removeprefix("cert_")) not in (yes, no):
        raise ValueError(f"{name} is {yes} or {no}")
    return given == yes
