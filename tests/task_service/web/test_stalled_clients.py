"""Clients that stop reading an event stream, or stop sending a request."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager

import psutil
import pytest
import uvicorn
from starlette.responses import Response

from taskloom import Agent, App, tool
from taskloom.testing import call, say, use
from taskloom_service.pubsub.bus import Chunk
from taskloom_service.reads import news, watching
from taskloom_service.reads.news import News
from taskloom_service.reads.queries import Reads
from taskloom_service.web.stalled_clients import MAX_HEADER_BYTES, http_protocol
from tests.task_service.team import team


def text_of(waiting):
    chunks = [waiting.take() for _ in range(len(waiting))]
    return [(chunk.step, chunk.data["text"][:1]) for chunk in chunks if chunk]


def test_a_client_that_lags_gets_no_gap_and_then_catches_up():
    waiting, half = News("task", lambda: None), news.MAX_BYTES // 2
    for number, letter in enumerate("abcd"):
        waiting.on_chunk(("model:0", "answer", letter * half, number * half))
    assert text_of(waiting) == [("model:0", "a"), ("model:0", "b")]
    waiting.on_chunk(("model:0", "answer", "e", 4 * half))
    waiting.on_chunk(("model:1", "answer", "f", 0))
    assert text_of(waiting) == [("model:1", "f")]
    waiting.on_chunk(Chunk("model:0", "answer", "ab" * half + "cde", 0, is_all=True))
    assert text_of(waiting) == [("model:0", "c")]


def test_word_of_commits_does_not_pile_up():
    waiting = News("task", lambda: None)
    for _ in range(1000):
        waiting.on_change(False)
    assert len(waiting) == 1


def test_a_journal_is_followed_whole_in_pages_of_bounded_size(loom_on_each_database, monkeypatch):
    @tool(side_effects="pure")
    def large() -> str:
        return "x" * 10_000

    pages, read = [], Reads.events

    async def events(*args):
        pages.append(page := await read(*args))
        return page

    run = loom_on_each_database(App(agents=[Agent("a", llm="any", tools=[large])]))
    run.model.script("job", call(*[use("large")] * 12), say("done"))
    (task := run.client.submit("a", "job")).result()
    monkeypatch.setattr(watching, "_PAGE_CHARS", 15_000)
    monkeypatch.setattr(Reads, "events", events)
    followed = list(task.events())
    assert [event.id for event in followed] == list(range(1, len(followed) + 1))
    assert followed[-1].type == "task.ended"
    assert max(sum(event.type == "tool.finished" for event in page) for page in pages) == 2


def test_the_api_lets_go_of_clients_that_never_read(stack, last_of_all):
    task = stack.client.submit("lead", "no worker takes it")
    api, port = psutil.Process(stack.api.pid), stack.http.base_url.port
    clients = [last_of_all.enter_context(socket.socket()) for _ in range(2)]
    paths = f"/v1/tasks/{task.id}/events", f"/console/tasks/{task.id}/stream"
    for client, path in zip(clients, paths, strict=True):
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        client.connect(("127.0.0.1", port))
        client.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
        assert client.recv(12) == b"HTTP/1.1 200"
    steps = iter(range(10**6))

    def all_are_let_go():
        chunk = f'[["model:{next(steps)}", "answer", "{"x" * 1_000_000}"]]'
        stack.broker.redis.publish(f"taskloom:chunks:{task.id}", chunk)
        peers = {tuple(connection.raddr) for connection in api.net_connections()}
        return peers.isdisjoint(client.getsockname() for client in clients)

    stack.until(all_are_let_go, "the API has closed their connections")
    channel = f"taskloom:chunks:{task.id}"
    stack.until(lambda: not stack.broker.redis.pubsub_channels(channel), "it has stopped following")
    assert "Traceback" not in stack.api.output()


@pytest.mark.parametrize(
    "rest", [b"Content-Length: 9\r\n\r\n{", b"Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n"]
)
def test_a_body_that_stops_coming_is_refused_and_its_connection_closed(loom, rest):
    run = loom(team(), worker=False, lease_s=0.5)
    port = int(run.url.rpartition(":")[2])
    with socket.create_connection(("127.0.0.1", port), timeout=10) as client:
        client.sendall(b"POST /console/login HTTP/1.1\r\nHost: 127.0.0.1\r\n" + rest)
        with client.makefile("rb") as reply:
            head, _, body = reply.read().partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 408") and b"application/problem+json" in head
    assert json.loads(body)["code"] == "request_timeout"


@asynccontextmanager
async def connected():
    """To a server that refuses every request."""
    config = uvicorn.Config(
        Response(status_code=401),
        http=http_protocol(patience_s=60),
        port=0,
        log_config=None,
        lifespan="off",
        timeout_keep_alive=0.5,
    )
    config.load()
    server = uvicorn.Server(config)
    server.lifespan = config.lifespan_class(config)
    await server.startup()
    reader, writer = await asyncio.open_connection(*server.servers[0].sockets[0].getsockname())
    try:
        async with asyncio.timeout(5):
            yield reader, writer
    finally:
        writer.close()
        await server.shutdown()


@pytest.mark.parametrize(
    ("refused", "then"),
    [
        (b"", b""),
        (b"", b"POST / HTTP/1.1\r\nHo"),
        (b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n", b"{"),
    ],
    ids=["before a request", "in the headers", "in a refused body"],
)
async def test_a_connection_that_falls_silent_outside_a_request_is_closed(refused, then):
    async with connected() as (reader, writer):
        if refused:
            writer.write(refused)
            await reader.readuntil(b"\r\n\r\n")
        writer.write(then)
        assert await reader.read() == b""


@pytest.mark.parametrize(
    "start",
    [b"GET /", b"GET / HTTP/1.1\r\nCookie: ", b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 10 + b"C"],
    ids=["the path", "a value", "a name"],
)
async def test_headers_that_never_end_are_refused(start):
    async with connected() as (reader, writer):
        writer.write(start.ljust(MAX_HEADER_BYTES + 1, b"a"))
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 400") and body == b"The headers are over 100,000 bytes."


async def test_a_body_does_not_count_as_headers():
    size = 10 * MAX_HEADER_BYTES
    async with connected() as (reader, writer):
        for _ in range(2):
            writer.write(b"POST / HTTP/1.1\r\nContent-Length: %d\r\n\r\n" % size + bytes(size))
            assert (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 401")
