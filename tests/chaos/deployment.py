"""The servers of a run. Taskloom reaches PostgreSQL, Redis and the model through proxies."""

from contextlib import ExitStack
from urllib.parse import urlsplit

from taskloom.client import Client
from taskloom.testing import ScriptedModel
from tests.chaos.database import Database
from tests.chaos.terms import LEASE_S, TENANTS
from tests.harness.broker import Broker
from tests.harness.proxy import Proxy
from tests.harness.stack import PATIENCE_S, Stack


class Deployment:
    def __init__(self, folder, app, *, fsync):
        with ExitStack() as self._open:
            enter = self._open.enter_context
            self.database = enter(Database(fsync=fsync))
            (redis_folder := folder / "redis").mkdir()
            self.broker = Broker(redis_folder)
            self._open.callback(self.broker.stop)
            self.model = enter(ScriptedModel(keep_requests=False))
            self.to_postgres = self.database.proxy
            self.to_redis = enter(Proxy(self.broker.port))
            self.to_model = enter(Proxy(urlsplit(self.model.url).port))
            env = {
                "TASKLOOM_LEASE_S": str(LEASE_S),
                "TASKLOOM_REDIS_URL": self.to_redis.in_url(self.broker.url),
                "OPENAI_BASE_URL": self.to_model.in_url(self.model.url),
            }
            self.stack = enter(Stack(folder, self.database.url, app, model=self.model, **env))
            self.clients = {
                tenant: enter(Client(self.stack.url, key, retry_s=PATIENCE_S))
                for tenant, key in self.database.create_keys(TENANTS).items()
            }
            self._open = self._open.pop_all()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._open.close()
