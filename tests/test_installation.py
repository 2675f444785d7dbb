"""The package as users get it: installed in an empty environment, far from this checkout."""

import os
import re
import shutil
import subprocess
import sys

import pytest

import taskloom
from tests.harness.processes import require
from tests.harness.stack import ROOT, own_environment

pytestmark = pytest.mark.timeout(900)

PACKAGES = {
    "taskloom", "taskloom_contract", "taskloom_planner", "taskloom_service", "taskloom_workers",
}  # fmt: skip
TOP_LEVEL_NAMES = """
import importlib.metadata, pkgutil, sys
owned = {file.parts[0] for file in importlib.metadata.files("taskloom")}
ours = [folder for folder in sys.path if not folder.startswith(sys.base_prefix)]
print(*filter(str.isidentifier, owned), *(module.name for module in pkgutil.iter_modules(ours)))
"""


def run(*command, cwd):
    env = own_environment()
    for name in ("PYTHONPATH", "VIRTUAL_ENV"):
        env.pop(name, None)
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built(kind, uv, folder):
    run(uv, "build", f"--{kind}", "--out-dir", "dist", ROOT, cwd=folder)
    return [*folder.glob("dist/taskloom-*")]


def wheel(uv, folder):
    return built("wheel", uv, folder)


def sdist(uv, folder):
    return built("sdist", uv, folder)


def editable(uv, folder):
    return ["--editable", ROOT]


def docker_context(uv, folder):
    """Only what .dockerignore lets into the image's build."""
    for name in re.findall(r"^!([^/\n]+)$", (ROOT / ".dockerignore").read_text(), re.M):
        (folder / "context").mkdir(exist_ok=True)
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, folder / "context" / name)
    return [folder / "context"]


def git_url(uv, folder):
    require("git")
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    return [f"git+{ROOT.as_uri()}@{run('git', 'rev-parse', 'HEAD', cwd=ROOT).strip()}"]


def install(source, folder, *options):
    uv = os.environ.get("UV") or require("uv")
    run(uv, "venv", "--python", sys.executable, "env", cwd=folder)
    command = [uv, "pip", "install", "--python", "env/bin/python", *options, *source(uv, folder)]
    run(*command, cwd=folder)


@pytest.mark.parametrize("source", [wheel, sdist, editable, docker_context])
def test_an_installation_adds_no_top_level_name_but_taskloom_s(tmp_path, source):
    install(source, tmp_path, "--no-deps")
    names = set(run(tmp_path / "env/bin/python", "-I", "-c", TOP_LEVEL_NAMES, cwd=tmp_path).split())
    # An editable install puts the checkout on the path, as it must for type checkers to find it.
    of_the_checkout = {"tests", "benchmarks"} if source is editable else set()
    assert names - of_the_checkout - {"_virtualenv"} == PACKAGES


@pytest.mark.parametrize("source", [wheel, editable])
def test_type_checkers_find_every_public_name_in_an_installation(tmp_path, source):
    install(source, tmp_path, "--no-deps")
    reveals = "".join(f"reveal_type(taskloom.{name})\n" for name in taskloom.__all__)
    (tmp_path / "theirs.py").write_text(f"import taskloom\n{reveals}")

    for checker in ("mypy --strict --python-executable", "pyright --outputjson --pythonpath"):
        command = [sys.executable, "-m", *checker.split(), tmp_path / "env/bin/python", "theirs.py"]
        types = re.findall(r' is \\?"([^"\\]*)', run(*command, cwd=tmp_path))
        assert len(types) == len(taskloom.__all__) and {"Any", "Unknown"}.isdisjoint(types)


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_taskloom_runs_the_demo(tmp_path, source):
    install(source, tmp_path)
    project = tmp_path / "project"
    project.mkdir()
    (project / "billing.py").write_text("def total(items):\n    return eval(items)  # TODO\n")
    (project / "shipping.py").write_text("try:\n    ship()\nexcept:\n    pass\n")

    report = run(tmp_path / "env/bin/taskloom", "demo", "--json", cwd=project)
    assert '"complete"' in report
    assert "billing.py" in report and "shipping.py" in report
