"""A RabbitMQ node of the test's own, on loopback, with all its files in one folder."""

import os
import re
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from taskloom.testing import until
from tests.harness.processes import Process, free_port, listening, require

# Debian's command on the PATH switches to the system's user and folders. This is what it wraps.
_DEBIAN = Path("/usr/lib/rabbitmq/bin/rabbitmq-server")


class RabbitMQ(ExitStack):
    def __init__(self, folder):
        super().__init__()
        server = require("rabbitmq-server")
        self.port, mapper_port = free_port(), free_port()
        self.url = f"amqp://guest:guest@127.0.0.1:{self.port}//"
        (folder / "plugins").write_text("[].")
        (folder / "rabbitmq.conf").write_text(f"listeners.tcp.1 = 127.0.0.1:{self.port}\n")
        env = {k: v for k, v in os.environ.items() if not re.match("RABBITMQ_|ERL_", k)} | {
            "HOME": str(folder),
            "ERL_EPMD_ADDRESS": "127.0.0.1",
            "ERL_EPMD_PORT": str(mapper_port),
            "RABBITMQ_NODENAME": "test@localhost",
            "RABBITMQ_DIST_PORT": str(free_port()),
            "RABBITMQ_CONF_ENV_FILE": str(folder / "none"),
            "RABBITMQ_CONFIG_FILE": str(folder / "rabbitmq.conf"),
            "RABBITMQ_ENABLED_PLUGINS_FILE": str(folder / "plugins"),
            "RABBITMQ_MNESIA_BASE": str(folder / "data"),
            "RABBITMQ_LOG_BASE": str(folder),
            "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": (
                "+S 1 -start_epmd false -kernel inet_dist_use_interface {127,0,0,1}"
            ),
        }
        with ExitStack() as started:
            # Erlang would start its port mapper as a daemon, which would outlive the test.
            for command, port in (
                (require("epmd"), mapper_port),
                (_DEBIAN if _DEBIAN.exists() else server, self.port),
            ):
                log = folder / f"{Path(command).name}.out"
                started.callback((process := Process([command], log, cwd=folder, env=env)).kill)
                _wait_for(process, port)
            self.push(started.pop_all())
        self._env = env

    @contextmanager
    def memory_alarm(self):
        """The node blocks each connection that publishes meanwhile."""
        self._call("set_alarm", "[{{resource_limit, memory, 'test@localhost'}, []}]")
        try:
            yield
        finally:
            self._call("clear_alarm", "[{resource_limit, memory, 'test@localhost'}]")

    def _call(self, function, arguments):
        """With a bare Erlang node, which starts in a fraction of the time of `rabbitmqctl`."""
        call = f"ok = rpc:call('test@localhost', rabbit_alarm, {function}, {arguments}), halt()."
        command = [require("erl"), "-noshell", "-sname", "caller@localhost", "-eval", call]
        command += ["+S", "1", "-start_epmd", "false", "-dist_listen", "false"]
        subprocess.run(command, env=self._env, cwd=self._env["HOME"], check=True, timeout=60)


def _wait_for(process, port):
    def up():
        assert process.alive, process.output()
        return listening(port)

    until(up, f"{process.args[0]} listens", 120)
