"""Databases and processes. The `loom` fixture comes with the package, from `taskloom.testing`."""

import gc
import signal
from contextlib import ExitStack
from functools import partial

import pytest

from tests.harness.postgres import Postgres
from tests.harness.processes import installed, require


def pytest_configure():
    gc.set_threshold(50_000, 20, 20)  # As the command line does.
    # A shell's background job ignores Ctrl-C, and so would the processes that tests send it to.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def last_of_all():
    """Set up before a test's other fixtures, so what it holds is closed after them."""
    with ExitStack() as held:
        yield held


@pytest.fixture(scope="session")
def postgres():
    """One server for each pytest process, so a test may crash it if it starts it again."""
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    from tests.releases.first_release import FirstRelease

    return FirstRelease(tmp_path_factory.mktemp("first-release"))


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database_url(request, tmp_path, last_of_all):
    """A migrated, empty database. The test runs once on each kind."""
    if request.param == "sqlite":
        return migrated_sqlite(tmp_path)
    postgres = request.getfixturevalue("postgres")
    url = postgres.migrated()
    last_of_all.callback(postgres.drop, url)
    return url


@pytest.fixture
def loom_on_each_database(loom, database_url):
    """Like `loom`, and the test runs once on SQLite and once on PostgreSQL."""
    return partial(loom, database_url=database_url)


@pytest.fixture(scope="session")
def new_stack(request, tmp_path_factory):
    """Makes a `Stack`, on PostgreSQL where it is installed."""

    def new_stack(*args, **options):
        from tests.harness.stack import Stack

        folder = tmp_path_factory.mktemp("stack")
        if installed("pg_ctl"):
            return Stack(folder, request.getfixturevalue("postgres").migrated(), *args, **options)
        return Stack(folder, migrated_sqlite(folder), *args, **options)

    return new_stack


@pytest.fixture
def stack(new_stack):
    """A broker, a database and an API of the test's own. It starts the workers."""
    with new_stack() as running:
        yield running


# Not for the session: Playwright holds this thread's event loop, which async tests need.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    chromium = require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


def migrated_sqlite(folder):
    from taskloom.in_process.database import new_sqlite

    return new_sqlite(folder)
