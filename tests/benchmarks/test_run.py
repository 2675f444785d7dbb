import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from benchmarks import verdicts
from benchmarks.entrants import ENTRANTS
from benchmarks.jobs import Job
from benchmarks.results import Results
from benchmarks.rig import ROOT, Invalid, verify
from tests.harness.processes import require


def test_a_run_checks_its_systems_and_replaces_only_their_results(tmp_path):
    require("pg_ctl")
    require("redis-server")
    stored = tmp_path / "benchmarks/results.json"
    earlier = {"median_ms": 1234, "p90_ms": 2345}
    machine = {"cores": 1, "processor": "any", "memory_gb": 1, "system": "any"}
    run = {"started": "2000-01-01T00:00", "hardware": machine, "versions": {}}
    Results(stored).record(run, "latency", ENTRANTS[-1], earlier)

    options = ["--quick", "--systems", "taskloom,bare", "--only", "throughput,fan_out,apis"]
    command = [sys.executable, "-m", "benchmarks", *options, "--out", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
    works = json.loads(stored.read_text())["works"]
    for work in ("throughput", "fan_out"):
        assert set(works[work]) == {"taskloom/ours", "bare/sdk", "bare/ours"}
        assert all(figures["runs_s"] for figures in works[work].values())
    page = (tmp_path / "docs/performance.md").read_text()
    assert "| Bare asyncio, our client |" in page
    assert "| 1,234 | 2,345 |" in page
    assert all(f"| `{api}` |" in page for api in ("chat", "responses", "messages"))
    chart = ElementTree.parse(tmp_path / "docs/images/performance.svg")
    assert "Taskloom" in chart.getroot().itertext()


@pytest.mark.parametrize(
    ("answers", "calls", "complaint"),
    [
        ([], 5, "gave 0 answers"),
        ([Job(lookups=3, name="a").answer], 5, "was answered"),
        ([Job(lookups=4, name="a").answer], 4, "called 4 times, not 5"),
        ([Job(lookups=4, name="a").answer], 6, "called 6 times, not 5"),
    ],
)
def test_other_work_than_was_asked_for_does_not_count(answers, calls, complaint):
    with pytest.raises(Invalid, match=complaint):
        verify([Job(lookups=4, name="a")], answers, calls)


@pytest.mark.parametrize(
    ("langgraph", "verdict"),
    [
        ({"jobs_per_s": 30}, "**met**: 3.00 times as fast as LangGraph"),
        ({"jobs_per_s": 45}, "**missed**: 2.00 times as fast as LangGraph"),
        ({"error": "it crashed"}, "not measured"),
    ],
)
def test_the_fastest_durable_alternative_sets_the_target(tmp_path, langgraph, verdict):
    results = Results(tmp_path / "results.json")
    speeds = {"taskloom/ours": 90, "bare/sdk": 500, "dbos/sdk": 20}
    cells = {key: {"jobs_per_s": speed} for key, speed in speeds.items()}
    for entrant in ENTRANTS:
        if figures := (cells | {"langgraph/sdk": langgraph}).get(entrant.key):
            results.record({"started": "now"}, "throughput", entrant, figures)
    assert verdicts.RACES[0].verdict(results, "sdk") == verdict
