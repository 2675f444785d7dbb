"""What a work is given for one run: a system to start, and a way to measure its jobs."""

import resource
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from benchmarks.entrants import TASKLOOM, Entrant
from benchmarks.jobs import Job
from benchmarks.rig import Figures, Rig, Setup
from benchmarks.sizes import Sizes
from tests.harness.postgres import Postgres

_OPEN_FILES = 65_536


@dataclass(frozen=True)
class Bench:
    postgres: Postgres
    sizes: Sizes
    entrant: Entrant = TASKLOOM
    logs: Path | None = None
    """Where the processes' logs are kept, if they are."""
    observe: Callable[[Rig], AbstractContextManager[object]] = nullcontext
    """It is entered around the measured jobs."""

    @contextmanager
    def database(self) -> Iterator[str]:
        url = self.postgres.migrated() if self.entrant == TASKLOOM else self.postgres.create()
        try:
            yield url
        finally:
            self.postgres.drop(url)

    @contextmanager
    def running(self, setup: Setup | None = None, url: str | None = None) -> Iterator[Rig]:
        """New processes, on a new database unless one is given."""
        with ExitStack() as held:
            url = url or held.enter_context(self.database())
            folder = self.logs or held.enter_context(tempfile.TemporaryDirectory(prefix="bench-"))
            rig = Rig(self.entrant, setup or Setup(), self.postgres, url, Path(folder), held)
            rig.start()
            yield rig

    def measure(self, rig: Rig, *batches: Sequence[Job], units: int) -> Figures:
        """Run one batch after another. `cpu_ms` is for one unit, by kind of process."""
        with self.observe(rig):
            before = rig.cpu_seconds()
            each_s = [rig.run(jobs) for jobs in batches]
            after = rig.cpu_seconds()
        return {
            "seconds": sum(each_s),
            **({"each_s": each_s} if len(batches) > 1 else {}),
            "peak_mb": rig.peak_mb,
            "cpu_ms": {role: 1000 * (after[role] - used) / units for role, used in before.items()},
        }


@contextmanager
def durable_postgres() -> Iterator[Postgres]:
    with Postgres(fsync=True) as postgres:
        url = postgres.create()
        for setting in ("fsync", "synchronous_commit", "full_page_writes"):
            if postgres.sql(url, f"SHOW {setting}") != "on":
                sys.exit(f"PostgreSQL runs without {setting}. Turn it on; check PGOPTIONS.")
        # So that no checkpoint falls into one system's turn.
        postgres.sql(url, "ALTER SYSTEM SET max_wal_size = '8GB'")
        postgres.sql(url, "ALTER SYSTEM SET checkpoint_timeout = '1h'")
        postgres.sql(url, "SELECT pg_reload_conf()")
        yield postgres


def prepare_process() -> None:
    """Each job in flight has a socket, and each server is to be stopped however the run ends."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
