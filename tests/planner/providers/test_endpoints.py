import pytest

from taskloom_planner.providers.endpoints import PROVIDERS, locate
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.llm import LLM

GATEWAY = "https://gateway.example/v1"


@pytest.fixture
def keys(monkeypatch):
    for name, (_, variable) in PROVIDERS.items():
        monkeypatch.setenv(variable, f"key-of-{name}")
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "key-of-azure")
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", "https://acme.openai.azure.com/")


def place(llm):
    endpoint = locate(llm)
    return endpoint.url, endpoint.model, endpoint.key


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("gpt-4o", ("https://api.openai.com/v1", "gpt-4o", "key-of-openai")),
        ("groq/openai/gpt-oss", (PROVIDERS["groq"][0], "openai/gpt-oss", "key-of-groq")),
        ("azure/mine", ("https://acme.openai.azure.com/openai/v1", "mine", "key-of-azure")),
        ("ollama:qwen3:8b", ("http://localhost:11434/v1", "qwen3:8b", "")),
        ("ollama/qwen3", ("http://localhost:11434/v1", "qwen3", "")),
    ],
)
def test_a_shorthand_brings_its_url_and_its_own_key(keys, name, expected):
    assert place(LLM(name)) == expected


@pytest.mark.parametrize("name", ["meta-llama/x", "openai/gpt-4o", "groq/compound", "mistral:7b"])
def test_a_given_url_gets_the_name_as_it_is(keys, monkeypatch, name):
    assert place(LLM(name, base_url=GATEWAY)) == (GATEWAY, name, "")
    monkeypatch.setenv("OPENAI_BASE_URL", GATEWAY)
    assert place(LLM(name)) == (GATEWAY, name, "key-of-openai")


@pytest.mark.parametrize(
    "url", ["https://api.openai.com.example/v1", "http://api.openai.com/v1", GATEWAY]
)
def test_a_key_from_the_environment_goes_to_no_other_origin(keys, url):
    assert locate(LLM("gpt-4o", base_url=url)).key == ""


def test_a_known_providers_url_gets_its_key_unless_one_is_given(keys):
    url = PROVIDERS["groq"][0]
    assert locate(LLM("x", base_url=url)).key == "key-of-groq"
    assert locate(LLM("x", base_url=url, api_key="given\n")).key == "given"


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("gpu", "http://gpu:11434/v1"),
        ("gpu:99", "http://gpu:99/v1"),
        ("https://gpu.example/", "https://gpu.example/v1"),
    ],
)
def test_ollama_is_found_as_its_own_client_finds_it(monkeypatch, host, url):
    monkeypatch.setenv("OLLAMA_HOST", host)
    monkeypatch.setenv("OPENAI_BASE_URL", GATEWAY)
    assert locate(LLM("ollama:x")).url == url


@pytest.mark.parametrize(
    ("name", "environment", "kind", "remedy"),
    [
        ("gpt-4o", {}, "missing_key", "OPENAI_API_KEY"),
        ("groq/x", {"OPENAI_API_KEY": "k"}, "missing_key", "GROQ_API_KEY"),
        ("azure/x", {}, "missing_configuration", "AZURE_OPENAI_ENDPOINT"),
        ("gorq/x", {}, "missing_configuration", "groq"),
        ("x", {"OPENAI_BASE_URL": "localhost:1"}, "missing_configuration", "OPENAI_BASE_URL"),
        ("x", {"OPENAI_API_KEY": "a\nb"}, "missing_configuration", "Copy the key again"),
    ],
)
def test_what_is_missing_is_named(monkeypatch, name, environment, kind, remedy):
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)
    with pytest.raises(ProviderError, match=remedy) as caught:
        locate(LLM(name))
    assert (caught.value.kind, caught.value.transient) == (kind, False)
