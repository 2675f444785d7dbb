"""Who takes part."""

from dataclasses import dataclass
from typing import Literal

Client = Literal["sdk", "ours"]
CLIENTS: tuple[Client, ...] = ("sdk", "ours")


@dataclass(frozen=True)
class System:
    name: str
    """Also its module in `benchmarks.systems`."""
    title: str
    package: str
    durable: bool
    """Whether a finished step survives the death of the process that ran it."""
    queued: bool
    """Whether jobs go to a worker. Otherwise they run in the caller's process."""
    clients: tuple[Client, ...] = CLIENTS
    """With only one, it stands for both in the verdicts."""


@dataclass(frozen=True)
class Entrant:
    system: System
    client: Client

    @property
    def key(self) -> str:
        return f"{self.system.name}/{self.client}"

    @property
    def title(self) -> str:
        borrows = self.client == "ours" and self.system.name != "taskloom"
        return self.system.title + (", our client" if borrows else "")


TASKLOOM = Entrant(
    System("taskloom", "Taskloom", "taskloom", durable=True, queued=True, clients=("ours",)), "ours"
)
_ALTERNATIVES = [
    System("bare", "Bare asyncio", "openai", durable=False, queued=False),
    System("celery", "Celery", "celery", durable=False, queued=True),
    System("dbos", "DBOS queue", "dbos", durable=True, queued=True),
    System("dbos_inline", "DBOS in process", "dbos", durable=True, queued=False),
    System("langgraph", "LangGraph", "langgraph", durable=True, queued=False),
    # Its runs are the longest, and its server takes most of them, so it has only the faster client.
    System("temporal", "Temporal", "temporalio", durable=True, queued=True, clients=("ours",)),
]
SYSTEMS = [TASKLOOM.system, *_ALTERNATIVES]
ENTRANTS = [Entrant(system, client) for system in SYSTEMS for client in system.clients]
BY_KEY = {entrant.key: entrant for entrant in ENTRANTS}
