import asyncio

import openai
import pytest

from taskloom_planner.messages import Message
from taskloom_planner.providers.client import ModelClient, ModelRequest
from taskloom_planner.providers.diagnosis import diagnose
from taskloom_planner.providers.llm import LLM
from tests.planner.providers.provider import END, HANG, Raw, delta, error, stream, whole

HELLO = ModelRequest([Message("user", "Hi")])


async def test_text_is_passed_on_before_the_reply_ends(ask):
    seen = asyncio.Event()
    reply = stream(delta(content="a"), seen, delta(content="b"))
    assert (await ask(reply, on_chunk=lambda *_: seen.set())).message.content == "ab"


async def test_without_stream_none_is_asked_for_or_passed_on(ask, provider):
    chunks = []
    await ask(stream=False, on_chunk=lambda *chunk: chunks.append(chunk))
    await ask(on_chunk=lambda *chunk: chunks.append(chunk))
    assert [body.get("stream") for body in provider.bodies] == [None, True]
    assert chunks == [("answer", "fine")]


@pytest.mark.parametrize("own", [False, True])
async def test_cancelling_closes_the_connection(ask, provider, own):
    seen = asyncio.Event()
    settings = {"base_url": None, "client": lambda: own_client(provider)} if own else {}
    reply = Raw([delta(content="a"), HANG])
    call = asyncio.create_task(ask(reply, on_chunk=lambda *_: seen.set(), **settings))
    await seen.wait()
    call.cancel()
    await asyncio.wait_for(provider.hung_up.wait(), 10)
    assert call.cancelled()


async def test_the_timeout_covers_the_whole_call(failure_of):
    failure = await failure_of(Raw([delta(content="a"), HANG]), timeout_s=0.05)
    assert (failure.kind, failure.transient) == ("timeout", True)


async def test_a_finished_stream_that_stays_open_is_an_answer(ask):
    assert (await ask(Raw([delta(content="a"), END, HANG]))).message.content == "a"


async def test_an_error_in_the_callback_is_not_blamed_on_the_provider(ask):
    with pytest.raises(ZeroDivisionError):
        await ask(on_chunk=lambda *_: 1 / 0)


async def test_calls_reuse_a_connection(ask, provider):
    for _ in range(3):
        await ask(stream(delta(content="a")))
    assert len(set(provider.ports)) == 1


async def test_a_connection_that_the_server_has_closed_fails_no_call(ask, provider):
    provider.closes = True
    for _ in range(10):
        assert (await ask()).message.content == "fine"
    assert len(provider.bodies) == 10


async def test_llama_cpp_is_not_trusted_to_keep_a_connection(ask, provider):
    await ask(Raw(whole("a").parts, headers={"Server": "llama.cpp"}))
    await ask()
    assert [request.keep_alive for request in provider.requests] == [True, False]


async def test_hundreds_of_calls_are_in_flight_at_once(ask, provider):
    gate = asyncio.Event()
    calls = asyncio.gather(*(ask(stream(gate, delta(content="a"))) for _ in range(250)))
    while len(provider.bodies) < 250:
        provider.asked.clear()
        await asyncio.wait_for(provider.asked.wait(), 30)
    gate.set()
    assert {done.message.content for done in await calls} == {"a"}


async def test_openais_headers_go_only_with_its_key(ask, provider, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "ambient")
    monkeypatch.setenv("OPENAI_ORG_ID", "org-1")
    await ask()
    monkeypatch.setenv("OPENAI_BASE_URL", provider.url)
    await ask(base_url=None)
    await ask(api_key="given")
    sent = [request.headers for request in provider.requests]
    assert [(one.get("Authorization"), one.get("OpenAI-Organization")) for one in sent] == [
        (None, None),
        ("Bearer ambient", "org-1"),
        ("Bearer given", None),
    ]


async def test_azure_gets_its_path_and_header(ask, provider, monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", provider.origin)
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "k")
    await ask(model="azure/mine", base_url=None)
    [request] = provider.requests
    assert (request.path, request.headers["api-key"]) == ("/openai/v1/chat/completions", "k")


async def test_a_query_in_the_url_is_sent_but_never_shown(failure_of, provider):
    failure = await failure_of(error(500, "no"), base_url=f"{provider.url}/?token=hunter2")
    assert provider.requests[0].path_qs == "/v1/chat/completions?token=hunter2"
    assert "hunter2" not in failure.message


def own_client(provider):
    return openai.AsyncAzureOpenAI(azure_endpoint=provider.origin, api_key="k", api_version="v9")


async def test_a_users_client_is_used_without_its_retries_and_left_open(
    ask, failure_of, client, provider
):
    async with own_client(provider) as own:
        assert (await ask(client=own, base_url=None)).message.content == "fine"
        failure = await failure_of(error(503, "busy"), client=own, base_url=None)
        await client.aclose()
        assert not own.is_closed()
    assert failure.kind == "provider" and "busy" in failure.message
    path = "/openai/deployments/small/chat/completions?api-version=v9"
    assert [request.path_qs for request in provider.requests] == [path, path]


async def test_a_function_makes_one_client_which_is_closed(ask, client, provider):
    made = []

    def make():
        made.append(own_client(provider))
        return made[-1]

    for model in ("a", "b"):
        await ask(model=model, client=make, base_url=None)
    await client.aclose()
    assert [own.is_closed() for own in made] == [True]


@pytest.mark.parametrize("make", [lambda: 1 / 0, lambda: "a client"])
async def test_a_function_that_makes_no_client_is_named(failure_of, make):
    failure = await failure_of(client=make, base_url=None)
    assert failure.kind == "missing_configuration" and "LLM(client=...)" in failure.message


async def test_a_clients_own_url_takes_every_model_and_no_key(provider):
    client = ModelClient(base_url=provider.url)
    await client.complete(LLM("any/x", api_key="real"), HELLO)
    await client.complete(LLM("y", client=lambda: 1 / 0), HELLO)
    await client.aclose()
    assert {request.headers["Authorization"] for request in provider.requests} == {"Bearer unused"}


async def test_a_proxy_is_used_for_all_but_loopback(ask, provider, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", provider.origin)
    await ask(base_url="http://model.invalid/v1")
    await ask()
    targets = [request.raw_path for request in provider.requests]
    assert targets == ["http://model.invalid/v1/chat/completions", "/v1/chat/completions"]


async def fault_of(client, llm):
    return (await diagnose(client, llm, HELLO)).fault


async def test_warming_up_leaves_a_models_fault_to_its_calls(client, provider):
    broken = LLM("gorq/x", fallbacks=[LLM("y", client=lambda: 1 / 0)])
    client.warm_up([broken])
    assert (await fault_of(client, broken)).kind == "missing_configuration"


async def test_a_diagnosis_is_one_tiny_request_that_may_be_cut_off(client, provider):
    llm = LLM("x", base_url=provider.url, api_key="k")
    provider.will(whole("OK"), whole("O", finish="length"), error(401, "no"))
    assert await fault_of(client, llm) is None
    assert await fault_of(client, llm) is None
    assert (await fault_of(client, llm)).kind == "refused_key"
    assert [body["max_tokens"] for body in provider.bodies] == [16] * 3
