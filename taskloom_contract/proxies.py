"""Which proxy of the environment a request goes through. Every HTTP client of ours asks here."""

import urllib.request
from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from taskloom_contract.errors import ConfigError

_SCHEMES = ("http", "https", "socks5", "socks5h")


def proxy_for(url: str) -> str | None:
    """Raises `ConfigError` if this URL needs a proxy that cannot be used. Others are not read."""
    target = urlsplit(url)
    host, port = target.hostname or "", target.port or (443 if target.scheme == "https" else 80)
    proxies = urllib.request.getproxies()
    variable = target.scheme if proxies.get(target.scheme) else "all"
    if not (given := proxies.get(variable, "").strip()) or _is_local(host):
        return None
    exempt = (entry.strip().lower() for entry in proxies.get("no", "").split(","))
    if any(_exempts(entry, host, port) for entry in exempt):
        return None
    if urllib.request.proxy_bypass(f"{host}:{port}"):  # It knows the system's settings on macOS.
        return None
    scheme, _, rest = given.rpartition("://")
    # Desktops write `socks://` for version 5.
    scheme = {"": "http", "socks": "socks5"}.get(scheme.lower(), scheme.lower())
    with suppress(ValueError):
        proxy = urlsplit(f"//{rest}")
        is_whole = rest.count("@") == proxy.netloc.count("@")  # A `/` in a password cuts it.
        if scheme in _SCHEMES and is_whole and proxy.hostname and proxy.port != 0:
            usual_port = ":1080" if scheme.startswith("socks") and proxy.port is None else ""
            return f"{scheme}://{proxy.netloc}{usual_port}"
    raise ConfigError(
        f"The proxy in {variable.upper()}_PROXY cannot be used. Give it as http://, https://, "
        f"socks5:// or socks5h://HOST:PORT, or add {host} to NO_PROXY.",
        code="unusable_proxy",
    )


def _is_local(host: str) -> bool:
    """A proxy would take such an address for its own."""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host.rstrip(".").rpartition(".")[2] == "localhost"


def _exempts(entry: str, host: str, port: int) -> bool:
    with suppress(ValueError):
        return ip_address(host) in ip_network(entry, strict=False)
    with suppress(ValueError):
        named = urlsplit(entry if "://" in entry else f"//{entry}")
        if (domain := (named.hostname or "").lstrip("*.")) and named.port in (None, port):
            return f".{host}".endswith(f".{domain}")
    return entry == "*"
