"""A PostgreSQL server of our own, which a test may crash."""

import os
import shutil
import subprocess
import tempfile
import uuid
from functools import cached_property
from pathlib import Path

from taskloom.testing import until
from tests.harness.processes import free_port, require


class Postgres:
    def __init__(self, *, fsync=False, standby_of=None):
        self.port = free_port()
        self._programs = Path(require("pg_ctl")).resolve().parent
        self._fsync = "on" if fsync else "off"
        self._folder = Path(tempfile.mkdtemp(prefix="taskloom-pg-"))
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        data = ("-D", "data", "--no-sync")
        if standby_of:
            source = ("-d", standby_of._url("postgres"), "--checkpoint=fast", "--no-manifest")
            self.run("pg_basebackup", *data, *source, "--write-recovery-conf")
        else:
            self.run("initdb", *data, "-A", "trust", "-U", "postgres", "-E", "UTF8")
        self.start()

    def run(self, program, *args, **env):
        """Run one of PostgreSQL's programs, such as `psql` or `pg_dump`, and return its output."""
        command = [self._programs / program, *args]
        return subprocess.check_output(
            command, cwd=self._folder, user=self._user, text=True, env=os.environ | env
        )

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={self._fsync} -c max_connections=300"
        # A standby finds its primary again at once, and the log that it has missed is still there.
        options += " -c wal_retrieve_retry_interval=100ms -c wal_keep_size=128MB"
        self.run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def crash(self):
        self.run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def standby(self):
        """A new server that streams from this one. From now on, each commit here waits for it."""
        standby = Postgres(fsync=self._fsync == "on", standby_of=self)
        try:
            self.configure("synchronous_standby_names", "*")
            self.await_standby()
        except BaseException:
            standby.close()
            raise
        return standby

    def await_standby(self):
        """Until a synchronous standby has all that has been committed so far."""
        url = self._url("postgres")
        position = self.sql(url, "SELECT pg_current_wal_flush_lsn()")
        caught_up = f"""SELECT 1 FROM pg_stat_replication
                        WHERE sync_state = 'sync' AND flush_lsn >= '{position}'"""
        until(lambda: self.sql(url, caught_up), "the standby has caught up")

    def promote(self):
        self.run("pg_ctl", "-D", "data", "-w", "promote")

    def configure(self, setting, value):
        """Change a setting of the running server, for open sessions too."""
        self.sql(self._url("postgres"), f"ALTER SYSTEM SET {setting} = '{value}'")
        self.run("pg_ctl", "-D", "data", "reload")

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

    def close(self):
        if (self._folder / "data/postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._folder)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _url(self, name):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"
