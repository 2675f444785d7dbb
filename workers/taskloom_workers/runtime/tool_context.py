"""Building a task's `tool_context` on the worker."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, cast

import structlog

from taskloom_contract.errors import ConfigError
from taskloom_contract.values import JsonObject, clean_text, clip
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.threads import USER_ERRORS, in_thread
from taskloom_service.auth.vault import Vault
from taskloom_service.lifecycle.attempts import Claim

log = structlog.get_logger()

_TIMEOUT_S = 60


@dataclass(frozen=True)
class TaskInfo:
    """What `App(tool_context=...)` is told of a task."""

    id: str
    tenant_id: str
    session_id: str
    user_id: str | None
    agent: str
    llm_context: JsonObject
    resources: Any = None
    """What the app's `lifespan` has yielded."""


ToolContextProvider: TypeAlias = Callable[
    [TaskInfo], Mapping[str, object] | Awaitable[Mapping[str, object]]
]


async def build_tool_context(
    claim: Claim, vault: Vault, provider: ToolContextProvider | None, resources: object
) -> Mapping[str, object]:
    """What came with the job, overlaid with what the app provides, which callers cannot forge."""
    sent = vault.unseal(claim.secrets)
    if provider is None:
        return sent
    job = claim.job
    info = TaskInfo(
        job.task_id,
        job.tenant_id,
        job.session_id,
        job.user_id,
        job.agent,
        claim.llm_context,
        resources,
    )
    try:
        async with asyncio.timeout(_TIMEOUT_S) as limit:
            provided = await in_thread(lambda: provider(info), "tool_context", limit)
            return {**sent, **cast(Mapping[str, object], provided)}
    except USER_ERRORS as error:
        redactor = Redactor.of(sent)
        log.error("tool_context.raised", task_id=job.task_id, trace=redactor.traceback(error))
        said = redactor.text(clean_text(f"{type(error).__name__}: {error}"))
        raise ConfigError(
            f"The app's `tool_context` function failed with {clip(said, 500)}. It must return a "
            f"mapping within {_TIMEOUT_S} s. See the log entry `tool_context.raised`, correct the "
            "function, and retry the task.",
            code="tool_context_failed",
        ) from None
