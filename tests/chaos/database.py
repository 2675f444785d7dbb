"""A PostgreSQL primary with a synchronous standby, and a proxy that is the address of both."""

import asyncio
from contextlib import ExitStack

from taskloom.in_process.database import own_settings
from taskloom_service.auth.keys import create_key
from taskloom_service.db.store import open_store
from tests.harness.postgres import Postgres
from tests.harness.proxy import Proxy


class Database:
    def __init__(self, *, fsync):
        with ExitStack() as self._open:
            self._servers = [Postgres(fsync=fsync)]
            self._open.callback(self._close_servers)
            self._name = self.primary.migrated().rpartition("/")[2]
            self.proxy = self._open.enter_context(Proxy(self.primary.port))
            self._open = self._open.pop_all()
        # The default suits the default lease. This is the least that libpq takes.
        self.url = f"{self._url(self.proxy)}?connect_timeout=2"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._open.close()

    @property
    def primary(self):
        return self._servers[0]

    @property
    def standby(self):
        return self._servers[1]

    def promote_standby(self):
        """The primary is gone for good, and new connections go to the server that was behind it."""
        self._servers.pop(0).close()
        self.primary.promote()
        self.proxy.target = self.primary.port

    def ensure_standby(self):
        if len(self._servers) == 1:
            self._servers.append(self.primary.standby())

    def rows(self, query):
        """One line for each. It goes straight to the primary, past the network's faults."""
        return self.primary.sql(self._url(self.primary), query).splitlines()

    def create_keys(self, tenants):
        async def create():
            async with open_store(own_settings(self._url(self.primary))) as store:
                return await asyncio.gather(*(create_key(store, t, ["*"], None) for t in tenants))

        return dict(zip(tenants, asyncio.run(create()), strict=True))

    def _url(self, server):
        return f"postgresql://postgres@127.0.0.1:{server.port}/{self._name}"

    def _close_servers(self):
        for server in self._servers:
            server.close()
