"""Each deployment's own commands and probes, on real processes.

Only addresses and paths are replaced, by loopback ports and folders of the test's.
"""

import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from taskloom import Client
from taskloom.testing import ScriptedModel, call, say, until, use
from tests.deploy.files import DEPLOY, pods, services, unit
from tests.harness.broker import Broker
from tests.harness.metrics import status
from tests.harness.processes import Process, free_port, require
from tests.harness.stack import PATIENCE_S, own_environment

BIN = Path(sys.executable).parent


class Machine(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.model = self.enter_context(ScriptedModel())
        self.places = {
            **{port: str(free_port()) for port in ("8000", "8001", "9100", "5555", "6379", "%i")},
            "0.0.0.0": "127.0.0.1",
            "chroma:": "127.0.0.1:",
            "/secrets": str(folder),
            "/var/lib/chroma": str(folder / "chroma"),
            "/opt/make_secrets.py": str(DEPLOY / "make_secrets.py"),
            "/opt/taskloom/venv/bin": str(BIN),
            "$$": "$",
        }
        self.env = own_environment()
        self.env |= {
            "PATH": f"{BIN}:{self.env['PATH']}",
            "PYTHONPATH": str(DEPLOY / "app"),
            "TASKLOOM_APP": re.search(r"TASKLOOM_APP=(\S+)", (DEPLOY / "Dockerfile").read_text())[
                1
            ],
            "OPENAI_BASE_URL": self.model.url,
            "OPENAI_API_KEY": "scripted",
            "ANONYMIZED_TELEMETRY": "False",
        }

    def local(self, text):
        return re.sub("|".join(map(re.escape, self.places)), lambda m: self.places[m[0]], text)

    def url(self, port, path=""):
        return self.local(f"http://0.0.0.0:{port}{path}")

    def start(self, command, *extra):
        log = self.folder / f"{len(list(self.folder.glob('*.log')))}.log"
        local = [*map(self.local, command), *extra]
        process = Process(local, log, cwd=self.folder, env=self.env)
        self.callback(process.kill)
        return process

    def run(self, command):
        process = self.start(command)
        assert process.wait(PATIENCE_S) == 0, process.output()
        return process.output()

    def answers(self, port, path):
        until(lambda: status(self.url(port, path)) == 200, f"{path} in {self.folder}", PATIENCE_S)

    def serves_and_drains(self, api, worker):
        key = re.search(r"tl_\w+", self.run(["taskloom", "keys", "create"]))[0]
        script = self.model.script("time?", call(use("current_time")), say("noon", gate="go"))
        with Client(self.url(8000), api_key=key) as client:
            task = client.submit("assistant", "time?")
            script.reached(1, PATIENCE_S)
            worker.terminate()
            self.model.open("go")
            assert worker.wait(PATIENCE_S) == 0, worker.output()
            assert task.result(PATIENCE_S).answer == "noon"
        headers = {"Authorization": f"Bearer {key}"}
        assert status(self.url(8000, "/v1/tasks")) == 401
        assert status(self.url(8000, "/v1/tasks"), headers=headers) == 200
        api.terminate()
        assert api.wait(PATIENCE_S) == 0, api.output()


@pytest.fixture
def machine(tmp_path):
    with Machine(tmp_path) as machine:
        yield machine


@pytest.fixture
def configured(machine, postgres, tmp_path):
    """With the variables that a Secret or an environment file holds."""
    broker = Broker(tmp_path)
    machine.callback(broker.stop)
    machine.env |= {
        "TASKLOOM_DATABASE_URL": postgres.create(),
        "TASKLOOM_REDIS_URL": broker.url,
        "FLOWER_BASIC_AUTH": "admin:only-for-tests",
    }
    return machine


def test_the_services_of_compose_come_up_with_generated_passwords(machine, postgres, tmp_path):
    require("redis-server")
    command = {name: service.get("command") for name, service in services().items()}

    def healthy(name):
        kind, *test = services()[name]["healthcheck"]["test"]
        if kind == "CMD-SHELL":
            test = ["sh", "-c", test[0].replace("redis-cli", "redis-cli -p 6379")]
        return not subprocess.call(
            map(machine.local, test), env=machine.env, stderr=subprocess.DEVNULL
        )

    machine.run(command["secrets"])
    made = {file: file.read_text() for file in tmp_path.iterdir() if file.suffix != ".log"}
    machine.run(command["secrets"])
    assert made == {file: file.read_text() for file in made}

    postgres.sql(server := postgres.create(), "CREATE ROLE taskloom LOGIN")
    postgres.sql(server, "CREATE DATABASE taskloom OWNER taskloom")
    redis_port = machine.places["6379"]
    for file, text in made.items():
        here = text.replace("@postgres:5432", f"@127.0.0.1:{postgres.port}")
        file.write_text(here.replace("@redis:6379", f"@127.0.0.1:{redis_port}"))
    machine.env |= {name: machine.local(v) for name, v in services()["api"]["environment"].items()}
    machine.start(command["redis"], "--bind", "127.0.0.1", "--port", redis_port)
    until(lambda: healthy("redis"))
    assert "NOAUTH" in machine.run(["redis-cli", "-p", "6379", "ping"])
    machine.start(command["chroma"])
    machine.run(command["migrate"])
    api, worker, _ = (machine.start(command[name]) for name in ("api", "worker", "flower"))
    for port, path in [(8000, "/readyz"), (9100, "/readyz"), (5555, "/healthcheck")]:
        machine.answers(port, path)
    assert healthy("api") and healthy("worker")

    login = tuple((tmp_path / "flower_login").read_text().strip().split(":"))
    assert (status(machine.url(5555)), status(machine.url(5555), auth=login)) == (401, 200)
    machine.answers(8001, "/api/v2/heartbeat")
    with Client(machine.url(8000)) as client:
        client.memory_stats("assistant")
        clock = client.submit("assistant", tool="current_time", args={})
        assert "+00:00" in str(clock.result(PATIENCE_S))
    assert not (tmp_path / ".taskloom").exists(), "the memory is in the server, not in a folder"
    machine.serves_and_drains(api, worker)


def test_the_pods_migrate_together_pass_their_probes_and_drain(configured):
    initial = [box["command"] for pod in pods().values() for box in pod.get("initContainers", ())]
    for migration in [configured.start(command) for command in initial]:
        assert migration.wait(PATIENCE_S) == 0, migration.output()
    containers = {name: pod["containers"][0] for name, pod in pods().items()}
    started = {name: configured.start(box["command"]) for name, box in containers.items()}
    for container in containers.values():
        ports = {port["name"]: port["containerPort"] for port in container["ports"]}
        for probe in (
            value["httpGet"] for key, value in container.items() if key.endswith("Probe")
        ):
            configured.answers(ports[probe["port"]], probe["path"])
    configured.serves_and_drains(started["api"], started["worker"])


def test_the_units_serve_a_task_and_stop_cleanly(configured):
    def command(name):
        return shlex.split(unit(name)["ExecStart"])

    configured.run(command("migrate"))
    api, worker, _ = (configured.start(command(name)) for name in ("api", "worker@", "flower"))
    for port, path in [(8000, "/readyz"), ("%i", "/readyz"), (5555, "/healthcheck")]:
        configured.answers(port, path)
    configured.serves_and_drains(api, worker)
