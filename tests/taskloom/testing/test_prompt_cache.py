import time

import httpx2
import pytest

from taskloom.testing import say

LONG = "word " * 1000
MARK = {"cache_control": {"type": "ephemeral"}}
BREAKPOINT = {"prompt_cache_breakpoint": {"mode": "explicit"}}


@pytest.fixture(autouse=True)
def script(model):
    model.default(say("fine"))


def text(words, **mark):
    return {"type": "text", "text": words, **mark}


@pytest.fixture
def anthropic_usage(claude):
    def usage(*blocks, **options):
        messages = [{"role": "user", "content": list(blocks)}]
        return claude.messages.create(model="m", max_tokens=9, messages=messages, **options).usage

    return usage


@pytest.fixture(params=["chat", "responses"])
def openai_usage(request, gpt):
    def usage(*parts, **options):
        options["model"] = "gpt-5.6-terra"
        if request.param == "chat":
            messages = [{"role": "user", "content": [part]} for part in parts]
            used = gpt.chat.completions.create(messages=messages, **options).usage
            details = used.prompt_tokens_details
        else:
            items = [{"role": "user", "content": [{**p, "type": "input_text"}]} for p in parts]
            details = gpt.responses.create(input=items, **options).usage.input_tokens_details
        return details.cached_tokens, details.cache_write_tokens

    return usage


def test_anthropic_caches_only_long_prefixes_that_are_marked(anthropic_usage):
    for block in (text(LONG), text(LONG), text("short", **MARK), text("short", **MARK)):
        usage = anthropic_usage(block)
        assert (usage.cache_read_input_tokens, usage.cache_creation_input_tokens) == (0, 0)
    written = anthropic_usage(text(LONG, **MARK)).cache_creation_input_tokens
    again = anthropic_usage(text(LONG, **MARK), text("more"))
    assert again.cache_read_input_tokens == written > 1024
    assert again.cache_creation_input_tokens == 0 < again.input_tokens < 20


@pytest.mark.parametrize(("later", "hits"), [(20, True), (21, False)])
def test_anthropic_looks_back_twenty_blocks(anthropic_usage, later, hits):
    anthropic_usage(text(LONG), **MARK)
    usage = anthropic_usage(text(LONG), *[text("more")] * later, **MARK)
    assert bool(usage.cache_read_input_tokens) == hits


def test_anthropic_keeps_each_prefix_for_its_ttl(anthropic_usage, monkeypatch):
    blocks = text(LONG, cache_control={"type": "ephemeral", "ttl": "1h"}), text("more", **MARK)
    written = anthropic_usage(*blocks).cache_creation
    assert written.ephemeral_1h_input_tokens > 1024 > written.ephemeral_5m_input_tokens > 0
    later = time.monotonic() + 600
    monkeypatch.setattr("taskloom.testing.prompt_cache.monotonic", lambda: later)
    assert anthropic_usage(*blocks).cache_read_input_tokens == written.ephemeral_1h_input_tokens


def test_openai_caches_up_to_the_end_of_the_input(openai_usage):
    read, written = openai_usage(text(LONG), text("a"))
    assert read == 0 and written > 1024
    read, added = openai_usage(text(LONG), text("a"), *[text("more")] * 30)
    assert read == written and added > 0
    assert openai_usage(text(LONG), text("b"))[0] == 0
    assert openai_usage(text(LONG), text("a"), prompt_cache_key="other")[0] == 0


def test_openai_shares_a_prefix_up_to_an_explicit_breakpoint(openai_usage):
    openai_usage(text(LONG, **BREAKPOINT), text("a"))
    read, written = openai_usage(text(LONG, **BREAKPOINT), text("b"))
    assert read > 1024 > written > 0
    assert openai_usage(text(LONG), prompt_cache_options={"mode": "explicit"}) == (0, 0)


def test_chat_has_no_cache_for_other_models(gpt):
    reply = gpt.chat.completions.create(model="any", messages=[{"role": "user", "content": LONG}])
    assert reply.usage.prompt_tokens_details is None


def test_the_bill_adds_up_the_replies(model, anthropic_usage):
    first, second = anthropic_usage(text(LONG), **MARK), anthropic_usage(text(LONG), **MARK)
    size = first.cache_creation_input_tokens
    assert httpx2.get(f"{model.url}/bill").json() == {
        "standard": {
            "calls": 2,
            "input_tokens": 2 * size,
            "cache_read_tokens": size,
            "cache_write_5m_tokens": size,
            "output_tokens": first.output_tokens + second.output_tokens,
        }
    }
