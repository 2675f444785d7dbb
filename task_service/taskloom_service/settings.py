"""Settings, read from `TASKLOOM_*` environment variables."""

import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict, SettingsError

from taskloom_contract.errors import ConfigError
from taskloom_service.bucket_address import parse_bucket_url
from taskloom_service.postgres_address import as_url, parse_postgres_url
from taskloom_service.redis_address import parse_redis_url

_Commas = Annotated[tuple[str, ...], NoDecode]
_ORIGIN = re.compile(r"https?://[^\s/?#@*]+/?")
_SIGNING_KEY = re.compile(r"whsec_([A-Za-z0-9+/]{32,})={0,2}")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TASKLOOM_", env_ignore_empty=True, frozen=True, allow_inf_nan=False
    )

    database_url: str = Field(repr=False)
    database_connections: int = Field(default=10, ge=4, le=500)
    database_prepared_statements: bool | None = None
    redis_url: str | None = Field(default=None, repr=False)
    secret_key: SecretStr | None = Field(default=None, min_length=16)
    secondary_secret_key: SecretStr | None = Field(default=None, min_length=16)
    lease_s: float = Field(default=15, ge=0.5, le=3600)
    max_body_bytes: int = Field(default=1_000_000, ge=1000)
    max_artifact_bytes: int = Field(default=50_000_000, ge=1, le=500_000_000)
    artifacts_url: str | None = None
    max_signals: int = Field(default=100_000, ge=1)
    keep_signals_days: float = Field(default=30, gt=0, le=36_500)
    max_backlog: int = Field(default=1_000_000, ge=1)
    requests_per_s: int = Field(default=2000, ge=1)
    retention_days: float | None = Field(default=None, gt=0, le=36_500)
    keep_tool_context_days: float = Field(default=7, ge=0, le=36_500)
    webhook_secret: SecretStr | None = None
    webhook_origins: _Commas = ()
    cors_origins: _Commas = ()
    flower_url: str | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @property
    def broker_patience_s(self) -> float:
        """How long a connection to a broker may owe a reply, before it is replaced."""
        return max(self.lease_s / 3, 2)

    @field_validator("database_url")
    @classmethod
    def _is_a_database(cls, url: str) -> str:
        scheme, _, rest = url.partition("://")
        is_file = rest.startswith("/") and rest not in ("/", "/:memory:")
        if scheme.partition("+")[0] == "sqlite" and is_file:
            return f"sqlite://{rest}"
        parse_postgres_url(url := as_url(url.strip()))
        return url

    @field_validator("secondary_secret_key")
    @classmethod
    def _is_secondary(cls, key: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        if key is not None and info.data.get("secret_key") is None:
            raise ValueError("it only reads what another key wrote, so set TASKLOOM_SECRET_KEY too")
        return key

    @field_validator("redis_url")
    @classmethod
    def _is_redis(cls, url: str | None) -> str | None:
        if url is not None:
            parse_redis_url(url)
        return url

    @field_validator("artifacts_url")
    @classmethod
    def _is_a_bucket(cls, url: str | None) -> str | None:
        if url is not None:
            parse_bucket_url(url)
        return url

    @field_validator("flower_url")
    @classmethod
    def _is_a_page(cls, url: str | None) -> str | None:
        if url is None or (url.startswith(("http://", "https://")) and "@" not in url):
            return url and url.rstrip("/")
        raise ValueError("use the http:// or https:// address that browsers open, with no password")

    @field_validator("webhook_origins", "cors_origins", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        if isinstance(value, str):
            return [part.strip() for part in value.split(",") if part.strip()]
        return value

    @field_validator("webhook_origins", "cors_origins")
    @classmethod
    def _are_origins(cls, origins: tuple[str, ...]) -> tuple[str, ...]:
        # A path would suggest a limit that is not kept.
        if all(_ORIGIN.fullmatch(origin) and _has_valid_port(origin) for origin in origins):
            return origins
        raise ValueError("list origins such as https://hooks.example.com, without path or `*`")

    @field_validator("webhook_secret")
    @classmethod
    def _is_a_signing_key(cls, secret: SecretStr | None) -> SecretStr | None:
        found = secret and _SIGNING_KEY.fullmatch(secret.get_secret_value())
        if secret is None or (found and len(found[1]) % 4 != 1):
            return secret
        raise ValueError(
            "use `whsec_` and at least 24 random bytes in base64, as "
            "`echo whsec_$(openssl rand -base64 32)` prints them"
        )


def load_settings(**overrides: Any) -> Settings:
    try:
        return Settings(**{"_secrets_dir": _secrets_folder(overrides), **overrides})
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        name = f"TASKLOOM_{fault['loc'][0]}".upper()
        if fault["type"] == "missing":
            raise ConfigError(
                f"{name} is not set. Set it to a postgresql:// or sqlite:/// URL, "
                "or use `taskloom dev`, which needs no servers."
            ) from None
        why = fault["msg"].removeprefix("Value error, ")
        raise ConfigError(f"{name} is not valid: {why}.") from None
    except SettingsError as error:
        raise ConfigError(
            f"A file in TASKLOOM_SECRETS_DIR cannot be read ({error.__cause__ or error}). "
            "Make it a text file that this user may read."
        ) from None


def _secrets_folder(overrides: dict[str, Any]) -> str | None:
    """It holds settings as files, each named for its variable, which outranks it."""
    prefix = overrides.get("_env_prefix", "TASKLOOM_")
    if (folder := os.environ.get(f"{prefix}SECRETS_DIR")) and not Path(folder).is_dir():
        raise ConfigError(f"TASKLOOM_SECRETS_DIR is {folder!r}, which is no folder. Correct it.")
    return folder or None


def misspelt_variables() -> list[str]:
    """A complaint for each `TASKLOOM_*` variable that only resembles a setting."""
    known = [f"TASKLOOM_{name}".upper() for name in Settings.model_fields]
    return [
        f"{name} is no setting. Did you mean {near}?"
        for name in sorted(os.environ.keys() - known)
        for near in get_close_matches(name, known, 1, cutoff=0.9)
    ]


def without_password(url: str) -> str:
    """A URL as it may appear in a message."""
    scheme, _, rest = url.partition("://")
    # An option's value may have an `@` too, and what follows that may be part of a password.
    rest = re.sub(r"[?&](ssl)?password=.*", "", rest)
    return f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}"


def _has_valid_port(url: str) -> bool:
    try:
        return urlsplit(url).port != 0
    except ValueError:
        return False
