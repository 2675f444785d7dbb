"""The calls of one claimed batch: reading their requests, and delivering their results."""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from functools import partial
from itertools import islice

from taskloom_planner.providers.batches.interface import Line, Result
from taskloom_planner.providers.batches.pools import Account, Pool
from taskloom_planner.providers.llm import Prices
from taskloom_planner.providers.reading import BYTES_PER_TOKEN
from taskloom_planner.providers.wire import dump
from taskloom_service.batches import rows
from taskloom_service.batches.content import pack, unpack
from taskloom_service.batches.rows import Member
from taskloom_service.db.store import Prefetch
from taskloom_service.lifecycle import queued_calls
from taskloom_service.service import Service

_AT_ONCE = 200


class Calls:
    def __init__(
        self, service: Service, members: Sequence[Member], pool: Pool, account: Account | None
    ) -> None:
        self._store = service.store
        self._vault = service.vault
        self._members = {each.id: each for each in members}
        self._pool = pool
        self._account = account

    @property
    def undelivered(self) -> Collection[str]:
        return self._members

    @property
    def wanted(self) -> list[str]:
        """Those that a task still waits for."""
        return [each.id for each in self._members.values() if each.is_wanted]

    @property
    def estimated_tokens(self) -> int:
        return sum(self._members[call_id].size for call_id in self.wanted) // BYTES_PER_TOKEN

    async def lines(self) -> list[Line]:
        lines, wanted = [], self.wanted
        for start in range(0, len(wanted), _AT_ONCE):
            for row in await rows.contents(self._store.db, wanted[start : start + _AT_ONCE]):
                if body := unpack(self._vault, row["content"]):
                    lines.append(Line(row["id"], body))
        return lines

    async def deliver(self, results: AsyncIterator[tuple[str, Result]]) -> None:
        some: list[tuple[str, Result]] = []
        async for found in results:
            some.append(found)
            if len(some) == _AT_ONCE:
                await self._write(some)
                some = []
        await self._write(some)

    async def deliver_to_rest(self, result: Result) -> None:
        while self._members:
            await self._write([(call_id, result) for call_id in islice(self._members, _AT_ONCE)])

    async def _write(self, results: Sequence[tuple[str, Result]]) -> None:
        account, pool, writes = self._account, self._pool, []
        for call_id, result in results:
            if (call := self._members.pop(call_id, None)) is None:
                continue
            prices = Prices.model_validate_json(call.prices) if call.prices else None
            deliver = partial(
                queued_calls.deliver,
                call_id=call_id,
                model=pool.given_name,
                tier="batch" if pool.is_batch else "background",
                content=pack(self._vault, dump(result)),
                usage=account.usage(result, prices, call.size) if account else None,
            )
            prefetch = Prefetch([call.task_id])
            writes.append(self._store.write(call.session, deliver, prefetch, insist=True))
        await asyncio.gather(*writes)
