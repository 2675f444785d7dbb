"""Reading a PostgreSQL address as libpq does. The driver knows only some of its options."""

import configparser
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from urllib.parse import quote, unquote, unquote_plus, urlencode

CONNECT_TIMEOUT_S = 5
SYSTEM_ROOTS = "system"
SCHEMA_OPTION = "taskloom_schema"
MAX_NAME_BYTES = 63

_URL = re.compile(
    r"(?:postgres|postgresql|postgis)(?:\+\w+)?://"
    r"(?:(?P<user>[^/?:]*)(?::(?P<password>[^/]*))?@)?"
    r"(?P<hosts>[^/?]*)(?:/(?P<dbname>[^?]*))?(?:\?(?P<query>.*))?"
)
_KEYWORD = r"\s*(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*+)'|((?:[^\s'\\]|\\.)*+))"
_FORM = "use postgresql://USER:PASSWORD@HOST:PORT/NAME or sqlite:///FILE"

_FOR_THE_DRIVER = (
    "user", "password", "passfile", "dbname", "target_session_attrs", "krbsrvname", "gsslib",
    "sslmode", "sslnegotiation", "sslrootcert", "sslcert", "sslkey", "sslpassword", "sslcrl",
    "ssl_min_protocol_version", "ssl_max_protocol_version",
)  # fmt: skip
_FOR_THE_SOCKET = ("keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout")
_WITHOUT_EFFECT = ("client_encoding", "max_protocol_version", "sslcompression")
"""Text arrives the same in any encoding, and the other two only permit something."""
_VARIABLES = {
    "channel_binding": "PGCHANNELBINDING", "connect_timeout": "PGCONNECT_TIMEOUT",
    "gssencmode": "PGGSSENCMODE", "require_auth": "PGREQUIREAUTH", "requirepeer": "PGREQUIREPEER",
    "sslcrldir": "PGSSLCRLDIR", "sslmode": "PGSSLMODE", "sslrootcert": "PGSSLROOTCERT",
    "sslcert": "PGSSLCERT", "sslkey": "PGSSLKEY", "sslcrl": "PGSSLCRL",
}  # fmt: skip
_YES, _NO = ("1", "true", "on", "yes"), ("0", "false", "off", "no")
_TLS_VERSIONS = ("TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3")
_CHOICES = {
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    "sslnegotiation": ("postgres", "direct"),
    "ssl_min_protocol_version": _TLS_VERSIONS,
    "ssl_max_protocol_version": _TLS_VERSIONS,
    "load_balance_hosts": ("disable", "random"),
    "target_session_attrs": ("any", "read-write", "primary"),  # Every process writes.
    "pgbouncer": _YES + _NO,
}
_VERIFY = "Take it out, and check the server with `sslmode=verify-full&sslrootcert=system`"
_TAKE_OUT = "Take it out"
_LIMITED: dict[str, tuple[Sequence[str], str]] = {
    "channel_binding": (("disable", "prefer"), _VERIFY),
    "gssencmode": (("disable", "prefer"), _VERIFY),
    "require_auth": ((), _VERIFY),
    "requirepeer": ((), "Take it out, and keep the socket where only the server may write"),
    "sslcrldir": ((), "Give the list as one file, in `sslcrl`"),
    "sslcertmode": (("allow",), _TAKE_OUT),
    "sslsni": (("1",), _TAKE_OUT),
    "gssdelegation": (("0",), _TAKE_OUT),
    "min_protocol_version": (("3.0",), _TAKE_OUT),
    "replication": (_NO, _TAKE_OUT),
    "schema": ((), "Take it out. `taskloom_schema` names the schema of Taskloom's tables"),
    "connection_limit": ((), "Take it out, and set TASKLOOM_DATABASE_CONNECTIONS"),
}
"""The values that ask for nothing which the driver lacks, and what to do about any other."""


@dataclass(frozen=True)
class PostgresAddress:
    hosts: Sequence[tuple[str | None, int | None]]
    """Each with its port. `None` is the driver's default."""
    shuffled: bool
    timeout_s: int | None
    """For each host."""
    keepalives: bool
    socket_options: Mapping[str, int]
    prepares: bool | None
    """False if the address says that a pooler is in the way."""
    schema: str | None
    """Of Taskloom's tables. A pooler never sees that option."""
    driver_options: Mapping[str, str] = field(repr=False)
    server_settings: Mapping[str, str] = field(repr=False)


def as_url(given: str) -> str:
    """With the plain scheme, also if it has SQLAlchemy's, or is `host=... dbname=...`."""
    if re.fullmatch(rf"(?:{_KEYWORD})++\s*", given):
        pairs = re.findall(_KEYWORD, given)
        options = {name: re.sub(r"\\(.)", r"\1", quoted or bare) for name, quoted, bare in pairs}
        name = quote(options.pop("dbname", ""), safe="")
        return f"postgresql:///{name}?{urlencode(options, quote_via=quote)}"
    if not _URL.fullmatch(given):
        raise ValueError(_FORM)
    return f"postgresql://{given.partition('://')[2]}"


def parse_postgres_url(url: str) -> PostgresAddress:
    """Raises `ValueError`, which names the option and never quotes a password."""
    options = _with_defaults(_under_libpqs_names(_options_in(url)))
    _check(options)
    hosts = _hosts(options)
    timeout_s = _number(options, "connect_timeout", CONNECT_TIMEOUT_S)
    for name in _WITHOUT_EFFECT:
        options.pop(name, None)
    if options.get("sslnegotiation") == "postgres":  # The default, unknown to an older driver.
        del options["sslnegotiation"]
    options.setdefault("application_name", options.pop("fallback_application_name", "taskloom"))
    return PostgresAddress(
        hosts=hosts,
        shuffled=options.pop("load_balance_hosts", "") == "random",
        timeout_s=timeout_s if timeout_s > 0 else None,
        keepalives=_number(options, "keepalives", 1) != 0,
        socket_options={n: value for n in _FOR_THE_SOCKET if (value := _number(options, n, 0)) > 0},
        prepares=False if options.pop("pgbouncer", "") in _YES else None,
        schema=options.pop(SCHEMA_OPTION, None),
        driver_options={name: options.pop(name) for name in _FOR_THE_DRIVER if name in options},
        # The server refuses by name whatever is none of its settings.
        server_settings=options,
    )


def _options_in(url: str) -> dict[str, str]:
    if not (parts := _URL.fullmatch(url)):
        raise ValueError(_FORM)
    options = {name: unquote(parts[name] or "") for name in ("user", "password", "dbname")}
    listed = [_host_and_port(each) for each in parts["hosts"].split(",")]
    options["host"] = ",".join(unquote(host) for host, _ in listed)
    options["port"] = ",".join(port for _, port in listed) if any(p for _, p in listed) else ""
    with_ports = []
    for pair in filter(None, (parts["query"] or "").split("&")):
        name, equals, value = pair.partition("=")
        if not equals:
            raise ValueError("write each option after the `?` as NAME=VALUE")
        # To libpq a `+` is itself, but SQLAlchemy writes a space in `options` so.
        options[unquote(name)] = (unquote if name in _FOR_THE_DRIVER else unquote_plus)(value)
        if name == SCHEMA_OPTION:
            options[name] = _schema_name(unquote(value))
        elif name == "host":
            with_ports += options["host"].split(",")
    # SQLAlchemy's way to list hosts: `host=a:5432&host=b:5433`.
    if any(re.fullmatch(r"(\[.*\]|[^:/]+):\d+", each) for each in with_ports):
        hosts, ports = zip(*map(_host_and_port, with_ports), strict=True)
        options |= {"host": ",".join(hosts), "port": ",".join(ports)}
    return {name: value for name, value in options.items() if value}


def _schema_name(name: str) -> str:
    if name.isprintable() and 0 < len(name.encode()) <= MAX_NAME_BYTES:
        return name
    raise ValueError(
        f"set `{SCHEMA_OPTION}` to the name of a schema, of 1 to {MAX_NAME_BYTES} bytes"
    )


def _host_and_port(text: str) -> tuple[str, str]:
    if not (found := re.fullmatch(r"(?:\[([^\]]+)\]|([^:\[]*))(?::(\d*))?", text)):
        raise ValueError(f"{_FORM}, with any `/` in the password written as %2F")
    return found[1] or found[2], found[3] or ""


def _under_libpqs_names(options: dict[str, str]) -> dict[str, str]:
    """Other clients' spellings, and libpq's own older ones."""
    if name := options.pop("database", None):
        options.setdefault("dbname", name)
    for old in ("ssl", "requiressl"):
        if said := options.pop(old, "").lower():
            mode = "require" if said in _YES else "prefer" if said in _NO else said
            options.setdefault("sslmode", mode)
    for size in ("statement_cache_size", "prepared_statement_cache_size"):
        if _number(options, size, 1) == 0:
            options["pgbouncer"] = "true"
    return options


def _with_defaults(options: dict[str, str]) -> dict[str, str]:
    service = _service(options.pop("service")) if "service" in options else {}
    variables = {name: os.environ.get(variable, "") for name, variable in _VARIABLES.items()}
    options = {name: value for name, value in (variables | service | options).items() if value}
    if options.get("sslrootcert") == SYSTEM_ROOTS:
        options.setdefault("sslmode", "verify-full")
    return options


def _service(name: str) -> dict[str, str]:
    file = os.environ.get("PGSERVICEFILE") or Path("~/.pg_service.conf").expanduser()
    services = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        services.read(file)
        return dict(services[name])
    except (configparser.Error, KeyError):
        raise ValueError(f"its `service` cannot be read from {file}. Define it there") from None


def _check(options: dict[str, str]) -> None:
    for name, choices in _CHOICES.items():
        if options.get(name, choices[0]) not in choices:
            raise ValueError(f"set `{name}` to one of: {', '.join(choices)}")
    for name, (harmless, remedy) in _LIMITED.items():
        if (value := options.pop(name, None)) and value not in harmless:
            is_inherited = os.environ.get(_VARIABLES.get(name, "")) == value
            source = f", from {_VARIABLES[name]}" if is_inherited else ""
            raise ValueError(f"Taskloom cannot honour `{name}={value}`{source}. {remedy}")
    verifies = options.get("sslmode") == "verify-full"
    if options.get("sslrootcert") == SYSTEM_ROOTS and not verifies:
        raise ValueError(
            "anyone can get a certificate that `sslrootcert=system` trusts, so use it with "
            "`sslmode=verify-full`"
        )
    if verifies and "hostaddr" in options and "host" in options:
        raise ValueError("Taskloom cannot verify the `host` of a `hostaddr`. Take `hostaddr` out")


def _hosts(options: dict[str, str]) -> list[tuple[str | None, int | None]]:
    names, addresses, ports = (options.pop(n, "").split(",") for n in ("host", "hostaddr", "port"))
    hosts = [address or name or None for address, name in zip_longest(addresses, names)]
    if len(ports) not in (1, len(hosts)):
        raise ValueError("give one `port`, or one for each `host`")
    if not all(port.isdecimal() and 0 < int(port) < 2**16 for port in ports if port):
        raise ValueError(f"{_FORM}, with a port from 1 to 65535")
    numbers = [int(port) if port else None for port in ports]
    return list(zip(hosts, numbers * (len(hosts) // len(ports)), strict=True))


def _number(options: dict[str, str], name: str, default: int) -> int:
    if not re.fullmatch(r"-?\d{1,9}", text := options.pop(name, str(default)).strip()):
        raise ValueError(f"set `{name}` to a whole number")
    return int(text)
