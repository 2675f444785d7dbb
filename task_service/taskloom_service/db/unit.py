"""One transaction, shared by the operations of a batch.

It holds the locks of their sessions, so they are plain Python on rows in memory. What they change
is written with one statement per shape, however many operations there are.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.records import Record
from taskloom_service.db.database import Row, Transaction, as_json
from taskloom_service.db.rows import COLD, HOT, ChangeCount, SessionKey, TaskRow

_SELECT = f"SELECT {', '.join(HOT)} FROM tasks"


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
    admit: bool = False
    """A task has become ready, or a slot free."""
    outbox: bool = False
    """A webhook has become due."""
    batches: bool = False
    """A model call is to be sent or cancelled now."""


class Unit:
    def __init__(self, tx: Transaction, now: float, keep_secrets_s: float) -> None:
        self._tx = tx
        self.now = now
        self.keep_secrets_s = keep_secrets_s
        self.effects = Effects()
        self.repeat = False
        """The current operation may already have committed, on a connection that then broke."""
        self._changes = ChangeCount()
        self.memo: dict[object, Any] = {}
        self._tasks: dict[str, TaskRow] = {}
        self._missing: set[str] = set()
        self._sessions: defaultdict[SessionKey, list[TaskRow]] = defaultdict(list)
        self._whole_sessions: set[SessionKey] = set()
        self._stored: dict[str, Row] = {}
        self._cold: dict[str, dict[str, Any]] = {}
        self._cold_changes: defaultdict[str, dict[str, object]] = defaultdict(dict)
        self._inserts: defaultdict[str, list[Sequence[object]]] = defaultdict(list)

    @property
    def dialect(self) -> Literal["postgresql", "sqlite"]:
        return self._tx.dialect

    @property
    def changes(self) -> int:
        """Rises with every write and every assignment to a row."""
        return self._changes.total

    def tick(self) -> float:
        """The time, and later than every earlier tick, so that it also gives an order."""
        self.now += 1e-6
        return self.now

    async def load(self, task_ids: Iterable[str]) -> None:
        if wanted := list(set(task_ids).difference(self._tasks, self._missing)):
            self._adopt(await self._tx.fetch(f"{_SELECT} WHERE id = ANY($1)", wanted))
            self._missing.update(set(wanted).difference(self._tasks))

    async def load_sessions(self, sessions: Collection[SessionKey]) -> None:
        if wanted := set(sessions) - self._whole_sessions:
            ids = [session.session_id for session in wanted]
            rows = await self._tx.fetch(f"{_SELECT} WHERE unsettled AND session_id = ANY($1)", ids)
            self._adopt(row for row in rows if (row["tenant_id"], row["session_id"]) in wanted)
            self._whole_sessions |= wanted

    def assume_new(self, session: SessionKey) -> None:
        """Spare the query for a session whose id has just been made up."""
        self._whole_sessions.add(session)

    async def load_cold(self, task_ids: Iterable[str]) -> None:
        if wanted := list(set(task_ids).difference(self._cold)):
            sql = f"SELECT id, {', '.join(COLD)} FROM tasks WHERE id = ANY($1)"
            for row in await self._tx.fetch(sql, wanted):
                self._cold[row["id"]] = {**row, **self._cold_changes.get(row["id"], {})}

    async def find(self, task_id: str) -> TaskRow | None:
        if task_id not in self._tasks:
            await self.load([task_id])
        return self._tasks.get(task_id)

    async def find_all(self, task_ids: Collection[str]) -> list[TaskRow]:
        await self.load(task_ids)
        return [self._tasks[task_id] for task_id in task_ids if task_id in self._tasks]

    async def where(self, condition: str, *args: object) -> list[TaskRow]:
        rows = await self.fetch(f"{_SELECT} WHERE {condition}", *args)
        self._adopt(rows)
        return [self._tasks[row["id"]] for row in rows]

    async def unsettled(self, session: SessionKey) -> list[TaskRow]:
        await self.load_sessions([session])
        return [task for task in self._sessions[session] if task.unsettled]

    async def cold(self, task: TaskRow) -> Row:
        await self.load_cold([task.id])
        return self._cold[task.id]

    def set(self, task: TaskRow, **columns: object) -> None:
        """Change columns that are not in `TaskRow`."""
        self._changes.total += 1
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
        self._changes.total += 1
        self._inserts[_insert(table, tuple(values), if_new)].append(tuple(values.values()))

    def log(self, task: TaskRow, record: Record, header: Header | None = None) -> int:
        """Append to the task's journal, and return the `seq`. An event has no header."""
        task.last_seq += 1
        key = str(header.key) if header else None
        self.insert(
            "journal",
            task_id=task.id,
            seq=task.last_seq,
            tenant_id=task.tenant_id,
            type=record.type,
            key=key,
            identity=as_json(header.identity if header else ""),
            reads=header.reads if header else 0,
            data=record.to_json(),
            at=self.now,
        )
        self.effects.events.append(Logged(task, task.last_seq, record, key, self.now))
        return task.last_seq

    async def fetch(self, sql: str, *args: object) -> Sequence[Row]:
        await self.flush()
        return await self._tx.fetch(sql, *args)

    async def execute(self, sql: str, *args: object) -> Sequence[Row]:
        self._changes.total += 1
        return await self.fetch(sql, *args)

    async def flush(self) -> None:
        # A turn that ends is written first: the schema lets a session have only one at a time.
        endings: defaultdict[str, list[Sequence[object]]] = defaultdict(list)
        others: defaultdict[str, list[Sequence[object]]] = defaultdict(list)
        for task_id, task in self._tasks.items():
            now, stored = vars(task), self._stored.get(task_id)
            if now == stored and task_id not in self._cold_changes:
                continue
            values = self._cold_changes.pop(task_id, {})
            if stored is None:
                values |= now
                others[_insert("tasks", tuple(values), False)].append(tuple(values.values()))
            else:
                values |= {name: value for name, value in now.items() if value != stored[name]}
                batch = endings if task.ended else others
                batch[_update(tuple(values))].append((task_id, *values.values()))
            self._stored[task_id] = dict(now)
        inserts, self._inserts = self._inserts, defaultdict(list)
        for statements in (endings, others, inserts):
            for sql, rows in statements.items():
                await self._tx.execute_many(sql, rows)

    def _adopt(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if row["id"] not in self._tasks:
                stored = self._stored[row["id"]] = dict(row.items())
                # Matching the keywords of `__init__` would cost more than the query.
                task = self._tasks[row["id"]] = object.__new__(TaskRow)
                object.__setattr__(task, "__dict__", stored.copy())
                object.__setattr__(task, "changes", self._changes)
                self._sessions[task.session].append(task)


@lru_cache(maxsize=256)
def _insert(table: str, columns: tuple[str, ...], if_new: bool) -> str:
    marks = ", ".join(f"${n}" for n in range(1, len(columns) + 1))
    tail = " ON CONFLICT DO NOTHING" if if_new else ""
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks}){tail}"


@lru_cache(maxsize=1024)
def _update(columns: tuple[str, ...]) -> str:
    changes = ", ".join(f"{column} = ${n}" for n, column in enumerate(columns, 2))
    return f"UPDATE tasks SET {changes} WHERE id = $1"
