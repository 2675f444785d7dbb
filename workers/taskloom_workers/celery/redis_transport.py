"""kombu's transport for Redis, made to notice a connection that has gone silent or read-only.

A socket timeout covers the commands that wait for their reply. It does not cover BRPOP and
subscriptions, whose sockets are only polled, so `Transport.check` looks at those. One fault fails
the whole transport, and its user (Celery's consumer, Flower) then starts again with a new one.
"""

import time
from typing import Any
from weakref import WeakSet

import redis
from kombu.transport import redis as stock

from taskloom_workers.celery.private_api import has_unread_bytes

_CHECK_EVERY_S = 0.5
_BROKEN = (redis.ConnectionError, redis.TimeoutError)


class _Watched(redis.Connection):
    """Goes in front of each of redis-py's connection classes."""

    transport: "Transport"
    asked_at: float | None = None
    """Since when a reply has been due."""
    is_given_up = False
    """What has arrived may still be read, but the next command needs a new socket."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)  # type: ignore[no-untyped-call]
        self.transport.watched.add(self)

    def send_packed_command(self, *args: Any, **kwargs: Any) -> None:
        if self.is_given_up:
            self.disconnect()
        try:
            super().send_packed_command(*args, **kwargs)  # type: ignore[no-untyped-call]
        except _BROKEN as error:
            self.transport.fault = str(error)
            raise
        self.asked_at = self.asked_at or time.monotonic()

    def read_response(self, *args: Any, **kwargs: Any) -> Any:
        kwargs.pop("timeout", None)  # redis-py 8 would wait for ever for the rest of a message.
        try:
            return super().read_response(*args, **kwargs)
        except (*_BROKEN, redis.ReadOnlyError) as error:
            # After a failover, only a new connection finds the new master.
            self.transport.fault = str(error)
            self.disconnect()
            raise redis.ConnectionError(str(error)) from error
        finally:
            self.asked_at = None

    def disconnect(self, *args: Any, **kwargs: Any) -> None:
        self.asked_at, self.is_given_up = None, False
        super().disconnect(*args, **kwargs)  # type: ignore[no-untyped-call]


class _QoS(stock.QoS):  # type: ignore[misc]
    def restore_by_tag(self, tag: str, *args: Any, **kwargs: Any) -> None:
        """A message that is not JSON must not keep those behind it from being redelivered."""
        try:
            super().restore_by_tag(tag, *args, **kwargs)
        except ValueError:
            self.ack(tag)


class _Channel(stock.Channel):  # type: ignore[misc]
    QoS = _QoS

    def __init__(self, transport: "Transport", **options: Any) -> None:
        for name in ("connection_class", "connection_class_ssl"):
            kind = getattr(self, name)
            bases = (_Watched,) if kind is redis.Connection else (_Watched, kind)
            setattr(self, name, type(kind.__name__, bases, {"transport": transport}))
        super().__init__(transport, **options)

    def basic_ack(self, *args: Any, **kwargs: Any) -> None:
        """A message can outlive its channel. It is then delivered again."""
        if not self.closed:
            super().basic_ack(*args, **kwargs)

    def ping_subscription(self) -> None:
        """With a command that changes nothing, since kombu cannot read the reply to PING."""
        connection = self.subclient.connection if self.active_fanout_queues else None
        if connection is not None and connection.asked_at is None:
            connection.send_command("PUNSUBSCRIBE", "taskloom:ping", check_health=False)


class Transport(stock.Transport):  # type: ignore[misc]
    """Needs the transport option `socket_timeout`, which is also how long a silence may last."""

    Channel = _Channel

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.watched: WeakSet[_Watched] = WeakSet()
        self.fault: str | None = None
        self.brpop_timeout = self.polling_interval or 1
        self._pinged_at = time.monotonic()
        self._timer: Any = None

    def register_with_event_loop(self, connection: Any, loop: Any) -> None:
        super().register_with_event_loop(connection, loop)
        if self._timer is not None:
            self._timer.cancel()
        self._timer = loop.call_repeatedly(_CHECK_EVERY_S, self.check)

    def drain_events(self, connection: Any, timeout: float | None = None) -> Any:
        self.check()
        return super().drain_events(connection, timeout)

    def close_connection(self, connection: Any) -> None:
        if self._timer is not None:
            self._timer.cancel()
        super().close_connection(connection)

    def check(self) -> None:
        """Raises `redis.ConnectionError` if any connection has failed, or owes a reply too long."""
        now, patience_s = time.monotonic(), self.client.transport_options["socket_timeout"]
        overdue = now - patience_s - self.brpop_timeout
        # Unread bytes mean that this process was held up, and not Redis.
        if any((c.asked_at or now) < overdue and not has_unread_bytes(c) for c in self.watched):
            self.fault = f"Redis has not replied for {patience_s:g} s."
        if fault := self.fault:
            self.hang_up()
            raise redis.ConnectionError(fault)
        if now - self._pinged_at > patience_s / 2:
            self._pinged_at = now
            for channel in self.channels:
                channel.ping_subscription()

    def hang_up(self) -> None:
        """Close the sockets without a word, or kombu's goodbyes would time out on each in turn.

        A reply that has arrived is left to be read, or the run in it would wait for a lease.
        """
        self.fault = None
        for connection in list(self.watched):
            if connection.asked_at and has_unread_bytes(connection):
                connection.is_given_up = True
            else:
                connection.disconnect()


class SentinelTransport(Transport, stock.SentinelTransport):  # type: ignore[misc]
    class Channel(_Channel, stock.SentinelChannel):  # type: ignore[misc]
        pass
