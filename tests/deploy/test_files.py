"""What can be checked without a container engine, a cluster or a running systemd."""

import json
import re
import subprocess
import sys
from pathlib import Path

import yaml
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.parser import text_string_to_metric_families

from taskloom import Agent, App, tool
from taskloom.testing import call, say, use
from taskloom_service.settings import Settings
from taskloom_workers.runtime.probes import add_gauges
from tests.deploy.files import DEPLOY, MANIFESTS, UNITS, load, pods, services, unit
from tests.harness.metrics import Scrape
from tests.harness.processes import require
from tests.harness.stack import ROOT
from tests.versions.declared import PYPROJECT

BIN = Path(sys.executable).parent
ALERTS = DEPLOY / "prometheus/alerts.yaml"
WHEEL = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
SOURCE_ROOTS = {package.partition("/")[0] for package in WHEEL["packages"]}


def passes(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def option(command, name):
    return command[command.index(name) + 1]


def test_compose_conforms_to_its_schema():
    passes(BIN / "check-jsonschema", "--builtin-schema", "compose-spec", ROOT / "compose.yaml")


def test_compose_publishes_only_the_api_and_flower_and_only_on_loopback():
    published = {name: each["ports"] for name, each in services().items() if "ports" in each}
    assert set(published) == {"api", "flower"}
    assert all(port.startswith("127.0.0.1:") for ports in published.values() for port in ports)


def test_the_manifests_conform_to_the_kubernetes_schemas():
    said = passes(BIN / "kubernetes-validate", "--strict", *MANIFESTS)
    assert "WARN" not in said
    listed = load(DEPLOY / "kubernetes/kustomization.yaml")["resources"]
    assert sorted(listed) == [file.name for file in MANIFESTS]


def test_systemd_accepts_the_units(tmp_path):
    for file in UNITS:  # It also checks that each program exists.
        (tmp_path / file.name).write_text(
            file.read_text().replace("/opt/taskloom/venv/bin", str(BIN))
        )
    names = [f"./{file.name.replace('@', '@9101')}" for file in UNITS]
    said = passes(require("systemd-analyze"), "verify", *names, cwd=tmp_path)
    assert "taskloom" not in said


def test_every_supervisor_lets_a_worker_drain():
    compose, pod, service = services()["worker"], pods()["worker"], unit("worker@")
    for command, grace_s in [
        (compose["command"], compose["stop_grace_period"].removesuffix("s")),
        (pod["containers"][0]["command"], pod["terminationGracePeriodSeconds"]),
        (service["ExecStart"].split(), service["TimeoutStopSec"]),
    ]:
        assert int(grace_s) >= int(option(command, "--drain-s")) + 30


def test_the_image_is_given_all_that_it_copies_and_runs_as_the_pods_user():
    dockerfile = (DEPLOY / "Dockerfile").read_text()
    admitted = set(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M))
    copied = re.findall(r"^COPY (deploy/\S+)", dockerfile, re.M)
    assert admitted == {*SOURCE_ROOTS, *copied, "pyproject.toml", "README.md", "LICENSE"}
    assert all((ROOT / path).exists() for path in admitted)
    [user] = re.findall(r"^USER ([1-9]\d*)", dockerfile, re.M)
    assert {pod["securityContext"]["runAsUser"] for pod in pods().values()} == {int(user)}


def queries():
    panels = json.loads((DEPLOY / "grafana/dashboard.json").read_text())["panels"]
    [demand] = load(DEPLOY / "prometheus/adapter-values.yaml")["rules"]["external"]
    return [
        *(rule["expr"] for rule in load(ALERTS)["groups"][0]["rules"]),
        *(re.sub(r"\$__\w+", "5m", t["expr"]) for panel in panels for t in panel["targets"]),
        demand["metricsQuery"].replace("<<.LabelMatchers>>", ""),
    ]


def test_every_metric_and_label_that_is_queried_is_exported_and_documented(loom):
    @tool(side_effects="pure")
    def ping() -> str:
        """Answer."""
        return "pong"

    long_enough_to_cache = "Be exact. " * 1000
    agent = Agent("a", llm="gpt-6-luna", instructions=long_enough_to_cache, tools=[ping])
    run = loom(App(agents=[agent]))
    run.model.default(call(use("ping")), say("done"))
    run.client.submit("a", "q").result()
    add_gauges(of_a_worker := CollectorRegistry(), blocked_s=float)
    text = Scrape(run.url).text + generate_latest(of_a_worker).decode()
    families = text_string_to_metric_families(text)
    exported = {sample.name: set(sample.labels) for each in families for sample in each.samples}
    for query in queries():
        grouped = set(re.findall(r"\w+", " ".join(re.findall(r"by \((.*?)\)", query))))
        for name, matchers in re.findall(r"(taskloom_\w+)(\{.*?\})?", query):
            assert exported[name] >= grouped | set(re.findall(r"(\w+)[=!]", matchers)), query
    guide = (ROOT / "docs/operations/monitoring.md").read_text()
    assert set(re.findall(r"^# TYPE (taskloom_\w+)", text, re.M)) == set(
        re.findall(r"^\| `(taskloom_\w+)`", guide, re.M)
    )
    passes(require("promtool"), "check", "metrics", input=text)


def test_prometheus_parses_every_query(tmp_path):
    rules = [{"record": f"query:{n}", "expr": query} for n, query in enumerate(queries())]
    (file := tmp_path / "all.yaml").write_text(
        yaml.dump({"groups": [{"name": "a", "rules": rules}]})
    )
    passes(require("promtool"), "check", "rules", ALERTS, file)


def test_the_alerts_fire_for_their_faults_and_not_for_a_healthy_system():
    passes(require("promtool"), "test", "rules", Path(__file__).with_name("alert_cases.yaml"))


def test_the_guide_says_what_to_do_about_every_alert():
    guide = (ROOT / "docs/operations/failures.md").read_text()
    alerts = {rule["alert"] for rule in load(ALERTS)["groups"][0]["rules"]}
    assert set(re.findall(r"`(Taskloom[A-Z]\w+)`", guide)) == alerts


def test_the_reference_lists_every_variable_and_no_other():
    sources = (file.read_text() for name in SOURCE_ROOTS for file in (ROOT / name).rglob("*.py"))
    named = {name for text in sources for name in re.findall(r"TASKLOOM_[A-Z_]*[A-Z]\b", text)}
    fields = {f"TASKLOOM_{name.upper()}" for name in Settings.model_fields}
    reference = (ROOT / "docs/reference/settings.md").read_text()
    assert set(re.findall(r"^\| `(TASKLOOM_\w+)`", reference, re.M)) == named | fields
