"""The same app, slow to notice silence and mute about trouble, to show that the checker would see.

Every task still ends as it should, only late.
"""

import asyncio

from taskloom_service.db.postgres_pool import Pool
from taskloom_workers.runtime.probes import Probes
from tests.chaos.app import app
from tests.chaos.terms import STALL_S

__all__ = ["app"]

_prompt_watch = Pool.watch


async def _watch(pool, link):
    await asyncio.sleep(STALL_S)
    await _prompt_watch(pool, link)


Pool.watch = _watch
Probes._why_unready = lambda probes: None
