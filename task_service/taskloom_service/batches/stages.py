"""Taking one claimed batch as far as it can go now: send, look, deliver, clean up."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

import structlog

from taskloom_contract.backoff import Backoff
from taskloom_planner.providers.batches.interface import (
    BatchApi,
    BatchError,
    Line,
    MaybeSent,
    Result,
)
from taskloom_planner.providers.batches.pools import Account, Pool
from taskloom_planner.providers.failures import NO_SUCH_TIER, ErrorBody
from taskloom_planner.providers.llm import Prices
from taskloom_planner.providers.wire import dump
from taskloom_service.batches import rows
from taskloom_service.batches.content import pack, unpack
from taskloom_service.batches.rows import Batch, Member
from taskloom_service.db.crash_points import reach
from taskloom_service.db.database import Row, retry_while_unavailable
from taskloom_service.db.store import Prefetch, Store
from taskloom_service.lifecycle import queued_calls
from taskloom_service.service import Service

log = structlog.get_logger()

GIVE_UP_AFTER_S = 3 * 86_400
"""Providers end a batch within a day. One that cannot be reached for this long counts as lost."""
MAX_SENDS = 3

_AFTER_FAILURES = Backoff(1, 60)
_FIRST_LOOK_S = 0.5
_AT_ONCE = 200


class Stages:
    def __init__(self, service: Service, batch: Batch, pool: Pool, account: Account | None) -> None:
        self._service = service
        self._store: Store = service.store
        self._db = service.store.db
        self._batch = batch
        self._pool = pool
        self._account = account
        self._members: dict[str, Member] = {}

    async def advance(self) -> float | None:
        """Returns the pause before the next look, or `None` if the batch is over."""
        batch, account = self._batch, self._account
        self._members = {each.id: each for each in await rows.members(self._db, batch)}
        try:
            if account is None:
                raise BatchError(ErrorBody(0, "this worker has no model at that address"))
            if await self._advance(account):
                return None
            batch.failures = 0
            # Young batches are looked at more often, so a quick one is not kept waiting.
            return min(batch.poll_s, max(_FIRST_LOOK_S, batch.age_s / 4))
        except BatchError as failed:
            said = account.masked(str(failed)) if account else str(failed)
            is_gone = batch.remote_id is not None and failed.error.status == 404
            is_gone = is_gone and account is not None and account.has_its_key
            if is_gone or batch.age_s > GIVE_UP_AFTER_S:
                await self._deliver_to_all(
                    Result.error(500, f"its queued request is lost ({said})")
                )
                return None
            log.warning("batch.failed", batch_id=batch.id, model=self._pool.model, error=said[:500])
            batch.failures += 1
            return min(batch.poll_s, _AFTER_FAILURES.pause_s(batch.failures - 1))

    async def _advance(self, account: Account) -> bool:
        """Whether it is over."""
        batch, api = self._batch, account.batch()
        if batch.remote_id is None and batch.tries > 1 and self._members:
            await self._save(api, await api.find(await self._as_maybe_sent()))
        if batch.remote_id is None:
            await self._send(api)
        elif self._members:
            await api.refresh(batch.remote_id)
        if batch.remote_id and self._members:
            if not api.has_ended:
                await self._cancel_if_unwanted(api, batch.remote_id)
                return False
            if api.is_over_quota and await self._try_later(api):
                return False
            await self._deliver_results(api)
        try:
            await api.clean_up(batch.id, batch.remote_id)
        except BatchError as failed:
            if not failed.is_refusal:
                raise
            log.warning("batch.not_deleted", batch_id=batch.id, status=failed.error.status)
        return True

    async def _as_maybe_sent(self) -> MaybeSent:
        batch, others = self._batch, await rows.sent_in_pool(self._db, self._batch)
        return MaybeSent(batch.id, self._members, len(self._wanted), batch.created_at, others)

    @property
    def _wanted(self) -> list[str]:
        return [each.id for each in self._members.values() if each.is_wanted]

    async def _send(self, api: BatchApi) -> None:
        batch, lines = self._batch, await self._lines()
        if not lines:
            lost = "its queued request cannot be read, since TASKLOOM_SECRET_KEY has changed"
            return await self._deliver_to_all(Result.error(500, lost))
        try:
            remote_id = await api.send(batch.id, lines)
        except BatchError as failed:
            error = failed.error
            if not failed.is_refusal and batch.failures + 1 < MAX_SENDS:
                raise
            if not (failed.is_refusal or error.status == 429):
                # The provider may have it even so. If that is unclear, this raises.
                await self._save(api, await api.find(await self._as_maybe_sent()))
                if batch.remote_id:
                    return await api.refresh(batch.remote_id)
            has_no_route = error.status in (404, 405, 501) and "model" not in error.message.lower()
            status, code = (404, NO_SUCH_TIER) if has_no_route else (error.status, error.code)
            result = Result.error(status or 503, error.message, code, error.param)
            return await self._deliver_to_all(result)
        log.info("batch.sent", batch_id=batch.id, remote_id=remote_id, calls=len(lines))
        return await self._save(api, remote_id)

    async def _lines(self) -> list[Line]:
        def unpacked(found: Sequence[Row]) -> list[Line]:
            bodies = ((row["id"], unpack(self._service.vault, row["content"])) for row in found)
            return [Line(call_id, body) for call_id, body in bodies if body]

        lines, wanted = [], self._wanted
        for start in range(0, len(wanted), _AT_ONCE):
            lines += unpacked(await rows.contents(self._db, wanted[start : start + _AT_ONCE]))
        return lines

    async def _save(self, api: BatchApi, remote_id: str | None) -> None:
        if remote_id is None:
            return
        reach(self._store.crash_hook, ["send_batch"], "before")
        save = partial(rows.save_remote_id, self._db, self._batch, remote_id)
        if not await retry_while_unavailable(save):
            with suppress(BatchError):
                await api.cancel(remote_id)
            raise BatchError(ErrorBody(0, "another worker has sent it too"))
        self._batch.remote_id = remote_id
        reach(self._store.crash_hook, ["send_batch"], "after")

    async def _cancel_if_unwanted(self, api: BatchApi, remote_id: str) -> None:
        """No provider cancels one line, so a batch runs on for as long as any task wants it."""
        if not (self._wanted or self._batch.cancelled):
            try:
                await api.cancel(remote_id)
            except BatchError as failed:
                if not failed.is_refusal:  # As it is once the batch is ending by itself.
                    raise
            self._batch.cancelled = True

    async def _try_later(self, api: BatchApi) -> bool:
        """Wait for the pool's other batches to make room. If there are none, halve this one."""
        batch, wanted = self._batch, self._wanted
        is_alone = not await rows.sent_in_pool(self._db, batch)
        if not wanted or (is_alone and len(wanted) == 1) or batch.age_s > GIVE_UP_AFTER_S:
            return False
        await api.clean_up(batch.id, batch.remote_id)
        await rows.start_again(self._db, batch, wanted[len(wanted) // 2 :] if is_alone else ())
        return True

    async def _deliver_results(self, api: BatchApi) -> None:
        some: list[tuple[str, Result]] = []
        async for found in api.results(self._batch.id):
            some.append(found)
            if len(some) == _AT_ONCE:
                await self._deliver(some)
                some = []
        await self._deliver(some)
        await self._deliver_to_all(api.missing())

    async def _deliver_to_all(self, result: Result) -> None:
        while self._members:
            await self._deliver([(call_id, result) for call_id in islice(self._members, _AT_ONCE)])

    async def _deliver(self, results: Sequence[tuple[str, Result]]) -> None:
        account, pool, writes = self._account, self._pool, []
        for call_id, result in results:
            if (call := self._members.pop(call_id, None)) is None:
                continue
            prices = Prices.model_validate_json(call.prices) if call.prices else None
            deliver = partial(
                queued_calls.deliver,
                call_id=call_id,
                model=pool.given_name,
                tier="batch" if pool.queued_as == "batch" else "background",
                content=pack(self._service.vault, dump(result)),
                usage=account.usage(result, prices, call.size) if account else None,
            )
            prefetch = Prefetch([call.task_id])
            writes.append(self._store.write(call.session, deliver, prefetch, insist=True))
        await asyncio.gather(*writes)
