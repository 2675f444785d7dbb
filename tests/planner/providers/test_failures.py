import time
from email.utils import formatdate

import pytest

from tests.planner.providers.provider import Raw, document, error


@pytest.mark.parametrize(
    ("reply", "kind", "transient"),
    [
        (error(401, "Incorrect API key"), "refused_key", False),
        (document([{"error": {"message": "API key not valid."}}], 400), "refused_key", False),
        (error(404, "The model `x` does not exist"), "unknown_model", False),
        (document({"object": "error", "message": "Invalid model: x"}, 400), "unknown_model", False),
        (Raw([b"404 page not found"], 404), "missing_configuration", False),
        (Raw([], 308, {"Location": "/elsewhere"}), "missing_configuration", False),
        (error(400, "Bad things"), "refused_request", False),
        (error(408, "Too slow"), "timeout", True),
        (error(429, "Slow down"), "rate_limited", True),
        (error(429, "You exceeded your current quota. Please retry in 2s"), "rate_limited", True),
        (error(429, "You exceeded your quota", code="insufficient_quota"), "provider", False),
        (error(400, "Your credit balance is too low"), "provider", False),
        (error(402, "Pay"), "provider", False),
        (error(429, "Request too large for x on tokens per min"), "context_overflow", False),
        (error(500, "image input is not supported"), "refused_request", False),
        (error(529, "Overloaded"), "provider", True),
        (Raw([b"<html>Bad gateway</html>"], 502), "provider", True),
    ],
)
async def test_errors_are_told_apart_after_one_request(
    failure_of, provider, reply, kind, transient
):
    failure = await failure_of(reply, api_key="k")
    assert (failure.kind, failure.transient, len(provider.bodies)) == (kind, transient, 1)


async def test_a_server_that_wants_a_key_is_told_from_one_that_refuses_it(failure_of):
    failure = await failure_of(error(401, "Unauthorized"))
    assert failure.kind == "missing_key" and "LLM(api_key=...)" in failure.message


async def test_a_server_that_is_down_is_a_passing_failure(failure_of, provider):
    await provider.stop()
    failure = await failure_of()
    assert (failure.kind, failure.transient) == ("network", True)
    assert provider.url in failure.message


async def test_the_message_has_the_providers_words_but_no_key_or_controls(failure_of):
    words = "Key sk-very-secret is\n\x1b[2Jrevoked \ud800" + "x" * 5000
    failure = await failure_of(error(401, words), api_key="sk-very-secret")
    assert "Key [key] is [2Jrevoked" in failure.message and "may use this model" in failure.message
    assert failure.message.isprintable() and len(failure.message) < 1300


async def test_a_gateway_passes_on_the_words_from_behind_it(failure_of):
    failure = await failure_of(error(400, "Provider returned error", metadata={"raw": "the cause"}))
    assert "the cause" in failure.message


@pytest.mark.parametrize(
    ("headers", "words", "seconds"),
    [
        ({"Retry-After": "7"}, "", 7),
        ({"Retry-After": "7", "retry-after-ms": "1500"}, "", 1.5),
        ({"Retry-After": "-1"}, "", 0),
        ({"Retry-After": "inf"}, "", 86_400),
        ({"Retry-After": "soon"}, "", None),
        ({}, "Please try again in 1m2.5s.", 62.5),
        ({}, "Please try again in 20ms.", 0.02),
    ],
)
async def test_the_wait_that_a_provider_asks_for_is_read(failure_of, headers, words, seconds):
    assert (await failure_of(error(429, words, headers))).retry_after == seconds


async def test_the_wait_may_be_a_date(failure_of):
    headers = {"Retry-After": formatdate(time.time() + 3600, usegmt=True)}
    assert 3000 < (await failure_of(error(503, "later", headers))).retry_after <= 3600


@pytest.mark.parametrize(
    ("reply", "limit"),
    [
        (error(400, "This model's maximum context length is 8192 tokens. You sent 9000"), 8192),
        (error(400, "prompt is too long: 210000 tokens > 200000 maximum"), 200_000),
        (error(400, "input token count (9) exceeds the number of tokens allowed (1024)"), 1024),
        (error(400, "too much", type="exceed_context_size_error", n_ctx=512), 512),
        (error(400, "too much", code="context_length_exceeded"), None),
        (Raw([b"Payload Too Large"], 413), None),
    ],
)
async def test_an_overflow_names_the_window_where_the_provider_does(failure_of, reply, limit):
    failure = await failure_of(reply)
    assert (failure.kind, failure.context_limit) == ("context_overflow", limit)
