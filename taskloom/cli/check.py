"""`taskloom check`. It continues after a failure, so that one run shows all that is wrong."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import redirect_stdout
from typing import Literal

import structlog
from redis import OutOfMemoryError, ReadOnlyError, RedisError
from rich.text import Text

from taskloom.app import App
from taskloom.cli.development import OFFLINE, adopt_local_stack, local_app
from taskloom.cli.terminal import console, counted, emit_json, escape_controls
from taskloom.loading import load_app
from taskloom_contract.errors import TaskloomError
from taskloom_contract.values import Frozen
from taskloom_planner.model_checks import check_models
from taskloom_service.bucket_address import parse_bucket_url
from taskloom_service.db.database import check_writable as check_writable_database
from taskloom_service.db.store import open_store
from taskloom_service.files.bucket import Bucket
from taskloom_service.files.store import as_chunks
from taskloom_service.ids import new_id
from taskloom_service.pubsub.redis_checks import check_writable, refuse_cluster
from taskloom_service.pubsub.redis_client import redis_client
from taskloom_service.reads.workers import Worker, live_workers
from taskloom_service.settings import Settings, load_settings, misspelt_variables, without_password
from taskloom_workers.celery.sharing import with_broker_of

_PATIENCE_S = 5
_MARKS = {
    "warning": ("warn", "yellow"),
    "ok": ("ok  ", "green"),
    "failed": ("FAIL", "bold red"),
    "skipped": ("skip", "yellow"),
}


class CheckResult(Frozen):
    part: str
    status: Literal["ok", "warning", "failed", "skipped"]
    code: str | None = None
    message: str


def run_checks(target: str | None, *, models: bool, as_json: bool) -> bool:
    """Run every check, print the results, and return whether none failed."""
    # Silence the logs: the results say the same, and standard output may have to be JSON.
    structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    adopt_local_stack()
    app = None
    try:
        with redirect_stdout(sys.stderr):
            app = load_app(target or os.environ.get("TASKLOOM_APP") or local_app())
        results = [_ok("app", f"Agents: {', '.join(app.catalog.agents)}.")]
        doubts = (*app.catalog.doubts, *misspelt_variables())
        results += [CheckResult(part="app", status="warning", message=doubt) for doubt in doubts]
    except TaskloomError as error:
        results = [_failed("app", error.code, error.message)]

    async def examine() -> None:
        results.extend([result async for result in _services(app)])
        results.extend(await _models(app) if app and models else ())

    asyncio.run(examine())
    if as_json:
        emit_json(results)
    else:
        width = max(len(result.part) for result in results)
        for result in results:
            line = escape_controls(f"  {result.part:<{width}}  {result.message}")
            console().print(Text.assemble(_MARKS[result.status], line), soft_wrap=True)
    return all(result.status != "failed" for result in results)


async def _services(app: App | None) -> AsyncIterator[CheckResult]:
    try:
        settings = with_broker_of(app.mounted_on if app else None, load_settings())
    except TaskloomError as error:
        yield _failed("settings", "missing_configuration", error.message)
        return
    database = without_password(settings.database_url)
    workers = None
    try:
        async with open_store(settings) as store:
            await check_writable_database(store.db)
            workers = await live_workers(store.db)
        yield _ok("database", database)
        yield _ok("schema", "It is up to date.")
    except TaskloomError as error:
        if error.code == "unmigrated":
            yield _ok("database", database)
        part = "schema" if error.code == "unmigrated" else "database"
        yield _failed(part, error.code, error.message)
    yield await _broker(settings)
    if settings.artifacts_url:
        yield await _bucket(settings.artifacts_url)
    if app and workers is not None:
        for queue in app.catalog.queues:
            yield _queue(queue, workers)
    else:
        lacking = "the database" if app else "the app"
        yield CheckResult(part="workers", status="skipped", message=f"This needs {lacking}.")


async def _broker(settings: Settings) -> CheckResult:
    if settings.redis_url is None:
        remedy = "Set it to a redis:// URL, or start `taskloom dev`."
        return _failed(
            "broker", "missing_configuration", f"TASKLOOM_REDIS_URL is not set. {remedy}"
        )
    address = without_password(settings.redis_url)
    try:
        async with asyncio.timeout(_PATIENCE_S), redis_client(settings) as redis:
            await refuse_cluster(redis, settings)
            await check_writable(redis)
    except TaskloomError as error:
        return _failed("broker", error.code, error.message)
    except ReadOnlyError:
        remedy = "Set TASKLOOM_REDIS_URL to its master, or to the sentinels."
        return _failed("broker", "unavailable", f"{address} is a read-only replica. {remedy}")
    except OutOfMemoryError:
        remedy = "Raise its `maxmemory`, or delete keys."
        return _failed("broker", "unavailable", f"{address} is out of memory. {remedy}")
    except (RedisError, OSError, ValueError) as error:
        cause = str(error).rstrip(".") or f"no reply within {_PATIENCE_S} s"
        remedy = "Start Redis, or correct TASKLOOM_REDIS_URL and its password."
        return _failed("broker", "unavailable", f"Cannot use {address}: {cause}. {remedy}")
    return _ok("broker", address)


async def _bucket(url: str) -> CheckResult:
    try:
        bucket = Bucket(parse_bucket_url(url), _PATIENCE_S)
        probe = f"{bucket.folder}/check-{new_id()}"
        await bucket.put(probe, as_chunks(b"check"))
        _ = [chunk async for chunk in bucket.get(probe)]
        await bucket.delete(probe)
    except TaskloomError as error:
        return _failed("artifacts", error.code, error.message)
    return _ok("artifacts", bucket.folder)


def _queue(queue: str, workers: Sequence[Worker]) -> CheckResult:
    part = f"queue {queue}"
    if slots := [worker.slots for worker in workers if queue in worker.queues and worker.slots]:
        return _ok(part, f"{counted(len(slots), 'worker')} with {counted(sum(slots), 'slot')}.")
    remedy = f"Start one with `taskloom worker --queues {queue}`."
    return _failed(part, "no_worker", f"No worker serves it, so its tasks wait. {remedy}")


async def _models(app: App) -> list[CheckResult]:
    if os.environ.get(OFFLINE):
        note = "The offline model stands in. Set OPENAI_API_KEY in .env for a real one."
        return [CheckResult(part="models", status="skipped", message=note)]
    results = []
    for check in await check_models(app.catalog):
        part, used = f"model {check.llm.model}", f"Used by: {', '.join(check.agents)}."
        fault = check.diagnosis.fault
        results.append(
            _failed(part, fault.code, f"{fault.message} {used}")
            if fault
            else _ok(part, f"{check.diagnosis.success}. {used}")
        )
        warnings = [CheckResult(part=part, status="warning", message=w) for w in check.warnings]
        results += [warning for warning in warnings if warning not in results]
    return results


def _ok(part: str, message: str) -> CheckResult:
    return CheckResult(part=part, status="ok", message=message)


def _failed(part: str, code: str, message: str) -> CheckResult:
    return CheckResult(part=part, status="failed", code=code, message=message)
