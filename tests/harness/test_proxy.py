"""Tests of faults prove nothing unless the proxy makes those faults."""

import socket
import threading
import time
from contextlib import ExitStack, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest

from taskloom.testing import until
from tests.harness.proxy import Proxy


class Echo(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), EchoLines)
        self.port, self.heard = self.server_address[1], []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class EchoLines(StreamRequestHandler):
    def handle(self):
        with suppress(OSError):
            for line in self.rfile:
                self.server.heard.append(line)
                self.wfile.write(line)


@pytest.fixture
def echo():
    with Echo() as server:
        yield server


@pytest.fixture
def proxy(echo):
    with Proxy(echo.port) as running:
        yield running


@pytest.fixture
def connect(proxy):
    with ExitStack() as held:
        address = ("127.0.0.1", proxy.port)
        yield lambda: held.enter_context(socket.create_connection(address, timeout=60))


def ask(client, line=b"hello\n"):
    """The reply, which is empty if the connection was closed."""
    try:
        client.sendall(line)
        return client.recv(100)
    except ConnectionError:
        return b""


def unanswered(client, line=b"lost\n"):
    client.settimeout(0.1)
    try:
        ask(client, line)
    except TimeoutError:
        return True
    finally:
        client.settimeout(60)
    return False


def test_round_trips_are_counted_and_delayed(proxy, connect):
    proxy.latency_s, client, began = 0.02, connect(), time.monotonic()
    assert [ask(client) for _ in range(3)] == [b"hello\n"] * 3
    assert time.monotonic() - began >= 0.06
    assert (proxy.round_trips, proxy.connections) == (3, 1)


def test_silence_takes_only_the_open_connections_and_a_cut_closes_them(proxy, connect, echo):
    assert ask(old := connect())
    proxy.silence()
    assert unanswered(old)
    assert ask(new := connect())
    proxy.cut()
    assert ask(old) == ask(new) == b""
    assert echo.heard == [b"hello\n"] * 2


def test_a_black_hole_holds_everything_until_it_is_restored(proxy, connect):
    assert ask(old := connect())
    proxy.black_hole()
    assert unanswered(old, b"old\n")
    assert unanswered(new := connect(), b"new\n")
    proxy.restore()
    assert (old.recv(100), new.recv(100)) == (b"old\n", b"new\n")


@pytest.mark.parametrize("silently", [False, True])
def test_a_chosen_request_arrives_and_its_reply_is_lost(proxy, connect, echo, silently):
    dropped, client = proxy.drop_reply(b"COMMIT", silently=silently), connect()
    assert ask(client)
    assert unanswered(client, b"COMMIT\n") if silently else ask(client, b"COMMIT\n") == b""
    until(dropped.is_set, "the reply is dropped")
    assert b"COMMIT\n" in echo.heard
    assert ask(connect(), b"COMMIT\n")


def test_a_new_target_gets_the_new_connections(proxy, connect, echo):
    assert proxy.in_url(f"redis://127.0.0.1:{echo.port}/0") == f"redis://127.0.0.1:{proxy.port}/0"
    assert ask(old := connect())
    with Echo() as other:
        proxy.target = other.port
        assert ask(old, b"old\n")
        assert ask(connect(), b"new\n")
    assert (echo.heard[-1], other.heard) == (b"old\n", [b"new\n"])


def test_silent_connections_can_be_cut_alone(proxy, connect):
    assert ask(old := connect())
    proxy.silence()
    assert ask(new := connect())
    proxy.cut_silent()
    assert ask(new) and not ask(old)
