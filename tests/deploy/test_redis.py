"""Real Redis servers with passwords and TLS, and sentinels over them."""

import subprocess
from contextlib import ExitStack, suppress
from urllib.parse import quote

import pytest
import redis
from kombu.exceptions import OperationalError

from taskloom.in_process.database import own_settings
from taskloom.testing import call, say, until, use
from taskloom_service.pubsub.redis_client import redis_client
from taskloom_workers.celery.broker import create_celery
from tests.harness.metrics import get, status
from tests.harness.processes import Process, free_port, listening, require

PASSWORD, SENTINEL_PASSWORD = "p@ss;w/rd+1", "watch&ers"
LOGIN = f":{quote(PASSWORD, safe='')}"


class Servers(ExitStack):
    """They speak only TLS, with a certificate for 127.0.0.1 that is its own authority."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.cert, self.processes = folder, folder / "cert.pem", {}
        request = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test "
            "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
        )
        command = [require("openssl"), *request.split()]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

    def start(self, lines, *options):
        port = free_port()
        file = self.folder / f"{port}.conf"
        file.write_text(
            f"bind 127.0.0.1\nport 0\ntls-port {port}\ntls-replication yes\ntls-auth-clients no\n"
            f"tls-cert-file cert.pem\ntls-key-file key.pem\ntls-ca-cert-file cert.pem\n{lines}\n"
        )
        command = [require("redis-server"), file, *options]
        self.processes[port] = Process(command, file.with_suffix(".log"), cwd=self.folder)
        self.callback(self.processes[port].kill)
        until(lambda: listening(port), f"Redis listens with {file}")
        return port

    def server(self, *, replica_of=None):
        role = f"replicaof 127.0.0.1 {replica_of}" if replica_of else ""
        logins = f'requirepass "{PASSWORD}"\nmasterauth "{PASSWORD}"'
        return self.start(f'{logins}\nsave ""\nrepl-diskless-sync-delay 0\n{role}')

    def sentinel(self, master):
        lines = (
            f'requirepass "{SENTINEL_PASSWORD}"\nsentinel monitor main 127.0.0.1 {master} 1\n'
            f'sentinel auth-pass main "{PASSWORD}"\nsentinel down-after-milliseconds main 2000\n'
            "sentinel failover-timeout main 5000"
        )
        return self.start(lines, "--sentinel")

    def client(self, port, password=PASSWORD):
        options = {"password": password, "ssl": True, "ssl_ca_certs": self.cert, "protocol": 2}
        return self.enter_context(redis.Redis("127.0.0.1", port, **options))


@pytest.fixture
def servers(tmp_path):
    with Servers(tmp_path) as servers:
        yield servers


async def reach(url):
    """What goes wrong for pub/sub, and for Celery."""
    settings, errors = own_settings("sqlite:///unused.db", redis_url=url), ["", ""]
    try:
        async with redis_client(settings) as client:
            await client.ping()
    except redis.RedisError as error:
        errors[0] = str(error)
    try:
        with create_celery(settings).connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except OperationalError as error:
        errors[1] = str(error)
    return errors


async def test_both_clients_verify_the_certificate_its_name_and_the_password(servers):
    port, trusting = servers.server(), f"ssl_ca_certs={servers.cert}"
    for url, fault in {
        f"rediss://{LOGIN}@127.0.0.1:{port}/1?{trusting}": None,
        f"rediss://{LOGIN}@127.0.0.1:{port}/1": "certificate verify failed",
        f"rediss://{LOGIN}@127.0.0.1:{port}/1?ssl_cert_reqs=none": None,
        f"rediss://{LOGIN}@localhost:{port}/1?{trusting}": "Hostname mismatch",
        f"rediss://{LOGIN}@localhost:{port}/1?{trusting}&ssl_check_hostname=false": None,
        f"rediss://:wrong@127.0.0.1:{port}/1?{trusting}": "invalid username-password",
    }.items():
        for error in await reach(url):
            assert fault in error if fault else not error, url


async def test_both_clients_can_present_a_certificate(servers):
    port = servers.start('tls-auth-clients yes\nsave ""')
    url = f"rediss://127.0.0.1:{port}?ssl_ca_certs={servers.cert}"
    assert all(await reach(url))
    own = f"&ssl_certfile={servers.cert}&ssl_keyfile={servers.folder / 'key.pem'}"
    assert await reach(url + own) == ["", ""]


def test_api_worker_and_flower_follow_a_failover(servers, new_stack):
    master = servers.server()
    replica = servers.server(replica_of=master)
    heir = servers.client(replica)
    until(lambda: heir.info("replication")["master_link_status"] == "up", "the replica has synced")
    sentinel = servers.sentinel(master)
    dead = servers.sentinel(master)
    servers.processes[dead].kill()
    url = (
        f"rediss+sentinel://{LOGIN}@127.0.0.1:{dead},127.0.0.1:{sentinel}/main/3"
        f"?ssl_ca_certs={servers.cert}&sentinel_password={quote(SENTINEL_PASSWORD)}"
    )
    port = free_port()
    flower = f"http://127.0.0.1:{port}"

    def is_promoted():
        with suppress(redis.ConnectionError):  # The promotion drops the server's clients.
            return heir.info("replication")["role"] == "master"

    def flower_lists(task):
        with suppress(ValueError):
            return status(f"{flower}/api/tasks") and task.id in get(f"{flower}/api/tasks").text

    with new_stack(TASKLOOM_REDIS_URL=url) as stack:
        # A sentinel that the other has heard of would be missed at the election.
        watcher = servers.client(sentinel, SENTINEL_PASSWORD)
        watcher.sentinel_reset("main")
        stack.until(lambda: watcher.sentinel_slaves("main"), "the sentinel knows the replica")
        worker = stack.worker()
        stack.spawn("flower", "--port", port, FLOWER_UNAUTHENTICATED_API="true")
        before, script = stack.submit("before", call(use("lookup", key="a")), say("1", gate="go"))
        script.reached(1, 90)

        servers.processes[master].kill()
        during, _ = stack.submit("during", say("2"))
        stack.until(is_promoted, "the replica takes over")
        stack.model.open("go")
        assert (stack.answer(before), stack.answer(during)) == ("1", "2")
        assert script.steps == [0, 1]

        stack.model.default(say("3"))

        def a_new_task_shows():
            stack.answer(task := stack.client.submit("lead", "after"))
            return flower_lists(task)

        stack.until(a_new_task_shows, "Flower hears the new master")
        stack.until(lambda: heir.pubsub_channels("taskloom:interrupted"), "messages are heard")
        assert "broker" in stack.cli("check", "--no-models")
        assert worker.alive
        assert PASSWORD not in worker.output() + stack.api.output()
