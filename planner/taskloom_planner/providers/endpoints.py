"""Where a model is served, and which key belongs there."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlsplit

from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.llm import LLM, ApiName, cloud_of, is_http_url, sdk_of

PROVIDERS = {
    "anthropic": ("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
    "cerebras": ("https://api.cerebras.ai/v1", "CEREBRAS_API_KEY"),
    "deepseek": ("https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"),
    "fireworks": ("https://api.fireworks.ai/inference/v1", "FIREWORKS_API_KEY"),
    "gemini": ("https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
    "groq": ("https://api.groq.com/openai/v1", "GROQ_API_KEY"),
    "huggingface": ("https://router.huggingface.co/v1", "HF_TOKEN"),
    "mistral": ("https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
    "openai": ("https://api.openai.com/v1", "OPENAI_API_KEY"),
    "openrouter": ("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    "together": ("https://api.together.xyz/v1", "TOGETHER_API_KEY"),
    "xai": ("https://api.x.ai/v1", "XAI_API_KEY"),
}
"""Hosted providers with a fixed address: the URL, and the variable that holds the API key."""

_AZURE_HOSTS = (".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com")


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    """The name that the endpoint knows the model by."""
    provider: str | None = None
    key: str = field(default="", repr=False)
    key_source: str = "LLM(api_key=...)"
    """The variable or argument that supplies the key, for error messages."""
    only_api: ApiName | None = None
    """The one that the user's client speaks, if it has no choice."""
    other_credentials: str = field(default="", repr=False)
    """What else decides whose account a request runs in, such as a token or a project."""
    stands_for: str | None = None
    """The provider whose part a scripted model plays at this address."""

    @cached_property
    def owner(self) -> str | None:
        """The provider, if this is its own address and not a gateway's."""
        return self.stands_for or provider_at(self.url)

    @property
    def address(self) -> str:
        """The URL without the parts that may hold a secret."""
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"


def locate(llm: LLM) -> Endpoint:
    """Resolve shorthands and the environment. Raises `ProviderError` for what is missing."""
    url, model, provider = _resolve(llm)
    if llm.api_key is not None:
        source, key = Endpoint.key_source, llm.api_key.get_secret_value().strip()
    else:
        variables = _key_variables(url, provider) or [Endpoint.key_source]
        source = next((name for name in variables if _variable(name)), variables[0])
        key = _variable(source)
    if not key and (provider in PROVIDERS or provider == "azure"):
        remedy = f"Set {source} in the environment of the worker, or of `app.run`'s script"
        if provider == "openai":
            remedy += ", or OPENAI_BASE_URL for a server of your own"
        raise ProviderError("missing_key", f"The model {llm.model!r} needs a key. {remedy}.")
    if not (key.isascii() and key.isprintable()):
        message = f"{source} has a character that no key has. Copy the key again."
        raise ProviderError("missing_configuration", message)
    return Endpoint(url, model, provider, key, source)


def stand_in(llm: LLM, url: str) -> Endpoint:
    """A scripted model at `url` in this one's place, with the same API, tiers and price.

    OpenAI's models stay on chat, which costs the same and is what scripts see. The environment is
    not read, and a function that makes a client is not called, since both may need credentials.
    """
    provider = None
    if llm.client is not None:
        if sdk := sdk_of(llm.client):
            check_api(llm, llm.client)
        if sdk == "anthropic" or (sdk is None and "claude-" in llm.model):
            provider = cloud_of(llm.client) or "anthropic"
            return Endpoint(url, llm.model, provider, "unused", only_api="messages")
    elif llm.model.startswith(("ollama:", "ollama/")):
        provider = "ollama"
    elif llm.base_url:
        provider = "anthropic" if provider_at(llm.base_url) == "anthropic" else None
    elif llm.model.startswith(("claude-", "anthropic/")):
        provider = "anthropic"
    return Endpoint(url, llm.model, provider, "unused", stands_for=provider)


def check_api(llm: LLM, client: object) -> None:
    if llm.api and (sdk_of(client) == "anthropic") != (llm.api == "messages"):
        message = f"{type(client).__name__} does not speak the {llm.api} API. Leave `api` out."
        raise ProviderError("missing_configuration", message)


def provider_at(url: str) -> str | None:
    origin = scheme, host, _ = _origin(url)
    if scheme == "https" and host.endswith(_AZURE_HOSTS):
        return "azure"
    return next((name for name, (known, _) in PROVIDERS.items() if _origin(known) == origin), None)


def _resolve(llm: LLM) -> tuple[str, str, str | None]:
    if llm.model.startswith("ollama:"):
        return llm.base_url or _ollama_url(), llm.model.removeprefix("ollama:"), "ollama"
    # Gateways have names like "openai/gpt-4o" themselves, so a given URL gets the name as it is.
    if url := llm.base_url or _url_in("OPENAI_BASE_URL"):
        return url, llm.model, provider_at(url)
    match llm.model.split("/", 1):
        case ["azure", deployment]:
            return _azure_url(), deployment, "azure"
        case ["ollama", model]:
            return _ollama_url(), model, "ollama"
        case [provider, model] if provider in PROVIDERS:
            return PROVIDERS[provider][0], model, provider
        case [unknown, _]:
            known = ", ".join(sorted([*PROVIDERS, "azure", "ollama"]))
            raise ProviderError(
                "missing_configuration",
                f"{unknown!r} in {llm.model!r} is no known provider. Put one of {known} before "
                "the name, or say where it is served with LLM(base_url=...) or OPENAI_BASE_URL.",
            )
    maker = "anthropic" if llm.api == "messages" or llm.model.startswith("claude-") else "openai"
    return PROVIDERS[maker][0], llm.model, maker


def _key_variables(url: str, provider: str | None) -> list[str]:
    """A key from the environment goes only to the origin that it was issued or set up for."""
    variables = []
    if provider in PROVIDERS:
        variables.append(PROVIDERS[provider][1])
    if provider == "azure":
        variables.append("AZURE_OPENAI_API_KEY")
    paired = _variable("OPENAI_BASE_URL")
    if is_http_url(paired) and _origin(paired) == _origin(url):
        variables.append("OPENAI_API_KEY")
    return variables


def _azure_url() -> str:
    if not (url := _url_in("AZURE_OPENAI_ENDPOINT")):
        raise ProviderError(
            "missing_configuration",
            "Azure needs an endpoint. Set AZURE_OPENAI_ENDPOINT to https://NAME.openai.azure.com.",
        )
    return url.rstrip("/").removesuffix("/v1").removesuffix("/openai") + "/openai/v1"


def _ollama_url() -> str:
    url = _variable("OLLAMA_HOST").rstrip("/").removesuffix("/v1") or "localhost"
    if "://" not in url:
        url = f"http://{url}" if url.rpartition(":")[2].isdigit() else f"http://{url}:11434"
    return _checked("OLLAMA_HOST", f"{url}/v1")


def _url_in(variable: str) -> str:
    url = _variable(variable)
    return url and _checked(variable, url)


def _checked(variable: str, url: str) -> str:
    if not is_http_url(url):
        message = f"{variable} is no URL. Give one that starts with http:// or https://."
        raise ProviderError("missing_configuration", message)
    return url


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _origin(url: str) -> tuple[str, str, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname or "", parts.port or (80, 443)[parts.scheme == "https"]
