"""Taking one claimed batch as far as it can go now: send, look, deliver, clean up."""

import asyncio
from contextlib import suppress
from functools import partial

import structlog

from taskloom_contract.backoff import Backoff
from taskloom_planner.providers.batches.interface import (
    BadLine,
    BatchApi,
    BatchError,
    FullQueue,
    MaybeSent,
    Result,
)
from taskloom_planner.providers.batches.pools import Account, Pool
from taskloom_planner.providers.failures import NO_SUCH_TIER, ErrorBody
from taskloom_service.batches import rows
from taskloom_service.batches.calls import Calls
from taskloom_service.batches.rows import Batch, Member
from taskloom_service.db.crash_points import reach
from taskloom_service.db.database import retry_while_unavailable
from taskloom_service.service import Service

log = structlog.get_logger()

GIVE_UP_AFTER_S = 3 * 86_400
"""Providers end a batch within a day. One that cannot be reached for this long counts as lost."""
MAX_SENDS = 3

_AFTER_FAILURES = Backoff(1, 60)
_FIRST_LOOK_S = 0.5
_FITTING_SHARE = 0.25
"""A batch that seems to need no more of the provider's queue than this is sure to fit in it."""


class Stages:
    def __init__(
        self,
        service: Service,
        batch: Batch,
        members: list[Member],
        pool: Pool,
        account: Account | None,
    ) -> None:
        self._db = service.store.db
        self._crash_hook = service.store.crash_hook
        self._lease_s = service.settings.lease_s
        self._batch = batch
        self._pool = pool
        self._account = account
        self._calls = Calls(service, members, pool, account)

    async def advance(self) -> float | None:
        """Returns the pause before the next look, or `None` if the batch is over."""
        batch, account = self._batch, self._account
        has_its_key = account is not None and account.has_its_key
        if batch.sent_at is None and not has_its_key:
            # Its tasks queue their calls again, each for the address and key that it has now.
            await self._lose("no worker has the address and key that it was queued for")
            return None
        try:
            if account is None:
                raise BatchError(ErrorBody(0, "this worker has no model at that address"))
            if await self._advance(account.batch(), may_send=has_its_key):
                return None
            batch.failures = 0
            # Young batches are looked at more often, so a quick one is not kept waiting.
            return min(batch.poll_s, max(_FIRST_LOOK_S, batch.age_s / 4))
        except BatchError as failed:
            said = account.masked(str(failed)) if account else str(failed)
            is_gone = batch.remote_id is not None and failed.error.status == 404 and has_its_key
            if is_gone or batch.age_s > GIVE_UP_AFTER_S:
                await self._lose(said)
                return None
            log.warning("batch.failed", batch_id=batch.id, model=self._pool.model, error=said[:500])
            batch.failures += 1
            return min(batch.poll_s, _AFTER_FAILURES.pause_s(batch.failures - 1))

    async def _advance(self, api: BatchApi, *, may_send: bool) -> bool:
        """Whether it is over."""
        batch, calls = self._batch, self._calls
        if calls.undelivered:
            if batch.remote_id:
                await api.refresh(batch.remote_id)
            elif await self._find(api):
                pass
            elif not may_send:
                await self._lose("no worker has the key that it was queued for")
            elif not await self._send(api):
                return False
        if batch.remote_id and calls.undelivered:
            if not api.has_ended:
                await self._cancel_if_unwanted(api, batch.remote_id)
                return False
            if api.obstacle and await self._get_around(api, api.obstacle):
                return False
            await calls.deliver(api.results(batch.id))
            await calls.deliver_to_rest(api.missing())
        try:
            await api.clean_up(batch.id, batch.remote_id)
        except BatchError as failed:
            if not failed.is_refusal:
                raise
            log.warning("batch.not_deleted", batch_id=batch.id, status=failed.error.status)
        return True

    async def _send(self, api: BatchApi) -> bool:
        """False if it is to be sent later. Otherwise it has a `remote_id`, or has failed."""
        batch, lines = self._batch, await self._calls.lines()
        if not lines:
            await self._lose("it cannot be read, since TASKLOOM_SECRET_KEY has changed")
            return True
        if not await rows.start_sending(self._db, batch, self._lease_s):
            return False
        try:
            remote_id = await api.send(batch.id, lines)
        except BatchError as failed:
            # Only a batch can be looked for. A background response's error goes to its task.
            if self._pool.is_batch:
                if failed.obstacle and await self._get_around(api, failed.obstacle):
                    return False
                if failed.may_have_arrived and await self._find_patiently(api):
                    return True
                if failed.may_have_arrived and batch.failures + 1 < MAX_SENDS:
                    await rows.start_again(self._db, batch)
                    raise
            await self._calls.deliver_to_rest(_result_of(failed.error))
            return True
        log.info("batch.sent", batch_id=batch.id, remote_id=remote_id, calls=len(lines))
        await self._save(api, remote_id)
        return True

    async def _find(self, api: BatchApi) -> bool:
        """Whether the provider has it although no id was saved. Raises while that is unclear."""
        batch, calls = self._batch, self._calls
        if batch.sent_at is None or not self._pool.is_batch:
            return False
        others = await rows.known_remote_ids(self._db)
        sought = MaybeSent(batch.id, calls.undelivered, len(calls.wanted), batch.sent_at, others)
        if remote_id := await api.find(sought):
            await self._save(api, remote_id)
            await api.refresh(remote_id)
        return remote_id is not None

    async def _find_patiently(self, api: BatchApi) -> bool:
        """The provider gets as long to list it as it would after a crash."""
        if await self._find(api):
            return True
        await asyncio.sleep(self._lease_s)
        return await self._find(api)

    async def _save(self, api: BatchApi, remote_id: str) -> None:
        reach(self._crash_hook, ["send_batch"], "before")
        save = partial(rows.save_remote_id, self._db, self._batch, remote_id)
        if not await retry_while_unavailable(save):
            with suppress(BatchError):
                await api.cancel(remote_id)
            raise BatchError(ErrorBody(0, "another worker has sent it too"))
        self._batch.remote_id = remote_id
        reach(self._crash_hook, ["send_batch"], "after")

    async def _cancel_if_unwanted(self, api: BatchApi, remote_id: str) -> None:
        """No provider cancels one line, so a batch runs on for as long as any task wants it."""
        if not (self._calls.wanted or self._batch.cancelled):
            try:
                await api.cancel(remote_id)
            except BatchError as failed:
                if not failed.is_refusal:  # A batch that is already ending refuses a cancel.
                    raise
            self._batch.cancelled = True

    async def _get_around(self, api: BatchApi, obstacle: FullQueue | BadLine) -> bool:
        """Have it sent again later, whole or in halves. False if that would not help."""
        batch, wanted, tokens = self._batch, self._calls.wanted, self._calls.estimated_tokens
        if isinstance(obstacle, FullQueue):
            halve = len(wanted) > 1 and tokens > obstacle.token_limit * _FITTING_SHARE
            may_pass = halve or tokens <= obstacle.token_limit
        else:
            may_pass = halve = len(wanted) > 1
        if not (wanted and may_pass) or batch.age_s > GIVE_UP_AFTER_S:
            return False
        log.warning("batch.put_off", batch_id=batch.id, cause=repr(obstacle), halved=halve)
        await api.clean_up(batch.id, batch.remote_id)
        await rows.start_again(self._db, batch, wanted[len(wanted) // 2 :] if halve else ())
        return True

    async def _lose(self, why: str) -> None:
        await self._calls.deliver_to_rest(Result.error(500, f"its queued request is lost ({why})"))


def _result_of(error: ErrorBody) -> Result:
    if error.has_no_route:
        return Result.error(404, error.message, NO_SUCH_TIER, error.param)
    return Result.error(error.status or 503, error.message, error.code, error.param)
