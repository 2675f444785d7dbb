"""The package as users get it: installed in an empty environment, far from this checkout."""

import os
import subprocess
import sys

import pytest

from tests.harness.processes import require
from tests.harness.stack import ROOT, own_environment

pytestmark = pytest.mark.timeout(900)


def run(*command, cwd):
    env = own_environment()
    for name in ("PYTHONPATH", "VIRTUAL_ENV"):
        env.pop(name, None)
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(uv, folder):
    run(uv, "build", "--wheel", "--out-dir", folder, ROOT, cwd=folder)
    [built] = folder.glob("*.whl")
    return built


def git_url(uv, folder):
    require("git")
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    return f"git+{ROOT.as_uri()}@{run('git', 'rev-parse', 'HEAD', cwd=ROOT).strip()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_taskloom_runs_the_demo(tmp_path, source):
    uv = os.environ.get("UV") or require("uv")
    run(uv, "venv", "--python", sys.executable, "env", cwd=tmp_path)
    run(uv, "pip", "install", "--python", "env/bin/python", source(uv, tmp_path), cwd=tmp_path)
    project = tmp_path / "project"
    project.mkdir()
    (project / "billing.py").write_text("def total(items):\n    return eval(items)  # TODO\n")
    (project / "shipping.py").write_text("try:\n    ship()\nexcept:\n    pass\n")

    report = run(tmp_path / "env/bin/taskloom", "demo", "--json", cwd=project)
    assert '"complete"' in report
    assert "billing.py" in report and "shipping.py" in report
