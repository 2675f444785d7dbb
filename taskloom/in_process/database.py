"""Migrated databases for tests and for jobs in one process."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from taskloom_service.db import migrate as migrations
from taskloom_service.settings import Settings, load_settings


def own_settings(database_url: str, **given: Any) -> Settings:
    """Settings that ignore the environment, which may name a developer's real servers."""
    return load_settings(_env_prefix="TASKLOOM_UNREAD_", database_url=database_url, **given)


def migrate(database_url: str) -> None:
    # Use another thread, because an async test's event loop may be running in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, migrations.migrate(own_settings(database_url))).result()


def new_sqlite(folder: Path) -> str:
    """A copy of a template, to save time."""
    file = folder / "taskloom.db"
    file.write_bytes(_template())
    return f"sqlite:///{file}"


@cache
def _template() -> bytes:
    with TemporaryDirectory() as folder:
        file = Path(folder, "template.db")
        migrate(f"sqlite:///{file}")
        with closing(sqlite3.connect(file)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return file.read_bytes()
