"""Taking submissions from a Redis list so that no lost reply, and no crash, loses one.

kombu pops a message, and then notes it in its ledger of the unacknowledged. In between, the only
copy is on the wire. Here the blocking read only moves a message to a list that all workers share,
and a script then pops and notes in one step. From the ledger, kombu redelivers as usual.
"""

import time
from functools import partial
from uuid import uuid4

import structlog
from kombu.transport import virtual
from kombu.transport.redis import Channel
from kombu.utils.json import loads

from taskloom_workers.celery import private_api
from taskloom_workers.celery.broker import SUBMIT_QUEUE

log = structlog.get_logger()

_ARRIVED = "taskloom:arrived"
_WAIT_S = 1

# KEYS: the ledger, its index by time, and the lists. Returns pairs of a tag and a message.
_TAKE = """
local at_most, tags, now, queue = tonumber(ARGV[1]), ARGV[2], ARGV[3], ARGV[4]
local taken = {}
for list = 3, #KEYS do
    while #taken < at_most do
        local message = redis.call('RPOP', KEYS[list])
        if not message then break end
        local tag = tags .. #taken
        redis.call('HSET', KEYS[1], tag, '[' .. message .. ', "", "' .. queue .. '"]')
        redis.call('ZADD', KEYS[2], now, tag)
        taken[#taken + 1] = {tag, message}
    end
end
return taken"""


def read_without_loss(channel: object) -> None:
    """For a channel that consumes only the submit queue. Other brokers need no help."""
    if isinstance(channel, Channel):
        reader = _Reader(channel)
        private_api.replace_brpop(channel, reader.ask, reader.take)
        channel.qos.append = partial(virtual.QoS.append, channel.qos)  # The script has noted it.


class _Reader:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        by_priority = [
            f"{SUBMIT_QUEUE}{channel.sep}{step}" if step else SUBMIT_QUEUE
            for step in channel.priority_steps
        ]
        names = [channel.unacked_key, channel.unacked_index_key, _ARRIVED, *by_priority]
        self._keys = [channel.global_keyprefix + name for name in names]
        self._more_may_wait = True

    def ask(self) -> None:
        """Send the command whose reply says that it is time to take.

        It can wait on one list only, so a message with a priority is found when the wait ends.
        """
        connection, prefix = self._channel.client.connection, self._channel.global_keyprefix
        if self._more_may_wait:
            connection.send_command("PING")
        else:
            connection.send_command("BRPOPLPUSH", prefix + SUBMIT_QUEUE, prefix + _ARRIVED, _WAIT_S)

    def take(self) -> bool:
        channel, connection = self._channel, self._channel.client.connection
        connection.read_response()
        room = channel.qos.can_consume_max_estimate() if channel.active_queues else 0
        arguments = room, f"{uuid4()}-", time.time(), SUBMIT_QUEUE
        connection.send_command("EVAL", _TAKE, len(self._keys), *self._keys, *arguments)
        taken = connection.read_response()
        self._more_may_wait = len(taken) == room
        for tag, message in taken:
            self._deliver(tag.decode(), message)
        return bool(taken)

    def _deliver(self, tag: str, text: bytes) -> None:
        try:
            message = loads(text)
            message["properties"]["delivery_tag"] = tag
            private_api.deliver(self._channel, message, SUBMIT_QUEUE)
        except private_api.MALFORMED as error:
            log.warning("message.malformed", error_class=type(error).__name__)
            self._channel.qos.ack(tag)
