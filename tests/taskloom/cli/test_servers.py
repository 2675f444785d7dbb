"""`migrate`, `keys`, `check` and the ways in which a server refuses to start."""

import json
import socket

import pytest

from taskloom.embedded.broker import Broker
from taskloom.testing import ScriptedModel, raw, say, until
from tests.harness.processes import Process, free_port, listening, require
from tests.taskloom.terminal import refusal, taskloom

APP = """
import json, os
from taskloom import LLM, Agent, App

llms = json.loads(os.environ.get("LLMS", '[{"model": "any"}]'))
app = App(agents=[Agent(f"a{n}", llm=LLM(**llm), queue="gpu") for n, llm in enumerate(llms)])
"""


@pytest.fixture
def place(tmp_path):
    (tmp_path / "app.py").write_text(APP)
    with Broker() as broker:
        yield {
            "cwd": tmp_path,
            "TASKLOOM_APP": "app:app",
            "TASKLOOM_DATABASE_URL": f"sqlite:///{tmp_path}/db",
            "TASKLOOM_REDIS_URL": broker.url,
        }


@pytest.fixture
def deaf():
    """An address of ours at which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{reserved.getsockname()[1]}"


def faults(*options, **place):
    done = taskloom("check", "--json", *options, **place)
    found = {f["part"]: f["code"] for f in json.loads(done.stdout) if f["status"] == "failed"}
    assert done.returncode == bool(found)
    return found


def test_a_key_is_printed_alone_listed_without_its_secret_and_revoked(place):
    assert "taskloom migrate" in refusal("keys", "create", **place)
    assert taskloom("migrate", **place).returncode == 0
    options = "--tenant", "north", "--scope", "mail:*", "--scope", "read", "--name", "billing"
    [secret] = taskloom("keys", "create", *options, **place).stdout.splitlines()
    listed = taskloom("keys", "list", "--json", **place).stdout
    [key] = json.loads(listed)
    assert secret not in listed
    assert (key["tenant_id"], key["scopes"], key["name"]) == (
        "north",
        ["mail:*", "read"],
        "billing",
    )
    taskloom("keys", "revoke", key["id"], **place)
    assert "'viewer', 'submitter'" in refusal("keys", "create", "--role", "boss", **place)
    assert "TASKLOOM_SECONDARY_SECRET_KEY" in refusal("keys", "reencrypt", **place)
    assert taskloom("keys", "list", **place).stdout == ""


@pytest.mark.parametrize(
    ("args", "env", "said"),
    [
        (["api"], {}, "taskloom migrate"),
        (["worker"], {}, "taskloom migrate"),
        (["worker", "--queues", "gpu,cpu"], {}, "no queue 'cpu'. Use some of: gpu"),
        (["api"], {"TASKLOOM_APP": ""}, "TASKLOOM_APP"),
        (["migrate"], {"TASKLOOM_DATABASE_URL": ""}, "TASKLOOM_DATABASE_URL is not set"),
    ],
)
def test_a_server_that_cannot_start_says_why(place, args, env, said):
    assert said in refusal(*args, **place | env)


def test_check_tells_the_services_faults_apart(place, deaf):
    assert faults("--no-models", **place) == {"schema": "unmigrated"}
    taskloom("migrate", **place)
    assert faults("--no-models", **place) == {"queue gpu": "no_worker"}

    away = place | {
        "TASKLOOM_APP": "missing:app",
        "TASKLOOM_DATABASE_URL": f"postgresql://me:private-word@{deaf}/db",
        "TASKLOOM_REDIS_URL": f"redis://:private-word@{deaf}/0",
    }
    shown = taskloom("check", **away).stdout
    failed = [line.split()[1] for line in shown.splitlines() if line.startswith("FAIL")]
    assert failed == ["app", "database", "broker"] and "private-word" not in shown


def test_check_tells_the_models_faults_apart(place, deaf):
    replies = {
        "good": say("OK"),
        "locked": raw('{"error": {"message": "Incorrect API key"}}', 401),
        "typo": raw('{"error": {"message": "The model typo does not exist"}}', 404),
        "down": raw('{"error": {"message": "Overloaded"}}', 500),
    }
    with ScriptedModel() as model:
        script = model.default(lambda request: replies[request["model"]])
        served = [{"model": name, "base_url": model.url, "api_key": "k"} for name in replies]
        spare = {"model": "spare", "base_url": f"http://{deaf}/v1"}
        llms = [*served, served[0], {"model": "gpt-4o", "fallbacks": [spare]}, {"model": "who/x"}]
        found = faults(**place, LLMS=json.dumps(llms))
    assert len(script.requests) == len(replies)
    assert found == {
        "schema": "unmigrated",
        "model locked": "refused_key",
        "model typo": "unknown_model",
        "model down": "provider",
        "model gpt-4o": "missing_key",
        "model spare": "network",
        "model who/x": "missing_configuration",
    }


@pytest.fixture
def redis_with(tmp_path, last_of_all):
    def start(*options):
        port = free_port()
        command = [require("redis-server"), "--port", port, "--bind", "127.0.0.1", *options]
        last_of_all.callback(Process(command, tmp_path / "redis.log", cwd=tmp_path).kill)
        until(lambda: listening(port), "Redis listens")
        return f"redis://127.0.0.1:{port}"

    return start


def test_redis_cluster_is_refused_by_name(place, redis_with):
    url = redis_with("--cluster-enabled", "yes", "--cluster-port", free_port())
    checked = taskloom("check", "--no-models", **place | {"TASKLOOM_REDIS_URL": url})
    assert checked.returncode == 1 and "cannot use Redis Cluster" in checked.stdout
    other_database = place | {"TASKLOOM_REDIS_URL": f"{url}/1"}
    assert "cannot use Redis Cluster" in refusal("worker", **other_database)


def test_check_names_a_read_only_replica(place, redis_with, deaf):
    place["TASKLOOM_REDIS_URL"] = redis_with("--replicaof", *deaf.split(":"))
    assert "read-only replica" in taskloom("check", "--no-models", **place).stdout


def test_check_names_a_full_redis(place, redis_with):
    place["TASKLOOM_REDIS_URL"] = redis_with("--maxmemory", 1)
    assert "is out of memory" in taskloom("check", "--no-models", **place).stdout
