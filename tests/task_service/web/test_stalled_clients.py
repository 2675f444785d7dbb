"""Clients of event streams that stop reading."""

import socket

import psutil

from taskloom import Agent, App, tool
from taskloom.testing import call, say, use
from taskloom_service.reads import news, watching
from taskloom_service.reads.news import News
from taskloom_service.reads.queries import Reads


def text_of(waiting):
    chunks = [waiting.take() for _ in range(len(waiting))]
    return [(chunk.step, chunk.data["text"][:1]) for chunk in chunks if chunk]


def test_a_client_that_lags_gets_the_start_of_a_steps_text_and_no_gap():
    waiting, half = News("task"), news.MAX_BYTES // 2
    for letter in "abcd":
        waiting.on_chunk(("model:0", "answer", letter * half))
    assert text_of(waiting) == [("model:0", "a"), ("model:0", "b")]
    waiting.on_chunk(("model:0", "answer", "e"))
    waiting.on_chunk(("model:1", "answer", "f"))
    waiting.on_chunk(("model:0", "reset", ""))
    waiting.on_chunk(("model:0", "answer", "g"))
    assert text_of(waiting) == [("model:1", "f"), ("model:0", ""), ("model:0", "g")]


def test_word_of_commits_does_not_pile_up():
    waiting = News("task")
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
