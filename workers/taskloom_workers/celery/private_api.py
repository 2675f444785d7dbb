"""Every use of a private part of Celery, kombu or redis-py, and what their older releases lack.

tests/versions/test_private_api.py names each part, and fails when an upgrade has moved one.
"""

import selectors
import socket
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from queue import Empty
from typing import Any

import kombu
import redis
import structlog
from celery.events.dispatcher import EventDispatcher
from celery.worker.control import Panel
from celery.worker.request import Request
from kombu.transport.redis import Channel
from kombu.utils.json import loads

log = structlog.get_logger()

_BEFORE_5_7 = kombu.VERSION < (5, 7)

Command = Callable[..., Any]

MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
"""What kombu raises for a message on Redis that it cannot parse."""


def read_only_while(channel: Channel, has_room: Callable[[], bool]) -> None:
    """Replace the prefetch count, which does not apply to messages that are never acknowledged.

    A read that was sent before the room ran out is still answered, or its run would wait a lease.
    """
    channel.qos.can_consume = lambda: has_room() or bool(channel._in_poll)


def pause_while(channel: Channel, is_paused: Callable[[], bool]) -> None:
    """Read nothing meanwhile, whatever the prefetch count allows. A read under way is answered."""
    allowed = channel.qos.can_consume
    channel.qos.can_consume = lambda: allowed() and (not is_paused() or bool(channel._in_poll))


def read_ahead(channel: Channel, how_many: Callable[[], int]) -> None:
    """After one message, take up to `how_many` of those behind it in one round trip.

    Each round trip takes the GIL from the running tasks several times.
    """
    read = channel._brpop_read

    def read_more(**options: Any) -> Any:
        found = read(**options)
        if found and (count := how_many()) > 0:
            queue = channel._queue_cycle.items[-1]  # The one that was read has moved to the end.
            name = channel.global_keyprefix + queue
            channel.client.connection.send_command("RPOP", name, count)
            for message in channel.client.connection.read_response() or ():
                deliver(channel, loads(message), queue)
        return found

    _replace_read(channel, read_more)


def drop_malformed(channel: Channel) -> None:
    """Otherwise such a message would end the consumer."""
    read = channel._brpop_read

    def read_or_drop(**options: Any) -> Any:
        try:
            return read(**options)
        except MALFORMED as error:
            log.warning("message.malformed", error_class=type(error).__name__)
            raise Empty from None

    _replace_read(channel, read_or_drop)


def replace_brpop(channel: Channel, ask: Callable[[], None], take: Callable[[], bool]) -> None:
    """`ask` sends a command, and `take` is called once it is answered. It says if it found any."""

    def start() -> None:
        ask()
        channel._in_poll = channel.client.connection

    def read() -> bool:
        try:
            if channel._closing or not take():
                raise Empty
            return True
        finally:
            channel._in_poll = None

    channel._brpop_start = start
    _replace_read(channel, read)


def deliver(channel: Channel, message: object, queue: str) -> None:
    channel.connection._deliver(message, queue)


def _replace_read(channel: Channel, read: Callable[..., Any]) -> None:
    channel._brpop_read = channel.handlers["BRPOP"] = read


def redeliver_overdue(channel: Channel) -> None:
    """Queue again what has gone unacknowledged for longer than the visibility timeout.

    Left alone, kombu looks every 100 s, and before 5.7 it has no option to look more often.
    """
    channel.qos.restore_visible(num=None, interval=1)


def arguments_of(connection: kombu.Connection) -> dict[str, Any]:
    """What makes another like it. `clone` keeps the class, and fails on a pooled connection."""
    return dict(connection._info(resolve=False))


def one_round_trip(producer: kombu.Producer) -> AbstractContextManager[object]:
    """Send what is published inside together. Before 5.7, kombu sends each message by itself."""
    return nullcontext() if _BEFORE_5_7 else producer.batch()


def show_arguments_as(request: Request, args: str, kwargs: str) -> None:
    """Set the text that events and logs have in place of the request's arguments."""
    request._argsrepr, request._kwargsrepr = args, kwargs


def run_at_once(request: Request) -> None:
    """Keep Celery from holding the request until its `eta`, or dropping it when it `expires`.

    The task still finds both in its own `request`.
    """
    request._eta = request._expires = None


def keep_no_unsent_events(dispatcher: EventDispatcher) -> None:
    """Celery keeps them all, and each flush would wait out a timeout for every one."""
    dispatcher._outbound_buffer = deque(maxlen=0)


def has_unread_bytes(connection: redis.Connection) -> bool:
    """`can_read` would take the bytes from the socket, and kombu's poll would then miss them."""
    if connection._sock is None:
        return False
    with selectors.DefaultSelector() as selector:
        selector.register(connection._sock, selectors.EVENT_READ)
        return bool(selector.select(0))


def wrap_control_command(name: str, wrap: Callable[[Command], Command]) -> None:
    """Wrap one of the workers' remote commands, also one that the user's app has replaced."""
    Panel.data[name] = wrap(Panel.data[name])


def wake_on_call_soon(hub: Any) -> None:
    """Make `hub.call_soon` interrupt the hub's poll, as it does from kombu 5.7.

    Otherwise a freed slot, or an acknowledgement from a thread, waits for up to a second. Call
    this for each connection to the broker, since the hub forgets its readers between them.
    """
    if _BEFORE_5_7:
        if not isinstance(hub.call_soon, _WakingCallSoon):
            hub.call_soon = _WakingCallSoon(hub.call_soon)
        hub.add_reader(hub.call_soon.reader, hub.call_soon.clear)


class _WakingCallSoon:
    def __init__(self, call_soon: Callable[..., object]) -> None:
        self._call_soon = call_soon
        self.reader, self._writer = socket.socketpair()
        self.reader.setblocking(False)
        self._writer.setblocking(False)

    def __call__(self, callback: Callable[..., object], *args: object) -> object:
        promise = self._call_soon(callback, *args)
        with suppress(BlockingIOError):  # A full buffer wakes the hub as well.
            self._writer.send(b"\0")
        return promise

    def clear(self) -> None:
        with suppress(BlockingIOError):
            self.reader.recv(4096)
