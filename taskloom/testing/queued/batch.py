"""The calls of one batch, with either provider."""

import asyncio
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Literal

from taskloom.testing.api import Answer, Api, Json, require
from taskloom.testing.provider import Provider

Ending = Literal["completed", "cancelled", "expired"]


class Batch:
    """Runs every line at once, and calls `on_end` when none is held any more."""

    def __init__(
        self,
        provider: Provider,
        api: Api,
        lines: Mapping[str, Json],
        on_end: Callable[["Batch"], None],
    ) -> None:
        self.ending: Ending | None = None
        self.answers: dict[str, Answer | None] = dict.fromkeys(reversed(list(lines)))
        """By custom id, and not in the order of the lines. None if a line has not finished."""
        self._provider = provider
        self._on_end = on_end
        self._running = {
            key: asyncio.create_task(self._run(api, key, native)) for key, native in lines.items()
        }

    def end(self, ending: Ending) -> None:
        if self.ending is None:
            self.ending = ending
            while self._running:
                self._running.popitem()[1].cancel()
            self._on_end(self)

    async def _run(self, api: Api, key: str, native: Json) -> None:
        try:
            for option in ("stream", "background"):
                require(not native.get(option), f"`{option}` is not supported in a batch.")
            turn = self._provider.accept(api, native, len(json.dumps(native)), "batch")
            self.answers[key] = await self._provider.answer_queued(api, turn)
        except Exception as error:
            self.answers[key] = self._provider.refuse(api, error)
        del self._running[key]
        if not self._running:
            self.end("completed")


def json_lines(rows: Iterable[Json]) -> str:
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def page(newest_first: Iterable[Json], limit: int, after: str | None) -> Answer:
    rows = list(newest_first)
    ids = [row["id"] for row in rows]
    require(not after or after in ids, f"There is no {after} to list after.")
    start = ids.index(after) + 1 if after else 0
    data = rows[start : start + limit]
    first, last = (data[0]["id"], data[-1]["id"]) if data else (None, None)
    more = start + limit < len(rows)
    return Answer.of(
        {"object": "list", "data": data, "first_id": first, "last_id": last, "has_more": more}
    )
