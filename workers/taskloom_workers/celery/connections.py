"""Deadlines for a Celery app's connections to its broker. By default kombu waits for ever."""

from typing import Any

import kombu
from celery import Celery
from kombu.transport import pyamqp, redis

from taskloom_service.redis_address import socket_arguments
from taskloom_workers.celery import redis_transport


def limit_waits(celery: Celery, patience_s: float) -> None:
    """From now on, a broker that is silent for this long has failed. The app's options prevail."""
    defaults = {
        "redis": {"socket_timeout": patience_s, **socket_arguments()},
        # Without confirms, what is published into a silent connection is lost, and nothing fails.
        "amqp": {"read_timeout": patience_s, "write_timeout": patience_s, "confirm_publish": True},
    }

    def connect(*args: Any, **kwargs: Any) -> kombu.Connection:
        connection = _Connection(*args, **kwargs)
        for name, value in defaults.get(connection.get_transport_cls().driver_type, {}).items():
            if connection.transport_options.get(name) is None:
                connection.transport_options[name] = value
        return connection

    celery.amqp.Connection = connect


class _Connection(kombu.Connection):  # type: ignore[misc]
    def get_transport_cls(self) -> Any:
        stock = super().get_transport_cls()
        return _TRANSPORTS.get(stock, stock)

    def collect(self, socket_timeout: float | None = None) -> None:
        """kombu's way to give up a connection that has failed."""
        if isinstance(self.transport, redis_transport.Transport):
            self.transport.hang_up()
        super().collect(socket_timeout)


class _AmqpTransport(pyamqp.Transport):  # type: ignore[misc]
    class Connection(pyamqp.Connection):  # type: ignore[misc]
        def drain_events(self, timeout: float | None = None) -> Any:
            """Every wait for a reply passes here. By itself, `read_timeout` is lost on TLS."""
            return super().drain_events(self.read_timeout if timeout is None else timeout)


class _AmqpTlsTransport(_AmqpTransport, pyamqp.SSLTransport):  # type: ignore[misc]
    pass


_TRANSPORTS = {
    redis.Transport: redis_transport.Transport,
    redis.SentinelTransport: redis_transport.SentinelTransport,
    pyamqp.Transport: _AmqpTransport,
    pyamqp.SSLTransport: _AmqpTlsTransport,
}
