"""The arguments of the `loom` fixture, for type checkers and editors."""

from typing import TYPE_CHECKING, Literal, TypedDict

from taskloom_contract.many import Many

if TYPE_CHECKING:
    from pydantic import SecretStr


class SettingsFields(TypedDict, total=False):
    """Each stands for the `TASKLOOM_*` variable of its name."""

    database_connections: int
    database_prepared_statements: bool | None
    redis_url: str | None
    secret_key: "str | SecretStr | None"
    secondary_secret_key: "str | SecretStr | None"
    lease_s: float
    max_body_bytes: int
    max_artifact_bytes: int
    artifacts_url: str | None
    max_signals: int
    keep_signals_days: float
    max_backlog: int
    requests_per_s: int
    retention_days: float | None
    keep_tool_context_days: float
    webhook_secret: "str | SecretStr | None"
    webhook_origins: Many[str] | str
    cors_origins: Many[str] | str
    flower_url: str | None
    log_level: Literal["debug", "info", "warning", "error"]


class LoomOptions(SettingsFields, total=False):
    database_url: str | None
    """It is migrated and used. By default, a temporary SQLite file."""
    concurrency: int
    """The worker's slots."""
    worker: bool
    """If false, tasks stay pending until `start_worker()`."""
    skip_time: bool
    """If false, sleeps and timeouts take their real time, unless the test calls `skip`."""
