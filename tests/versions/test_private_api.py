"""Each private or undocumented name of a library that Taskloom relies on is still there."""

import ast
import re
import sys
from functools import cached_property
from importlib import import_module
from importlib.metadata import version
from operator import attrgetter
from types import SimpleNamespace

import pytest

from tests.harness.broker import Broker
from tests.versions.declared import OPTIONAL, PYPROJECT, ROOT

OWNERS = {
    "celery": "workers/taskloom_workers/celery/private_api.py",
    "kombu": "workers/taskloom_workers/celery/private_api.py",
    "redis": "workers/taskloom_workers/celery/private_api.py",
    "loky": "planner/taskloom_planner/tool_calls/isolation/process.py",
    "flower": "workers/taskloom_workers/flower.py",
    "fakeredis": "taskloom/embedded/broker.py",
    "pydantic": "planner/taskloom_planner/providers/llm.py",
    "chromadb": "planner/taskloom_planner/memory/vector/chroma.py",
}
"""The one module that may use each library's private parts."""

# A path starts at a module, or before the colon at one of `Samples`.
NAMES = {
    "celery": [
        "request:_argsrepr",
        "request:_kwargsrepr",
        "request:_eta",
        "request:_expires",
        "dispatcher:_outbound_buffer",
        "celery.app.amqp:AMQP.Connection",
        "celery.app.events:Events.dispatcher_cls",
        "celery.worker.consumer:Consumer.on_connection_error_after_connected",
        "control_commands:revoke",
        "control_commands:terminate",
    ],
    "kombu": [
        "channel:_brpop_read",
        "channel:_brpop_start",
        "channel:_closing",
        "channel:_in_poll",
        "channel:_queue_cycle.items",
        "channel:connection._deliver",
        "channel:active_fanout_queues",
        "channel:connection_class",
        "channel:connection_class_ssl",
        "channel:connection.channels",
        "channel:subclient.connection",
        "channel:global_keyprefix",
        "channel:qos.can_consume",
        "channel:qos.restore_visible",
        "channel_handlers:BRPOP",
        "kombu.asynchronous.hub:Hub.call_soon",
        "kombu.connection:Connection._info",
        "kombu.connection:ConnectionPool.new",
        "kombu.connection:PooledConnection",
    ],
    "redis": ["redis_connection:_sock"],
    "loky": ["executor:_processes"],
    "flower": ["flower.views:BaseHandler.prepare", "flower.api:BaseApiHandler.prepare"],
    "fakeredis": [
        "fakeredis._helpers:SimpleError",
        "fakeredis._helpers:SimpleString",
        "fakeredis._socket._async:AsyncFakeSocket",
        "fake_socket:_async_blocking",
        "fake_socket:_client_info.protocol_version",
        "fake_socket:_decode_result",
        "fake_socket:_event_loop",
        "fake_socket:_parser",
        "fake_socket:_pubsub",
        "fake_socket:_server.lock",
        "fake_socket:kill",
        "fake_socket:put_response",
        "fake_socket:sendall",
    ],
    "pydantic": ["pydantic:BaseModel.__init__.__pydantic_base_init__"],
    "chromadb": ["chromadb.api.fastapi:httpx.Client"],
}


class Samples:
    """Real objects, for the names that only instances have."""

    def __init__(self, held, folder):
        self._held = held
        self._folder = folder

    @cached_property
    def channel(self):
        from kombu import Connection

        broker = Broker(self._folder)
        self._held.callback(broker.stop)
        return self._held.enter_context(Connection(broker.url)).default_channel

    @property
    def channel_handlers(self):
        return SimpleNamespace(**self.channel.handlers)

    @property
    def control_commands(self):
        return SimpleNamespace(**import_module("celery.worker.control").Panel.data)

    @property
    def redis_connection(self):
        return import_module("redis").Connection("127.0.0.1", self.channel.connection.client.port)

    @property
    def executor(self):
        return self._held.enter_context(import_module("loky").ProcessPoolExecutor(1))

    @property
    def dispatcher(self):
        from celery import Celery

        celery = self._held.enter_context(Celery(broker="memory://", set_as_current=False))
        return celery.events.Dispatcher(enabled=False)

    @property
    def request(self):
        from celery import Celery
        from celery.worker.request import Request

        celery = self._held.enter_context(Celery(broker="memory://", set_as_current=False))
        celery.send_task("celery.accumulate", queue="sample")
        with celery.connection_for_read() as connection:
            message = connection.default_channel.basic_get("sample", no_ack=True)
        return Request(message, app=celery)

    @property
    def fake_socket(self):
        import fakeredis
        import redis
        from fakeredis._socket._async import AsyncFakeSocket

        return AsyncFakeSocket(
            fakeredis.FakeServer(), db=0, client_class=redis.Redis, client_info={"resp": 2}
        )


@pytest.mark.parametrize("library", NAMES)
async def test_an_upgrade_has_moved_no_name(library, tmp_path, last_of_all):
    if library in OPTIONAL and sys.version_info >= (3, 15):
        pytest.importorskip(library, reason="onnxruntime has no wheel for this Python")
    samples, moved = Samples(last_of_all, tmp_path), []
    for name in NAMES[library]:
        start, _, path = name.partition(":")
        try:
            found = getattr(samples, start) if hasattr(Samples, start) else import_module(start)
            attrgetter(path)(found)
        except (ImportError, AttributeError) as error:
            moved.append(f"{path} of {start} ({error})")
    if moved:
        pytest.fail(
            f"{library} {version(library)} has moved {', '.join(moved)}. Mend {OWNERS[library]}, "
            f"or keep this release out of {library}'s range in pyproject.toml.",
            pytrace=False,
        )


@pytest.mark.parametrize("owner", sorted(set(OWNERS.values())))
def test_every_private_name_that_an_owner_reads_is_listed(owner):
    nodes = list(ast.walk(ast.parse((ROOT / owner).read_text())))
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    methods = ast.FunctionDef | ast.AsyncFunctionDef
    own = {node.name for node in nodes if isinstance(node, methods)} | {
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value) == "self"
    }
    listed = {
        part
        for library, names in NAMES.items()
        if OWNERS[library] == owner
        for name in names
        for part in re.split("[:.]", name)
    }
    assert {name for name in used - own - listed if re.match("_[a-z]|__pydantic", name)} == set()


def test_the_linter_lets_only_owners_reach_into_other_objects():
    ignores = PYPROJECT["tool"]["ruff"]["lint"]["per-file-ignores"]
    exempt = {path for path, rules in ignores.items() if "SLF001" in rules and path.endswith(".py")}
    assert exempt <= set(OWNERS.values())
