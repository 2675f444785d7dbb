"""Which model an agent uses, and how."""

import inspect
import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, Protocol, Required, Self, TypedDict, Unpack
from urllib.parse import urlsplit

from pydantic import ConfigDict, Field, SecretStr, field_validator, model_validator

from taskloom_contract.many import Many
from taskloom_contract.requests import Tier
from taskloom_contract.values import DataObject, Frozen

ApiName = Literal["chat", "responses", "messages"]
CompletionWindow = Literal["soonest", "2h", "8h"]
ToolMode = Literal["native", "json_schema"]

DEFAULT_MODEL = "gpt-6-luna"

APIS_OF_TIER: dict[Tier, tuple[ApiName, ...]] = {
    "standard": ("chat", "responses", "messages"),
    "flex": ("chat", "responses"),
    "background": ("responses",),
    "batch": ("chat", "responses", "messages"),
}
SDK_CLIENTS = (
    "an AsyncOpenAI, an AsyncAnthropic, or one of their kinds for Azure, Bedrock or Vertex"
)

_CLOUDS = ("Bedrock", "Vertex", "Foundry")
_CALLERS_TOOLS = re.compile(
    r"function|custom|computer.*|local_shell|apply_patch|(bash|text_editor|memory)_\d+"
)
_MEANT = {"max_tokens": "max_output_tokens", "service_tier": "tier", "timeout": "timeout_s"}
_OWN_FIELDS = frozenset({"model", "messages", "stream", "tools", "n"})


class PricesFields(TypedDict, total=False):
    input: Required[float]
    output: Required[float]
    cached_input: float | None
    cache_write: float | None


class Prices(Frozen):
    """US dollars per million tokens, on the standard tier."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cached_input: float | None = Field(default=None, ge=0)
    """For input that the provider had cached. By default, the price of any other input."""
    cache_write: float | None = Field(default=None, ge=0)
    """For input that the provider writes to its cache. By default, 1.25 times `input`."""


class SdkClient(Protocol):
    """An async client of OpenAI's or Anthropic's SDK, described without importing either."""

    @property
    def base_url(self) -> object: ...
    async def close(self) -> None: ...


class LLMOptions(TypedDict, total=False):
    api: ApiName | None
    """By default, the one that suits the endpoint."""
    base_url: str | None
    """By default, that of the model's provider."""
    api_key: str | SecretStr | None
    """By default, the one in the provider's environment variable."""
    client: SdkClient | Callable[[], SdkClient] | None
    """Your own async client of OpenAI's or Anthropic's SDK, or a function that makes one."""
    temperature: float | None
    """`None` leaves it to the provider, as does leaving it out for a model that reasons."""
    max_output_tokens: int | None
    params: Mapping[str, object]
    """More fields for the body of each request, such as `reasoning_effort`."""
    provider_tools: Many[Literal["web_search"] | Mapping[str, object]]
    """Tools that the provider runs itself: by name, or as its API defines them."""
    tier: Tier
    """Those other than `standard` are slower and cheaper."""
    completion_window: CompletionWindow
    """For the `background` tier. The longer windows are cheaper."""
    batch_wait_s: float
    """The longest that a call waits for others to fill its batch."""
    poll_s: float
    """The longest pause between two looks at a background response or a batch."""
    tool_mode: ToolMode
    """`json_schema` is for a model that cannot call tools."""
    stream: bool
    timeout_s: float
    """For one whole call, from connecting to the last token."""
    max_retries: int
    """How often a transient failure is tried again at once."""
    outage_s: float
    """How long the task then waits and tries again, holding no worker."""
    fallbacks: "Many[LLM | LLMFields | str]"
    """Tried in order when this model fails."""
    prices: Prices | PricesFields | None
    """By default, the published prices of the model, where they are known."""
    cache_ttl_s: float | None
    """How long the same request gets the same reply, from Taskloom's own cache."""
    requests_per_minute: int | None
    """Over all workers."""
    tokens_per_minute: int | None
    """Over all workers."""


class LLMFields(LLMOptions):
    model: str


class LLM(Frozen):
    """A model at an endpoint, and how to call it. A plain string stands for its `model`."""

    model_config = ConfigDict(hide_input_in_errors=True)

    model: Annotated[str, Field(pattern=r"^[^\x00-\x1f\x7f]+$", max_length=300)]
    api: ApiName | None = None
    base_url: str | None = None
    api_key: SecretStr | None = None
    client: Any = Field(default=None, exclude=True, repr=False)
    temperature: float | None = Field(default=0, ge=0, le=2)
    max_output_tokens: int | None = Field(default=None, ge=1)
    params: DataObject = Field(default_factory=dict)
    provider_tools: tuple[Literal["web_search"] | DataObject, ...] = Field(
        default=(), max_length=32
    )
    tier: Tier = "standard"
    completion_window: CompletionWindow = "soonest"
    batch_wait_s: float = Field(default=30, ge=0, le=86_400)
    poll_s: float = Field(default=30, ge=0.05, le=3600)
    tool_mode: ToolMode = "native"
    stream: bool = True
    timeout_s: float = Field(default=600, gt=0)
    max_retries: int = Field(default=2, ge=0, le=20)
    outage_s: float = Field(default=600, ge=0)
    fallbacks: tuple["LLM", ...] = ()
    prices: Prices | None = None
    cache_ttl_s: float | None = Field(default=None, gt=0)
    requests_per_minute: int | None = Field(default=None, ge=1)
    tokens_per_minute: int | None = Field(default=None, ge=1)

    def __init__(self, model: str, **fields: Unpack[LLMOptions]) -> None:
        """`model` is a name, or `provider/name` for a known provider, such as `groq/...`."""
        given: dict[str, Any] = {"model": model, **fields}
        super().__init__(**given)

    # Otherwise pydantic would validate a mapping by calling the constructor above with it.
    __init__.__pydantic_base_init__ = True  # type: ignore[attr-defined]

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: object) -> object:
        if isinstance(given, dict) and (wrong := next(iter(_MEANT.keys() & given.keys()), None)):
            raise ValueError(f"there is no field {wrong!r}; write {_MEANT[wrong]!r}")
        return {"model": given} if isinstance(given, str) else given

    @field_validator("fallbacks", "provider_tools", mode="before")
    @classmethod
    def _is_list(cls, given: object) -> object:
        if isinstance(given, str | dict | LLM):
            raise ValueError("give a list, even of one")
        return given

    @field_validator("provider_tools", mode="before")
    @classmethod
    def _run_at_the_provider(cls, tools: object) -> object:
        for tool in tools if isinstance(tools, list | tuple) else ():
            if isinstance(tool, str) and tool != "web_search":
                raise ValueError(
                    f"only 'web_search' has a short name; write {tool[:64]!r} as its API defines "
                    'it, such as {"type": "code_interpreter", "container": {"type": "auto"}}'
                )
            if isinstance(tool, dict) and _CALLERS_TOOLS.fullmatch(kind := str(tool.get("type"))):
                raise ValueError(
                    f"the provider does not run a {kind[:64]!r} tool itself; write it as a "
                    "`@tool` of the agent"
                )
        return tools

    @field_validator("base_url")
    @classmethod
    def _is_url(cls, url: str | None) -> str | None:
        if url is not None and not is_http_url(url):
            raise ValueError("give a URL such as http://localhost:8080/v1")
        return url

    @field_validator("client")
    @classmethod
    def _is_client(cls, client: object) -> object:
        if inspect.iscoroutinefunction(client):
            raise ValueError("make the client in a plain `def`, not an `async def`")
        if client is None or callable(client) or sdk_of(client):
            return client
        raise ValueError(f"give {SDK_CLIENTS}, or a function that makes one")

    @field_validator("params")
    @classmethod
    def _leaves_own_fields(cls, params: dict[str, object]) -> dict[str, object]:
        if taken := sorted(_OWN_FIELDS & params.keys()):
            raise ValueError(f"Taskloom sets {taken[0]!r} itself; remove it")
        return params

    @model_validator(mode="after")
    def _has_one_endpoint(self) -> Self:
        if self.client is not None and (self.base_url or self.api_key):
            raise ValueError("a client brings its own URL and key; remove base_url and api_key")
        return self

    @model_validator(mode="after")
    def _api_has_tier(self) -> Self:
        if self.api and self.api not in APIS_OF_TIER[self.tier]:
            apis = " or ".join(map(repr, APIS_OF_TIER[self.tier]))
            raise ValueError(f"the {self.tier} tier needs the api {apis}; change one of them")
        if self.completion_window != "soonest" and self.tier in ("flex", "batch"):
            raise ValueError(
                f"the {self.tier} tier has no completion_window; remove it, and limit the wait "
                "with Budget(deadline_s=...), or choose the background tier"
            )
        return self

    def with_fallbacks(self) -> list["LLM"]:
        """This model and then its fallbacks, in the order in which they are tried."""
        return [self, *(each for llm in self.fallbacks for each in llm.with_fallbacks())]


def is_http_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return valid and url.isprintable() and " " not in url


def sdk_of(client: object) -> Literal["openai", "anthropic"] | None:
    """By the names of its classes, so that declaring an agent imports no SDK."""
    for base in type(client).__mro__:
        if base.__name__ == "AsyncOpenAI":
            return "openai"
        if base.__name__.startswith("AsyncAnthropic"):
            return "anthropic"
    return None


def cloud_of(client: object) -> str | None:
    """Of a client of Anthropic's SDK."""
    classes = str(type(client).__mro__)
    return next((name.lower() for name in _CLOUDS if name in classes), None)
