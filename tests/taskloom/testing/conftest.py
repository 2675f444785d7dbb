import anthropic
import openai
import pytest


@pytest.fixture
def gpt(model):
    """OpenAI's SDK, which here validates every reply against its types."""
    options = {"api_key": "any", "max_retries": 0, "_strict_response_validation": True}
    with openai.OpenAI(base_url=model.url, **options) as client:
        yield client


@pytest.fixture
def claude(model):
    """Anthropic's SDK, which here validates every reply against its types."""
    options = {"api_key": "any", "max_retries": 0, "_strict_response_validation": True}
    with anthropic.Anthropic(base_url=model.url.removesuffix("/v1"), **options) as client:
        yield client
