"""The files that the running app was made from, and waiting for one of them to be saved."""

import threading
import time
from collections.abc import Generator
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

import watchfiles

from taskloom.embedded.messages import (
    FileRead,
    FileUse,
    FileWritten,
    FolderListed,
    Stamp,
    stamp_of,
)

_TICK_MS = 100
# An editor's save can be several steps, and "save all" several files.
_QUIET_S = 0.06
_MAX_QUIET_WAITS = 30
# Network drives, some containers' mounts and links to other folders give no events.
_LOOK_ANYWAY_S = 1


class Sources:
    """The system's events say when to look. Only a file's stamp says whether it has changed."""

    def __init__(self, *always: Path) -> None:
        self.broken = False
        """The last load failed, so any new module may be the one that was missing."""
        self._lock = threading.Lock()
        self._files: dict[Path, Stamp] = {path: stamp_of(path) for path in always}
        self._code = set(always)
        """These count even if the app writes to them."""
        self._written: set[Path] = set()
        self._folders: dict[Path, frozenset[Path]] = {}
        self._scanned: set[Path] = set()
        """The folders in which the app's own code has looked, as it might for plugins."""
        self._watched: set[Path] = set()
        self._events: Generator[object, None, None] | None = None
        self._polling: bool | None = None
        self._looked_at = 0.0

    def note(self, use: FileUse) -> None:
        """Called from other threads."""
        with self._lock:
            match use:
                case FileRead(path, stamp, while_loading) if path.suffix == ".py":
                    # The earliest stands, so that a save between two processes' imports counts.
                    self._files.setdefault(path, stamp)
                    self._code.update([path] if while_loading else [])
                case FileRead(path, stamp) if path not in self._code:
                    self._files[path] = stamp  # Each process may make it anew as it loads.
                case FileWritten(path):
                    self._written.add(path)
                case FolderListed(path, by_import):
                    self._folders.setdefault(path, _modules_in(path))
                    self._scanned.update([] if by_import else [path])

    def wait(self) -> bool:
        """Wait for a moment at most, and return whether something was saved."""
        if not self._next_events() and time.monotonic() - self._looked_at < _LOOK_ANYWAY_S:
            return False
        self._looked_at = time.monotonic()
        return bool(self._changes())

    def take_changes(self) -> list[Path]:
        """What was saved, once the saving has stopped. It then no longer counts as changed."""
        changes = self._changes()
        for _ in range(_MAX_QUIET_WAITS):
            time.sleep(_QUIET_S)
            earlier, changes = changes, self._changes()
            if changes == earlier:
                break
        with self._lock:
            self._files |= {path: stamp for path, stamp in changes.items() if path in self._files}
            self._folders = {folder: _modules_in(folder) for folder in self._folders}
        for path in changes:
            # Python would reuse the bytecode after a save of the same length in the same second.
            with suppress(OSError):
                if path.suffix == ".py":
                    Path(cache_from_source(path)).unlink()
        return sorted(changes)

    def close(self) -> None:
        if self._events:
            self._events.close()
            self._events = None

    def _changes(self) -> dict[Path, Stamp]:
        with self._lock:
            changed = {path for path, stamp in self._files.items() if stamp_of(path) != stamp}
            for folder in self._folders if self.broken else self._scanned:
                changed |= _modules_in(folder) - self._folders[folder]
            return {p: stamp_of(p) for p in changed if p in self._code or p not in self._written}

    def _next_events(self) -> object:
        with self._lock:
            folders = {path.parent for path in self._files} | self._folders.keys()
        folders = set(filter(Path.is_dir, folders))
        if self._events is None or folders != self._watched:
            self.close()
            self._watched, self._looked_at = folders, 0
            # Not recursive: a virtualenv alone can use up the system's watches.
            self._events = watchfiles.watch(
                *folders, recursive=False, watch_filter=None, debounce=_TICK_MS, step=20,
                rust_timeout=_TICK_MS, yield_on_timeout=True, force_polling=self._polling,
            )  # fmt: skip
        try:
            return next(self._events)
        except (OSError, RuntimeError) as error:
            # A folder has just gone; or else the system has no watches left.
            self._events = None
            self._polling = self._polling if isinstance(error, FileNotFoundError) else True
            time.sleep(_TICK_MS / 1000)
            return None


def _modules_in(folder: Path) -> frozenset[Path]:
    """Its modules, and those of the packages in it."""
    try:
        found = [*folder.glob("*.py"), *folder.glob("*/*.py")]
    except OSError:
        return frozenset()
    hidden = (".", "#")
    return frozenset(
        path
        for path in found
        if not any(p.startswith(hidden) for p in path.parts[len(folder.parts) :])
    )
