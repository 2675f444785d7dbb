"""The tasks that a group of operations works on, and what it changes.

Operations are plain Python on rows in memory. All that they change is written together.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from operator import ne
from typing import Any, NamedTuple

from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.records import Record
from taskloom_service.db import task_queries
from taskloom_service.db.changes import Assumed, Changes, Insert, Saved
from taskloom_service.db.database import Database, Row, Transaction, as_json
from taskloom_service.db.remembered import KnownRow, Remembered
from taskloom_service.db.rows import COLD, HOT, ChangeCount, SessionKey, TaskRow

_JOURNAL = Insert(
    "journal", ("task_id", "seq", "tenant_id", "type", "key", "identity", "reads", "data", "at")
)


class Logged(NamedTuple):
    task: TaskRow
    seq: int
    record: Record
    key: str | None
    at: float


@dataclass
class Effects:
    """What is to happen once the transaction has committed."""

    events: list[Logged] = field(default_factory=list)
    interrupted: list[tuple[str, int]] = field(default_factory=list)
    admit: set[tuple[str, str]] = field(default_factory=set)
    """The queues and tenants in which a task has become ready, or a slot free."""
    settled: list[tuple[str, str]] = field(default_factory=list)
    """Running tasks, each with a child of theirs that has settled."""
    outbox: bool = False
    """A webhook has become due."""
    batches: bool = False
    """A model call is to be sent or cancelled now."""


class NeedsLock(Exception):
    """An operation that runs with no lock has asked for more than tasks by their ids."""


class Unit:
    """With `tx`, it holds its sessions' locks. Without, it must end in `commit_if_unchanged`."""

    def __init__(
        self, db: Database, tx: Transaction | None, remembered: Remembered, keep_secrets_s: float
    ) -> None:
        self._db = db
        self._tx = tx
        self._remembered = remembered
        self.now = 0.0
        self.keep_secrets_s = keep_secrets_s
        self.effects = Effects()
        self.repeat = False
        """The current operation may already have committed, on a connection that then broke."""
        self._changes = ChangeCount()
        self.memo: dict[object, Any] = {}
        self._tasks: dict[str, TaskRow] = {}
        self._missing: set[str] = set()
        self._sessions: defaultdict[SessionKey, list[TaskRow]] = defaultdict(list)
        self._has_unloaded: dict[SessionKey, bool] = {}
        """The sessions that have been loaded, and whether blocked tasks were left out."""
        self._stored: dict[str, Row] = {}
        self._versions: dict[str, int] = {}
        self._cold: dict[str, dict[str, Any]] = {}
        self._cold_changes: defaultdict[str, dict[str, object]] = defaultdict(dict)
        self._inserts: dict[Insert, list[tuple[object, ...]]] = {}
        self._last_actions: dict[object, Callable[[], Awaitable[None]]] = {}

    @property
    def changes(self) -> int:
        """Rises with every write and every assignment to a row."""
        return self._changes.total

    def tick(self) -> float:
        """The time, and later than every earlier tick, so that it also gives an order."""
        self.now += 1e-6
        return self.now

    async def begin(
        self, task_ids: set[str], cold: set[str], sessions: Collection[SessionKey]
    ) -> None:
        """Learn the time, and load what the operations are known to need."""
        if self._tx is None and (now := self._remembered.now):
            for task_id in task_ids - cold:
                if known := self._remembered.rows.get(task_id):
                    self._take(known.columns, known.version)
            if not (task_ids := task_ids.difference(self._tasks)) and not cold:
                self.now = now
                return
        self.now = await self._load(task_ids | cold, cold, sessions)

    def at_the_end(self, key: object, action: Callable[[], Awaitable[None]]) -> None:
        """Do it after the group's last operation, once however many of them ask for this key."""
        self._last_actions.setdefault(key, action)

    async def end(self) -> None:
        while self._last_actions:
            await self._last_actions.pop(next(iter(self._last_actions)))()

    async def load(self, task_ids: Iterable[str]) -> None:
        if wanted := set(task_ids).difference(self._tasks, self._missing):
            await self._load(wanted)

    def assume_new(self, session: SessionKey) -> None:
        """Spare the query for a session whose id has just been made up."""
        self._has_unloaded.setdefault(session, False)

    async def find(self, task_id: str) -> TaskRow | None:
        if task_id not in self._tasks:
            await self.load([task_id])
        return self._tasks.get(task_id)

    async def find_all(self, task_ids: Collection[str]) -> list[TaskRow]:
        if not task_ids:
            return []
        await self.load(task_ids)
        return [self._tasks[task_id] for task_id in task_ids if task_id in self._tasks]

    async def where(self, condition: str, *args: object) -> list[TaskRow]:
        rows = await self.fetch(f"{task_queries.SELECT} WHERE {condition}", *args)
        self._adopt(rows)
        return [self._tasks[row["id"]] for row in rows]

    async def under_way(self, session: SessionKey) -> list[TaskRow]:
        """The unsettled tasks that are not blocked. Caps keep them few."""
        return [t for t in await self._loaded(session) if t.unsettled and t.state != "blocked"]

    async def unsettled(self, session: SessionKey) -> list[TaskRow]:
        """All of them, which may be thousands."""
        tasks = await self._loaded(session)
        if self._has_unloaded[session]:
            self._adopt(await self._locked.fetch(task_queries.BLOCKED, *reversed(session)))
            self._has_unloaded[session] = False
        return [task for task in tasks if task.unsettled]

    async def count_unsettled(self, session: SessionKey) -> int:
        """Without workflows' children, which have limits of their own."""
        tasks = [task for task in await self._loaded(session) if task.call_key is None]
        if not self._has_unloaded[session]:
            return sum(task.unsettled for task in tasks)
        if (key := ("blocked", session)) not in self.memo:
            [row] = await self.fetch(task_queries.COUNT_BLOCKED, *reversed(session))
            self.memo[key] = row["n"] - sum(task.state == "blocked" for task in tasks)
        return int(self.memo[key] + sum(task.unsettled for task in tasks))

    async def first_blocked(
        self, session: SessionKey, parent_id: str | None, at_most: int
    ) -> list[TaskRow]:
        """Of a parent's children, or else of the session's turns, in their order."""
        tasks = await self._loaded(session)
        if self._has_unloaded[session]:
            self.memo.pop(("blocked", session), None)
            args = (*reversed(session), [task.id for task in tasks], at_most)
            self._adopt(
                await self._locked.fetch(task_queries.FIRST_BLOCKED_CHILDREN, *args, parent_id)
                if parent_id
                else await self._locked.fetch(task_queries.FIRST_BLOCKED_TURNS, *args)
            )
        blocked = [t for t in tasks if t.state == "blocked" and t.parent_id == parent_id]
        blocked.sort(key=lambda task: (task.precedence if parent_id else 0, task.created_at))
        return blocked[:at_most]

    async def cold(self, task: TaskRow) -> Row:
        if task.id not in self._cold:
            await self._load({task.id}, cold={task.id})
        return self._cold[task.id]

    def set(self, task: TaskRow, **columns: object) -> None:
        """Change columns that are not in `TaskRow`."""
        self._changes.total += 1
        self._changes.unsaved[task.id] = None
        self._cold_changes[task.id].update(columns)
        if task.id in self._cold:
            self._cold[task.id].update(columns)

    def add(self, task: TaskRow, **columns: object) -> None:
        object.__setattr__(task, "changes", self._changes)
        self._tasks[task.id] = task
        self._sessions[task.session].append(task)
        self._cold[task.id] = {}
        self.set(task, **columns)

    def insert(self, table: str, *, if_new: bool = False, **values: object) -> None:
        self.insert_row(table, values, if_new=if_new)

    def insert_row(self, table: str, values: Row, *, if_new: bool = False) -> None:
        self._changes.total += 1
        rows = self._inserts.setdefault(Insert(table, tuple(values), if_new), [])
        rows.append(tuple(values.values()))

    def log(self, task: TaskRow, record: Record, header: Header | None = None) -> int:
        """Append to the task's journal, and return the `seq`. An event has no header."""
        task.last_seq += 1
        key = str(header.key) if header else None
        identity, reads = (as_json(header.identity), header.reads) if header else ('""', 0)
        names = task.id, task.last_seq, task.tenant_id, record.type, key, identity, reads
        self._inserts.setdefault(_JOURNAL, []).append((*names, record.to_json(), self.now))
        self.effects.events.append(Logged(task, task.last_seq, record, key, self.now))
        return task.last_seq

    async def fetch(self, sql: str, *args: object) -> Sequence[Row]:
        await self.flush()
        return await self._locked.fetch(sql, *args)

    async def execute(self, sql: str, *args: object) -> Sequence[Row]:
        """For other tables than `tasks`."""
        self._changes.total += 1
        return await self.fetch(sql, *args)

    async def flush(self) -> None:
        tx, changes = self._locked, self._take_changes()
        if endings := self._turns_to_end_first(changes):
            self._saved(endings, await tx.save(endings))
        if changes:
            self._saved(changes, await tx.save(changes))

    async def commit_if_unchanged(self, locks: Collection[int]) -> bool:
        """Commit, if no other process holds these locks or has changed a row that was used."""
        assumed = Assumed(list(locks), dict(self._versions), self.now)
        changes = self._take_changes()
        if saved := await self._db.save_if(assumed, changes):
            self._saved(changes, saved)
        return saved is not None

    def remember(self, task_ids: Iterable[str]) -> None:
        """Call this after the commit."""
        for task_id in task_ids:
            if task_id in self._versions:
                known = KnownRow(self._stored[task_id], self._versions[task_id])
                self._remembered.keep(task_id, known)

    @property
    def _locked(self) -> Transaction:
        if self._tx is None:
            raise NeedsLock
        return self._tx

    async def _loaded(self, session: SessionKey) -> list[TaskRow]:
        """A list that later loads add to."""
        if session not in self._has_unloaded:
            await self._load(sessions=[session])
        return self._sessions[session]

    async def _load(
        self,
        task_ids: Collection[str] = (),
        cold: Collection[str] = (),
        sessions: Collection[SessionKey] = (),
    ) -> float:
        """Returns the database's time."""
        if sessions:
            tenant_ids, session_ids = (list(set(ids)) for ids in zip(*sessions, strict=True))
            args = list(task_ids), list(cold), session_ids, tenant_ids
            rows = await self._locked.fetch(task_queries.BY_ID_AND_SESSION, *args)
            crowded = {(row["tenant_id"], row["session_id"]) for row in rows if row["has_blocked"]}
            self._has_unloaded |= {session: session in crowded for session in sessions}
        else:
            read = self._tx.fetch if self._tx else self._db.statement
            rows = await read(task_queries.BY_ID, list(task_ids), list(cold))
        self._adopt(row for row in rows if row["id"])
        for row in rows if cold else ():
            if row["id"] in cold:
                stored = {name: row[name] for name in COLD}
                self._cold[row["id"]] = stored | self._cold_changes.get(row["id"], {})
        self._missing.update(set(task_ids).difference(self._tasks))
        self._remembered.set_clock(now := rows[0]["now"])
        return float(now)

    def _adopt(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if row["id"] not in self._tasks:
                self._take(dict(zip(HOT, row.values(), strict=False)), row["version"])

    def _take(self, columns: Row, version: int) -> None:
        # Matching the keywords of `__init__` would cost more than the query.
        task = object.__new__(TaskRow)
        object.__setattr__(task, "__dict__", dict(columns))
        object.__setattr__(task, "changes", self._changes)
        self._tasks[task.id] = task
        self._stored[task.id], self._versions[task.id] = columns, version
        self._sessions[task.session].append(task)

    def _take_changes(self) -> Changes:
        changes, self._inserts = Changes(inserts=self._inserts), {}
        unsaved, self._changes.unsaved = self._changes.unsaved, {}
        for task_id in unsaved:
            now, stored = vars(self._tasks[task_id]), self._stored.get(task_id)
            if now == stored and task_id not in self._cold_changes:
                continue
            values = self._cold_changes.pop(task_id, {})
            if stored is None:
                values |= now
                rows = changes.inserts.setdefault(Insert("tasks", tuple(values)), [])
                rows.append(tuple(values.values()))
            else:
                differs = map(ne, now.values(), stored.values())  # One is a copy of the other.
                values.update(compress(now.items(), differs))
                changes.updates[task_id] = values
            self._stored[task_id] = dict(now)
        return changes

    def _turns_to_end_first(self, changes: Changes) -> Changes:
        """Take them out. The schema lets a session have only one turn at a time."""
        endings = Changes()
        for task_id, changed in list(changes.updates.items()):
            task = self._tasks[task_id]
            ends = task.is_turn and changed.get("finish_reason")
            if ends and any(t.is_turn and not t.ended for t in self._sessions[task.session]):
                endings.updates[task_id] = changes.updates.pop(task_id)
        return endings

    def _saved(self, changes: Changes, saved: Saved) -> None:
        self._versions |= dict.fromkeys(changes.updates, saved.version)
        self._remembered.set_clock(max(saved.now, self.now))
