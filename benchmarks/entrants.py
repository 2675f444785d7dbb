"""Who takes part."""

from dataclasses import dataclass
from typing import Literal

Client = Literal["sdk", "ours"]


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


TASKLOOM = Entrant(System("taskloom", "Taskloom", "taskloom", durable=True, queued=True), "ours")
_ALTERNATIVES = [
    System("bare", "Bare asyncio", "openai", durable=False, queued=False),
    System("celery", "Celery", "celery", durable=False, queued=True),
    System("dbos", "DBOS queue", "dbos", durable=True, queued=True),
    System("dbos_inline", "DBOS in process", "dbos", durable=True, queued=False),
    System("langgraph", "LangGraph", "langgraph", durable=True, queued=False),
    System("temporal", "Temporal", "temporalio", durable=True, queued=True),
]
CLIENTS: tuple[Client, ...] = ("sdk", "ours")
SYSTEMS = [TASKLOOM.system, *_ALTERNATIVES]
ENTRANTS = [TASKLOOM, *(Entrant(system, client) for system in _ALTERNATIVES for client in CLIENTS)]
BY_KEY = {entrant.key: entrant for entrant in ENTRANTS}
