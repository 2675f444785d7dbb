"""A PostgreSQL server of our own, which a test may crash."""

import os
import shutil
import subprocess
import tempfile
import uuid
from functools import cached_property
from pathlib import Path

from tests.harness.processes import free_port, require


class Postgres:
    def __init__(self, *, fsync=False):
        self.port = free_port()
        self._programs = Path(require("pg_ctl")).resolve().parent
        self._fsync = "on" if fsync else "off"
        self._folder = Path(tempfile.mkdtemp(prefix="taskloom-pg-"))
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self.run("initdb", "-D", "data", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-sync")
        self.start()

    def run(self, program, *args, **env):
        """Run one of PostgreSQL's programs, such as `psql` or `pg_dump`, and return its output."""
        command = [self._programs / program, *args]
        return subprocess.check_output(
            command, cwd=self._folder, user=self._user, text=True, env=os.environ | env
        )

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={self._fsync} -c max_connections=300"
        self.run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def crash(self):
        self.run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def create(self, template="template1"):
        """The URL of a new, empty database."""
        name = f"db_{uuid.uuid4().hex[:12]}"
        self.sql(self._url("postgres"), f"CREATE DATABASE {name} TEMPLATE {template}")
        return self._url(name)

    def migrated(self):
        """The URL of a new database with Taskloom's tables."""
        return self.create(self._migrated_template)

    @cached_property
    def _migrated_template(self):
        from taskloom.in_process.database import migrate

        url = self.create()
        migrate(url)
        return url.rpartition("/")[2]

    def drop(self, url):
        self.sql(self._url("postgres"), f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def sql(self, url, statement):
        """A bare name is looked for in `public`, and then among Taskloom's tables."""
        arguments = ("-XAt", "-v", "ON_ERROR_STOP=1", "-c", statement, url)
        return self.run("psql", *arguments, PGOPTIONS="-c search_path=public,taskloom").strip()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def _url(self, name):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"
