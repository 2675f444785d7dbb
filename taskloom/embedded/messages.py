"""What the stack and its children tell each other, through a pair of pipes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

Role: TypeAlias = Literal["api", "worker", "flower", "surveyor"]
"""A surveyor loads the app, reports on it, and ends."""

Stamp: TypeAlias = tuple[int, int, int] | None
"""What changes when a file is saved. It is `None` for a missing file."""


def stamp_of(path: Path) -> Stamp:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size, found.st_ino


@dataclass(frozen=True)
class Launch:
    """The app to run, and how."""

    app: str
    variables: Mapping[str, str] = field(default_factory=dict)
    """They outrank the environment."""
    from_file: Mapping[str, str] = field(default_factory=dict)
    """What `.env` adds to the environment."""
    withheld: Mapping[str, str] = field(default_factory=dict)
    """What `.env` says of a deployment's servers and keys."""


@dataclass(frozen=True)
class Begin:
    launch: Launch
    state: Path
    flower_port: int | None
    reports_files: bool
    has_terminal: bool


@dataclass(frozen=True)
class Accept:
    """A ready API may take connections."""


@dataclass(frozen=True)
class Hold:
    """Start no task while newer code loads, or start them again."""

    is_held: bool


@dataclass(frozen=True)
class Retire:
    """Take no more work, finish what is under way, and end."""


@dataclass(frozen=True)
class Recover:
    """Take up what these ended workers have left, without waiting for their leases."""

    worker_ids: tuple[str, ...]


Order: TypeAlias = Begin | Accept | Hold | Retire | Recover


@dataclass(frozen=True)
class AgentFacts:
    name: str
    tools: frozenset[str]
    model_fault: str | None
    """Why its model cannot be used."""
    has_bare_model: bool
    """Its model is only a name, so `OPENAI_BASE_URL` decides where it is served."""


@dataclass(frozen=True)
class Survey:
    agents: tuple[AgentFacts, ...]
    """Without the workflows."""
    first_job: tuple[str, ...]
    """The arguments of `taskloom run` for the first agent."""
    unused_broker: str | None = None
    """The host of the app's own Celery broker, if no jobs are taken from there."""


@dataclass(frozen=True)
class Ready:
    survey: Survey
    worker_id: str | None = None


@dataclass(frozen=True)
class Failed:
    message: str


@dataclass(frozen=True)
class Retired:
    """No more work is taken."""


@dataclass(frozen=True)
class FileRead:
    path: Path
    stamp: Stamp
    while_loading: bool


@dataclass(frozen=True)
class FileWritten:
    path: Path


@dataclass(frozen=True)
class FolderListed:
    path: Path
    by_import: bool


FileUse: TypeAlias = FileRead | FileWritten | FolderListed
Report: TypeAlias = Ready | Failed | Retired | FileUse
