import os

import pytest

from taskloom_planner.messages import Message
from taskloom_planner.providers.client import ModelClient, ModelRequest
from taskloom_planner.providers.endpoints import PROVIDERS
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.llm import LLM
from tests.planner.providers.provider import Provider


@pytest.fixture(autouse=True)
def no_real_provider(monkeypatch):
    keys = {variable for _, variable in PROVIDERS.values()}
    for name in list(os.environ):
        if (
            name in keys
            or name.startswith(("OPENAI_", "AZURE_OPENAI_", "ANTHROPIC_", "AWS_", "OLLAMA_"))
            or name.lower().endswith("_proxy")
        ):
            monkeypatch.delenv(name)


@pytest.fixture
async def provider():
    provider = Provider()
    await provider.start()
    yield provider
    await provider.stop()


@pytest.fixture
async def client():
    client = ModelClient()
    yield client
    await client.aclose()


@pytest.fixture
def ask(client, provider):
    async def ask(*replies, request=None, on_chunk=None, model="small", **settings):
        provider.will(*replies)
        llm = LLM(model, **{"base_url": provider.url, **settings})
        return await client.complete(
            llm, request or ModelRequest([Message("user", "Hi")]), on_chunk
        )

    return ask


@pytest.fixture
def failure_of(ask):
    async def failure_of(*replies, **settings):
        with pytest.raises(ProviderError) as caught:
            await ask(*replies, **settings)
        return caught.value

    return failure_of
