"""Which of the user's files a child depends on, as Python's audit events tell it.

Those are the modules that it imports, and the project's files that it reads while the app loads,
such as a prompt. So nothing else in the folder causes a reload, whatever its name.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from taskloom.embedded.messages import FileRead, FileUse, FileWritten, FolderListed, stamp_of

MAX_DATA_FILES = 1000

_EVENTS = frozenset({"open", "os.rename", "os.remove", "os.listdir", "os.scandir"})
_INSTALLED = frozenset({"site-packages", "dist-packages", "node_modules"})


class FileUseReporter:
    def __init__(self, project: Path, state: Path, report: Callable[[FileUse], None]) -> None:
        from taskloom.loading import library_folders

        self.loading = True
        self._project = project
        self._foreign = (*library_folders(), f"{state}{os.sep}")
        self._report = report
        self._written: set[Path] = set()
        self._data_files: set[Path] = set()

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        """For `sys.addaudithook`. An error in here would fail the operation that is audited."""
        if event in _EVENTS:
            with suppress(OSError, TypeError, ValueError):
                caller = sys._getframe(1).f_code.co_filename  # noqa: SLF001
                self._note(event, arguments, caller)

    def _note(self, event: str, arguments: tuple[Any, ...], caller: str) -> None:
        by_import = caller.startswith("<frozen importlib")
        name = os.path.abspath(os.fsdecode(arguments[event == "os.rename"] or "."))  # noqa: PTH100
        if f"{name}{os.sep}".startswith(self._foreign):
            return
        if _INSTALLED.intersection((path := Path(name)).parts):
            return
        if event in ("os.listdir", "os.scandir"):
            if self.loading and self._is_in_project(path):
                # `importlib.metadata` lists all of `sys.path`, whenever a library asks a version.
                self._report(FolderListed(path, by_import="importlib" in caller))
        elif event == "open" and arguments[2] & os.O_ACCMODE == os.O_RDONLY:
            self._note_read(path, by_import=by_import)
        elif not by_import and path not in self._written and self._is_in_project(path.parent):
            self._written.add(path)
            self._report(FileWritten(path))

    def _note_read(self, path: Path, *, by_import: bool) -> None:
        if by_import:
            path = Path(source_from_cache(path)) if path.suffix == ".pyc" else path
        elif self.loading and self._is_in_project(path.parent) and not path.is_dir():
            self._data_files.add(path)
            if len(self._data_files) > MAX_DATA_FILES:
                return
        else:
            return
        self._report(FileRead(path, stamp_of(path), self.loading))

    def _is_in_project(self, folder: Path) -> bool:
        return folder.is_relative_to(self._project) and not any(
            part.startswith(".") for part in folder.relative_to(self._project).parts
        )
