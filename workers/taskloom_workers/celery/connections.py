"""Deadlines for a Celery app's connections to its broker. By default kombu waits for ever."""

import math
import socket
from contextlib import ExitStack, suppress
from typing import Any

import kombu
import structlog
from celery import Celery
from kombu.connection import ConnectionPool, PooledConnection
from kombu.transport import pyamqp, redis

from taskloom_service.redis_address import socket_arguments
from taskloom_workers.celery import private_api, redis_transport

log = structlog.get_logger()

# The class and method ids of RabbitMQ's `Connection.Blocked` and `Connection.Unblocked`.
_BLOCKED, _UNBLOCKED = (10, 60), (10, 61)
_WAITING_FOR_UNBLOCK: set[object] = set()
# With py-amqp's own, Linux cuts a connection a second after RabbitMQ has blocked a large message.
_NO_USER_TIMEOUT = {socket.TCP_USER_TIMEOUT: 0} if hasattr(socket, "TCP_USER_TIMEOUT") else {}


def limit_waits(celery: Celery, patience_s: float) -> None:
    """From now on, a broker that is silent for this long has failed. The app's options prevail."""
    defaults = {
        "redis": {"socket_timeout": patience_s, **socket_arguments()},
        "amqp": {
            "read_timeout": patience_s,
            "write_timeout": patience_s,
            # Without it, what is published into a silent connection is lost, and nothing fails.
            "confirm_publish": True,
            "socket_settings": _NO_USER_TIMEOUT,
        },
    }

    def connect(*args: Any, **kwargs: Any) -> kombu.Connection:
        connection = _Connection(*args, **kwargs)
        for name, value in defaults.get(connection.get_transport_cls().driver_type, {}).items():
            if connection.transport_options.get(name) is None:
                connection.transport_options[name] = value
        return connection

    celery.amqp.Connection = connect


def publishing_is_blocked() -> bool:
    """Whether a publish of this process waits for the end of an alarm of RabbitMQ's."""
    return bool(_WAITING_FOR_UNBLOCK)


class _Connection(kombu.Connection):  # type: ignore[misc]
    def get_transport_cls(self) -> Any:
        stock = super().get_transport_cls()
        return _TRANSPORTS.get(stock, stock)

    def collect(self, socket_timeout: float | None = None) -> None:
        """kombu's way to give up a connection that has failed."""
        if isinstance(self.transport, redis_transport.Transport):
            self.transport.hang_up()
        super().collect(socket_timeout)

    def Pool(self, limit: int | None = None, **kwargs: Any) -> ConnectionPool:
        """Celery publishes through a pool, and kombu's would make stock connections."""
        return _Pool(self, limit, **kwargs)


class _PooledConnection(_Connection, PooledConnection):  # type: ignore[misc]
    pass


class _Pool(ConnectionPool):  # type: ignore[misc]
    def new(self) -> PooledConnection:
        return _PooledConnection(self, **private_api.arguments_of(self.connection))


class _AmqpConnection(pyamqp.Connection):  # type: ignore[misc]
    is_blocked = False

    def on_inbound_method(self, channel_id: int, method: tuple[int, int], *rest: Any) -> Any:
        if method in (_BLOCKED, _UNBLOCKED):
            self.is_blocked = method == _BLOCKED
        return super().on_inbound_method(channel_id, method, *rest)

    def drain_events(self, timeout: float | None = None) -> Any:
        """Every wait for a reply passes here. By itself, `read_timeout` is lost on TLS."""
        if timeout is None and self.is_blocked:
            return self._drain_after_alarm()
        return super().drain_events(self.read_timeout if timeout is None else timeout)

    def _drain_after_alarm(self) -> Any:
        """RabbitMQ delivers a blocked publish when its alarm ends, so a retry would be a copy."""
        log.warning("mounted_app.blocked", host=self.host)
        _WAITING_FOR_UNBLOCK.add(self)
        try:
            while self.is_blocked:
                with suppress(TimeoutError):
                    return super().drain_events(self.read_timeout)
                self.is_blocked = self._alarm_stands()
        finally:
            _WAITING_FOR_UNBLOCK.remove(self)
        return super().drain_events(self.read_timeout)

    def _alarm_stands(self) -> bool:
        """A blocked connection looks like a dead one, so publish to no queue on a new one."""
        # RabbitMQ notices that a blocked connection has closed only by sending it heartbeats.
        # They are too far apart to restart the wait below.
        changes = {"confirm_publish": False, "heartbeat": math.ceil(3 * self.read_timeout)}
        arguments = private_api.arguments_of(self.client)
        arguments["transport_options"] = self.client.transport_options | changes
        with suppress(Exception), ExitStack() as opened:
            probe: _AmqpConnection = _Connection(**arguments).transport.establish_connection()
            opened.callback(probe.collect)
            channel = probe.channel()
            channel.confirm_select()
            channel.basic_publish(channel.prepare_message(b"?"), exchange="", routing_key="")
            probe.drain_events()
            return probe.is_blocked
        return False


class _AmqpTransport(pyamqp.Transport):  # type: ignore[misc]
    Connection = _AmqpConnection


class _AmqpTlsTransport(_AmqpTransport, pyamqp.SSLTransport):  # type: ignore[misc]
    pass


_TRANSPORTS = {
    redis.Transport: redis_transport.Transport,
    redis.SentinelTransport: redis_transport.SentinelTransport,
    pyamqp.Transport: _AmqpTransport,
    pyamqp.SSLTransport: _AmqpTlsTransport,
}
