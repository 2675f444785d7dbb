"""Pooled connections that go silent, and models that are only slow."""

import asyncio

import pytest
from yarl import URL

from taskloom_planner.providers import client as clients
from taskloom_planner.providers import pool
from taskloom_planner.providers.llm import LLM
from tests.harness.proxy import Proxy
from tests.planner.providers.provider import Raw, error, whole


@pytest.fixture
async def proxy(provider, ask):
    """In front of the provider, with three idle connections in the client's pool."""
    with Proxy(URL(provider.url).port) as proxy:
        provider.url = proxy.in_url(provider.url)
        await asyncio.gather(*(ask() for _ in range(3)))
        assert proxy.connections == 3
        yield proxy


@pytest.fixture
def impatient(proxy, monkeypatch):
    monkeypatch.setattr(pool, "SILENCE_S", 0.2)


def held(text):
    """A reply whose headers wait for the event that is returned with it."""
    return Raw(whole(text).parts, held=(release := asyncio.Event())), release


async def requests_reach(provider, count):
    while len(provider.bodies) < count:
        provider.asked.clear()
        await provider.asked.wait()


async def test_a_silent_call_goes_again_and_the_rest_of_the_pool_is_dropped(
    ask, proxy, impatient, monkeypatch
):
    proxy.silence()
    assert (await ask(whole("again"))).message.content == "again"
    monkeypatch.setattr(pool, "SILENCE_S", 3600)
    await asyncio.gather(*(ask(timeout_s=30) for _ in range(3)))


async def test_a_call_that_times_out_on_a_reused_connection_drops_the_pool(ask, failure_of, proxy):
    proxy.silence()
    assert (await failure_of(timeout_s=0.1)).code == "timeout"
    await asyncio.gather(*(ask(timeout_s=30) for _ in range(3)))


async def test_a_slow_model_is_not_cut_off_and_is_sent_no_copy_once_it_is_known(
    ask, provider, impatient, monkeypatch
):
    (slow, release), (copy, _) = held("slow"), held("copy")
    asking = asyncio.create_task(ask(slow, copy))
    await requests_reach(provider, 5)
    release.set()
    assert (await asking).message.content == "slow"

    await ask()  # So that the next call has a connection to reuse.
    dropped, (slow, release) = asyncio.Event(), held("slow again")
    monkeypatch.setattr(pool.Pool, "drop", lambda *_: dropped.set())
    asking = asyncio.create_task(ask(slow))
    await dropped.wait()
    assert (await ask(model="another")).message.content == "fine"
    release.set()
    assert (await asking).message.content == "slow again"
    assert len(provider.bodies) == 8


async def test_a_refused_copy_does_not_end_the_call(ask, provider, impatient):
    slow, release = held("slow")
    asking = asyncio.create_task(ask(slow, error(429, "busy")))
    await requests_reach(provider, 5)
    await ask(model="another")
    release.set()
    assert (await asking).message.content == "slow"


async def test_a_refused_copy_is_followed_by_another(ask, proxy, impatient):
    proxy.silence()
    reply = await ask(error(429, "busy"), error(503, "down"), whole("at last"), timeout_s=5)
    assert reply.message.content == "at last"


async def test_a_copy_whose_connection_fails_is_followed_by_another(ask, proxy, impatient):
    proxy.silence()
    lost = proxy.drop_reply(b"POST")
    assert (await ask(whole("lost"), whole("again"), timeout_s=5)).message.content == "again"
    assert lost.is_set()


async def test_a_call_has_three_copies_at_most(failure_of, provider, proxy, monkeypatch):
    monkeypatch.setattr(pool, "SILENCE_S", 0.01)
    proxy.silence()
    assert (await failure_of(*[error(429, "busy")] * 4, timeout_s=1)).code == "timeout"
    assert len(provider.bodies) == 3 + 3


async def test_a_call_on_a_new_connection_is_sent_once(ask, provider, monkeypatch):
    monkeypatch.setattr(pool, "SILENCE_S", 0)
    await ask()
    assert len(provider.bodies) == 1


async def test_the_models_that_a_client_remembers_are_bounded(client, provider, monkeypatch):
    monkeypatch.setattr(clients, "MAX_ROUTES", 2)
    llms = [LLM(f"model-{n}", base_url=provider.url) for n in range(3)]
    routes = [client.route(llm) for llm in llms]
    assert client.route(llms[2]) is routes[2]
    assert client.route(llms[0]) is not routes[0]
