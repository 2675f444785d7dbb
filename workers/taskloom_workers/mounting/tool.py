"""One of the user's Celery tasks as an agent's tool. The user's own workers run it."""

import asyncio
import inspect
from collections.abc import Callable, Mapping
from datetime import date, time
from decimal import Decimal
from functools import partial
from typing import Any, Unpack
from uuid import UUID

import structlog
from celery import Task, states
from celery.backends.rpc import RPCBackend

from taskloom_contract.backoff import Backoff
from taskloom_contract.errors import ConfigError
from taskloom_contract.restrictions import SideEffects
from taskloom_contract.values import plain
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.definition import Tool, ToolOptions
from taskloom_planner.tools.hints import Names
from taskloom_planner.tools.result import CallFailed
from taskloom_service.ids import derived_id
from taskloom_workers.mounting.calls import MountedCalls
from taskloom_workers.mounting.replies import has_backend

log = structlog.get_logger()

DEFAULT_TIMEOUT_S = 600

_POLLING = Backoff(first_s=0.02, longest_s=1)


def celery_tool(
    task: "Task | Callable[..., object]",
    *,
    side_effects: SideEffects,
    **options: Unpack[ToolOptions],
) -> Tool:
    """Make a Celery task a tool. The options are those of `@tool`.

    The model sees the task's named parameters and its docstring. `timeout_s` is 600 by default.
    """
    if not isinstance(task, Task):
        raise ConfigError(f"{task!r:.80} is no Celery task. Pass one, or use `@tool`.")
    # A `shared_task` is a proxy, which would find another app in each thread.
    remote = _Remote(task.app.tasks[task.name])

    async def call(ctx: ToolContext, **arguments: object) -> object:
        return await remote.call(ctx.idempotency_key, arguments)

    _copy_parameters(task, call)
    defaults: ToolOptions = {
        "name": task.name.rpartition(".")[2],
        "desc": inspect.getdoc(task.run) or "",
        "timeout_s": DEFAULT_TIMEOUT_S,
    }
    return Tool(call, side_effects=side_effects, **defaults | options)


class _Remote:
    """`task.backend` is another object in each thread, so it is looked up inside each call."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._calls = MountedCalls(task.app, "celery_tool")

    async def call(self, celery_id: str, arguments: Mapping[str, object]) -> object:
        send = partial(self._task.apply_async, kwargs=_sendable(arguments), task_id=celery_id)
        if not await self._calls.once(self._has_result):
            await self._calls.once(send)
            return {"sent": celery_id}
        if await self._calls.until_answered(partial(self._clear_for_sending, celery_id)):
            await self._calls.once(send)
            await self._calls.until_answered(partial(self._store_receipt, celery_id))
        pauses = iter(_POLLING)
        while (meta := await self._outcome(celery_id)) is None:
            await asyncio.sleep(next(pauses))
        if meta["status"] == states.SUCCESS:
            return meta["result"]
        # A retry is to send it again.
        await self._calls.until_answered(partial(self._forget, _receipt(celery_id)))
        if isinstance(error := meta["result"], Exception):
            raise error
        raise CallFailed("tool_error", f"The Celery task has ended as {meta['status']}.")

    def _has_result(self) -> bool:
        task = self._task
        is_kept = has_backend(task.app) and not isinstance(task.backend, RPCBackend)
        return is_kept and not task.ignore_result

    def _clear_for_sending(self, celery_id: str) -> bool:
        """Forget an earlier failure. Returns false if a run that was cut off has sent the task."""
        backend = self._task.backend
        # To a backend, a queued task looks like one that was never sent. A receipt tells which.
        state = backend.get_state(celery_id)
        if states.SUCCESS in (state, backend.get_state(_receipt(celery_id))):
            return False
        if state in states.READY_STATES:
            self._forget(celery_id)
        return True

    def _store_receipt(self, celery_id: str) -> None:
        self._task.backend.store_result(_receipt(celery_id), celery_id, states.SUCCESS)

    async def _outcome(self, celery_id: str) -> Mapping[str, Any] | None:
        try:
            meta: Mapping[str, Any] = await self._calls.until_answered(
                lambda: self._task.backend.get_task_meta(celery_id, cache=False)
            )
        except Exception as error:
            # The task goes on meanwhile, so the model must not be told that it has failed.
            log.warning("celery_tool.unreadable", task=self._task.name, error=type(error).__name__)
            return None
        return meta if meta["status"] in states.READY_STATES else None

    def _forget(self, celery_id: str) -> None:
        self._task.backend.forget(celery_id)


def _receipt(celery_id: str) -> str:
    return derived_id("receipt", celery_id)


def _copy_parameters(task: Task, function: Callable[..., object]) -> None:
    named = {
        name: parameter.replace(kind=parameter.KEYWORD_ONLY)
        for name, parameter in inspect.signature(task.run).parameters.items()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }
    if "ctx" in named:
        raise ConfigError(
            f"The Celery task {task.name!r} has a parameter `ctx`, which in a tool is the "
            "`ToolContext`. Give the agent a task that names it otherwise."
        )
    names = Names(inspect.unwrap(task.run))
    try:
        hints = {name: names.hint(parameter.annotation) for name, parameter in named.items()}
    except NameError as error:
        raise ConfigError(
            f"Cannot read the types of the Celery task {task.name!r}: {error}. Import them at the "
            "top level of its module."
        ) from None
    context = inspect.Parameter("ctx", inspect.Parameter.KEYWORD_ONLY)
    function.__signature__ = inspect.Signature([context, *named.values()])  # type: ignore[attr-defined]
    function.__annotations__ = hints
    function.__doc__ = task.run.__doc__


def _sendable(value: object) -> object:
    """JSON, and the types that Celery's serializer brings back as they were."""
    match value:
        case date() | time() | Decimal() | UUID():
            return value
        case dict():
            return {name: _sendable(item) for name, item in value.items()}
        case list() | tuple() | set():
            return [_sendable(item) for item in value]
        case _:
            return plain(value)
