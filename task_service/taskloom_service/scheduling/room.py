"""The slots that the workers have free, and what the caps leave of them.

They are counted from the rows, so none can leak.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence

from pydantic_core import from_json

from taskloom_planner.catalog import Catalog
from taskloom_service.db.database import Row
from taskloom_service.db.states import in_state
from taskloom_service.scheduling.lanes import Lane

# Tenants are told apart only where that is asked for, as there may be thousands.
LOAD = f"""
    SELECT id AS worker_id, slots AS number, CAST(queues AS text) AS queue,
           NULL AS tenant_id, NULL AS agent, NULL AS tool
    FROM workers WHERE alive_until > now_s()
    UNION ALL
    SELECT worker_id, count(*), queue,
           CASE WHEN tenant_id = ANY(SELECT unnest($1::text[])) THEN tenant_id ELSE '' END,
           agent, coalesce(tool, '')
    FROM tasks WHERE {in_state("admitted", "running")} GROUP BY 1, 3, 4, 5, 6"""


def caps_of(catalog: Catalog, lane: Lane) -> dict[Hashable, int | None]:
    """All that a task of this lane counts against, each with its cap."""
    caps: dict[Hashable, int | None] = {
        lane.tenant_id: catalog.tenant(lane.tenant_id).max_concurrent
    }
    if agent := catalog.agents.get(lane.agent):
        caps["agent", agent.name] = agent.max_concurrent
        if lane.tool and (tool := agent.tool(lane.tool)):
            caps["tool", tool.name] = tool.max_concurrent
    return caps


class Room:
    def __init__(self, catalog: Catalog, load: Sequence[Row]) -> None:
        """`load` has the rows of `LOAD`."""
        self._catalog = catalog
        self._caps: dict[Lane, dict[Hashable, int | None]] = {}
        workers = {row["worker_id"]: row for row in load if row["agent"] is None}
        self._slots: dict[str, int] = {name: row["number"] for name, row in workers.items()}
        queues = {name: from_json(row["queue"]) for name, row in workers.items()}
        # Workers with few queues are filled first, which leaves the others for the rest.
        self._serving: defaultdict[str, list[str]] = defaultdict(list)
        for name in sorted(workers, key=lambda name: len(queues[name])):
            for queue in queues[name]:
                self._serving[queue].append(name)
        self.busy = sum(row["number"] for row in load if row["agent"] is not None)
        self.used: Counter[Hashable] = Counter()
        busy = (row for row in load if row["agent"] is not None)
        for row in sorted(busy, key=lambda row: row["worker_id"] is None):
            lane = Lane(row["queue"], row["tenant_id"], row["agent"], row["tool"])
            self.take(lane, row["number"], row["worker_id"])

    @property
    def queues(self) -> Collection[str]:
        return list(self._serving)

    def slots(self, queue: str) -> int:
        return sum(self._slots[worker_id] for worker_id in self._serving[queue])

    def free(self, lane: Lane) -> int:
        free = self.slots(lane.queue)
        for holder, cap in self._caps_of(lane).items():
            if cap is not None:
                free = min(free, cap - self.used[holder])
        return max(free, 0)

    def take(self, lane: Lane, count: int = 1, worker_id: str | None = None) -> None:
        for holder in self._caps_of(lane):
            self.used[holder] += count
        for each in [worker_id] if worker_id else self._serving[lane.queue]:
            if taken := min(count, self._slots.get(each, 0)):
                self._slots[each] -= taken
                count -= taken

    def _caps_of(self, lane: Lane) -> dict[Hashable, int | None]:
        if lane not in self._caps:
            self._caps[lane] = caps_of(self._catalog, lane)
        return self._caps[lane]
