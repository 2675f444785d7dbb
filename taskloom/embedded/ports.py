"""Ports on loopback."""

import socket

from taskloom_contract.errors import ConfigError

HOST = "127.0.0.1"


def listen(port: int, purpose: str, option: str | None = None) -> socket.socket:
    """A listening socket. Port 0 is any free one."""
    try:
        return socket.create_server((HOST, port), backlog=1024)
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0].lower()
        choice = f"choose another with {option}" if option else "choose another"
        raise ConfigError(
            f"Cannot use port {port} for {purpose}: {cause}. Stop what holds it, or {choice}.",
            code="port_in_use",
        ) from None


def vacant(port: int, purpose: str, option: str | None = None) -> int:
    """A port that a child process can take."""
    with listen(port, purpose, option) as probe:
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
