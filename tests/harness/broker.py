"""Redis where it is installed, and otherwise the embedded broker."""

from contextlib import ExitStack

import redis

from taskloom.testing import until
from tests.harness.processes import Process, find, free_port, installed, listening


class Broker:
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.redis = redis.Redis(host="127.0.0.1", port=self.port)
        self._folder = folder
        self._running = ExitStack()
        self.start()

    def start(self):
        if installed("redis-server"):
            options = ("--port", self.port, "--bind", "127.0.0.1", "--save", "")
            command = [find("redis-server"), *options]
            server = Process(command, self._folder / "redis.log", cwd=self._folder)
            self._running.callback(server.kill)
            until(lambda: listening(self.port), "Redis listens")
        else:
            from taskloom.embedded.broker import Broker as Embedded

            self._running.enter_context(Embedded(self.port))

    def stop(self):
        """Lose every connection and all data."""
        self.redis.connection_pool.disconnect()
        self._running.close()
