"""The jobs of a run, drawn from its seed."""

import itertools
from dataclasses import dataclass

from tests.chaos.terms import TENANTS

# Weights. The capped tool gets few enough calls that its queue also runs empty.
TOOLS = {"lookup": 30, "fetch": 15, "reserve": 5, "upsert": 15, "charge": 25, "mail": 10}
MAX_DEPTH = 2


@dataclass(frozen=True)
class Move:
    """One model turn: a tool's name, or `spawn`, `wait`, `answer` or `refuse`."""

    action: str
    delay: float
    fail: tuple[int, ...]
    children: tuple["Job", ...] = ()


@dataclass(frozen=True)
class Job:
    name: str
    tenant: str
    moves: tuple[Move, ...]
    session: str | None = None
    cancel_after_s: float | None = None

    @property
    def children(self):
        return [child for move in self.moves for child in move.children]

    def tree(self):
        yield self
        for child in self.children:
            yield from child.tree()


class Workload:
    """Each method gives root jobs, in the order in which they are to be submitted."""

    def __init__(self, rng):
        self._rng = rng
        self._names = (f"job-{n}" for n in itertools.count())

    def mixed(self, tasks):
        """At least this many tasks. The children of a root that is cancelled do not count."""
        roots = []
        while sure_tasks(roots) < tasks:
            [kind] = self._rng.choices(
                (self.tree, self.loop, self.conversation, self.crash), (88, 3, 6, 3)
            )
            roots += kind()
        return roots

    def tree(self):
        name, tenant = self._root()
        cancel_after_s = self._rng.uniform(0, 2.5) if self._rng.random() < 0.1 else None
        return [Job(name, tenant, self._moves(name, tenant, 0), cancel_after_s=cancel_after_s)]

    def loop(self):
        """A parent that spawns and waits again and again."""
        name, tenant = self._root()
        names, moves = (f"{name}.{n}" for n in itertools.count()), []
        for _ in range(self._rng.randint(6, 14)):
            own = itertools.islice(names, self._rng.randint(1, 2))
            children = (Job(each, tenant, (self._move("answer"),)) for each in own)
            moves += self._move("spawn", *children), self._move("wait")
        return [Job(name, tenant, (*moves, self._move("answer")))]

    def conversation(self):
        """Turns of one session, which are all submitted at once."""
        tenant = self._rng.choice(TENANTS)
        names = list(itertools.islice(self._names, self._rng.randint(3, 6)))
        return [Job(name, tenant, self._moves(name, tenant, 1), names[0]) for name in names]

    def crash(self):
        return self._calling("crash", "lookup")

    def canary(self):
        """Calls the tools that a fault can make hang, so that each fault has something to hit."""
        return self._calling("lookup", "fetch")

    def rush(self):
        """More calls of the capped tool at once than its cap lets run."""
        return [root for _ in range(5) for root in self._calling("reserve")]

    def _calling(self, *tools):
        return [Job(*self._root(), tuple(map(self._move, (*tools, "answer"))))]

    def _root(self):
        return next(self._names), self._rng.choice(TENANTS)

    def _moves(self, name, tenant, depth):
        rng = self._rng
        tools = rng.choices(list(TOOLS), list(TOOLS.values()), k=rng.randint(1, 3))
        moves = [self._move(tool) for tool in tools]
        if depth < MAX_DEPTH and rng.random() < (0.6 if depth == 0 else 0.15):
            names = [f"{name}.{n}" for n in range(rng.randint(2, 4))]
            children = [Job(each, tenant, self._moves(each, tenant, depth + 1)) for each in names]
            moves.insert(rng.randint(0, len(moves)), self._move("spawn", *children))
            moves.append(self._move("wait"))
        return (*moves, self._move("refuse" if rng.random() < 0.03 else "answer"))

    def _move(self, action, *children):
        rng = self._rng
        fail = (rng.choice((0, 429, 500, 503)),) if rng.random() < 0.03 else ()
        return Move(action, rng.uniform(0.05, 0.4), fail, children)


def sure_tasks(roots):
    """How many tasks these jobs become, however early the cancels come."""
    return sum(len(list(root.tree())) if root.cancel_after_s is None else 1 for root in roots)


def root_of(name):
    return name.partition(".")[0]
