import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from benchmarks.entrants import BY_KEY
from benchmarks.results import Results
from benchmarks.rig import ROOT
from benchmarks.turns import Case
from tests.harness.processes import require


@pytest.fixture
def run():
    require("pg_ctl")
    require("redis-server")

    def run(module, *options):
        command = [sys.executable, "-m", module, *options]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_a_piece_of_a_run_adds_its_works_and_says_what_is_missing(run, tmp_path):
    machine = {"cores": 1, "processor": "any", "memory_gb": 1, "system": "any"}
    piece = {"started": "2000-01-01", "hardware": machine, "versions": {}, "sizes": {"repeats": 3}}
    earlier = Case(BY_KEY["temporal/ours"], 1, [{"median_ms": 1234, "each_s": [2.345]}])
    Results(tmp_path / "benchmarks/results.json").record(piece, "latency", [earlier])

    works = "real_sizes,round_trips"
    run("benchmarks", "--quick", "--systems", "taskloom,bare", "--only", works, "--out", tmp_path)

    ours, bare = Results(tmp_path / "benchmarks/results.json").of("real_sizes")
    assert ours.median("sent_mb") == pytest.approx(bare.median("sent_mb"), rel=0.01)
    page = (tmp_path / "docs/performance.md").read_text()
    assert "| Bare asyncio, our client |" in page
    assert "| Temporal, our client | 1,234 | 2,345 |" in page
    assert "have not been measured: throughput,distant," in page
    assert "Temporal" in page.partition("These systems were left out:")[2].partition(".")[0]
    assert "| 1,234 ms |" in (tmp_path / "README.md").read_text()
    chart = ElementTree.parse(tmp_path / "docs/images/performance.svg")
    assert "Taskloom" in chart.getroot().itertext()


def test_a_trial_shows_the_cpu_of_each_process(run, tmp_path):
    said = run("benchmarks.trial", "tenants", "3", "--set", "warm_up=1", "--out", tmp_path)

    assert "CPU ms / tenant" in said
    figures = json.loads((tmp_path / "tenants-3/figures.json").read_text())
    assert all(figures["cpu_ms"][role] > 0 for role in ("worker", "api", "postgres"))
    assert figures["bytes"] > 0
