"""The jobs of a run, drawn from its seed."""

from dataclasses import dataclass

TOOLS = ("lookup", "lookup", "lookup", "upsert", "charge", "charge", "mail")
MAX_DEPTH = 2


@dataclass(frozen=True)
class Move:
    """One model turn: a tool's name, or `spawn`, `wait`, `answer` or `refuse`."""

    action: str
    delay: float
    fail: tuple[int, ...]


@dataclass(frozen=True)
class Job:
    name: str
    moves: tuple[Move, ...]
    children: tuple["Job", ...]
    cancel_after_s: float | None

    def tree(self):
        yield self
        for child in self.children:
            yield from child.tree()


def draw_roots(rng, tasks):
    """Trees of exactly `tasks` jobs in all."""
    roots = []
    while tasks:
        root = _draw(rng, f"job-{len(roots)}", depth=0)
        if (size := len(list(root.tree()))) <= tasks:
            roots.append(root)
            tasks -= size
    return roots


def _draw(rng, name, depth):
    def move(action):
        fail = (rng.choice((0, 429, 500, 503)),) if rng.random() < 0.03 else ()
        return Move(action, rng.uniform(0.05, 0.4), fail)

    branches = depth < MAX_DEPTH and rng.random() < (0.6 if depth == 0 else 0.15)
    width = rng.randint(2, 4) if branches else 0
    children = tuple(_draw(rng, f"{name}.{n}", depth + 1) for n in range(width))
    actions = rng.choices(TOOLS, k=rng.randint(1, 3))
    if children:
        actions.insert(rng.randint(0, len(actions)), "spawn")
        actions.append("wait")
    actions.append("refuse" if rng.random() < 0.03 else "answer")
    cancel_after_s = rng.uniform(0, 2.5) if depth == 0 and rng.random() < 0.1 else None
    return Job(name, tuple(map(move, actions)), children, cancel_after_s)
