"""What mypy and pyright say of a user's code. Each runs once, on all of it."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from taskloom import Workflow
from taskloom.cli.scaffold import write_starter
from tests.test_docs import PAGES, ROOT, as_module
from tests.types.test_fields import FIELDS, PUBLIC

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
# Each is a folder from which a user would run, so its modules import one another by their names.
PROJECTS = ["starter", *(path.parent.name for path in ROOT.glob("examples/*/README.md"))]
WITH_MISTAKES = ("mistakes.py", "workflows.py")
MYPY = """
[mypy]
strict = true
allow_untyped_defs = true
allow_incomplete_defs = true
allow_untyped_calls = true
allow_any_generics = true
warn_return_any = false

# Large libraries that only Taskloom's insides use. Reading them would double the time.
[mypy-alembic.*,chromadb.*,huggingface_hub.*,mcp.*,opentelemetry.*,redis.*,rich.*,sqlalchemy.*]
follow_imports = skip
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Far from the checkout, so that the checkers find Taskloom as it is installed."""
    folder = tmp_path_factory.mktemp("theirs")
    for page in PAGES:
        if code := as_module(page.read_text()):
            name = re.sub(r"\W", "_", str(page.relative_to(ROOT)))
            (folder / f"{name}.py").write_text(code)
    shutil.copytree(ROOT / "examples", folder, dirs_exist_ok=True)
    (folder / "examples").mkdir()
    shutil.move(folder / "adopted", folder / "examples")  # These run from the checkout's root.
    for package in ("examples", "examples/adopted"):
        (folder / package / "__init__.py").touch()
    write_starter(folder / "starter")
    for name in ("forms.py", *WITH_MISTAKES):
        shutil.copy(HERE / name, folder)
    (folder / "constructors.py").write_text(
        "".join(map(construction, (FIELDS.keys() & PUBLIC) - {Workflow}))
    )
    return folder


def construction(model):
    """Code that passes only if the constructor takes all that the model's typed fields allow."""
    name, fields = model.__name__, FIELDS[model]
    first = "'a', llm='m', " if name == "Agent" else ""
    return (
        f"from taskloom import {name}\nfrom {fields.__module__} import {fields.__name__}\n"
        f"def make_{name}(fields: {fields.__name__}): {name}({first}**fields)\n"
    )


def run(folder, *command):
    # With a PYRIGHT_PYTHON_* variable, its launcher may fetch another version.
    env = {k: v for k, v in os.environ.items() if not k.startswith(("PYRIGHT_", "MYPY"))}
    done = subprocess.run(
        [sys.executable, "-m", *command], cwd=folder, env=env, capture_output=True, text=True
    )
    assert done.returncode in (0, 1) and not done.stderr, done.stdout + done.stderr
    return done.stdout


def mypy(folder):
    (folder / "mypy.ini").write_text(MYPY)
    files = {str(file.relative_to(folder)) for file in folder.rglob("*.py")}
    # This project's `agents.py` would hide the OpenAI Agents SDK from the rest.
    apart = {file for file in files if file.startswith("fastapi_app/")}
    for group in (files - apart, apart):
        for line in run(folder, "mypy", "--output=json", *sorted(group)).splitlines():
            if line and (said := json.loads(line))["severity"] == "error":
                yield said["file"], said["line"], said["message"]


def pyright(folder):
    environments = [{"root": root} for root in (*PROJECTS, ".")]
    (folder / "pyrightconfig.json").write_text(json.dumps({"executionEnvironments": environments}))
    # With `--outputjson` the launcher does not ask the package index for a newer version.
    report = json.loads(run(folder, "pyright", "--outputjson", "--pythonpath", sys.executable))
    assert report["summary"]["filesAnalyzed"] == len([*folder.rglob("*.py")])
    for said in report["generalDiagnostics"]:
        file = os.path.relpath(said["file"], folder)
        yield file, said["range"]["start"]["line"] + 1, said["message"]


@pytest.fixture(scope="module", params=[mypy, pyright])
def errors(request, folder):
    """The file, line and message of each. A page's module has the lines of the page."""
    return list(request.param(folder))


def test_the_manual_the_examples_and_the_starter_pass(errors):
    unwanted = [
        f"{file}:{line}: {said}" for file, line, said in errors if file not in WITH_MISTAKES
    ]
    assert not unwanted, "\n".join(unwanted)


@pytest.mark.parametrize("name", WITH_MISTAKES)
def test_each_mistake_is_found(errors, name):
    lines = dict(enumerate((HERE / name).read_text().splitlines(), 1))
    found = {lines[line] for file, line, _ in errors if file == name}
    assert found == {text for text in lines.values() if text.endswith("  # wrong")}


def test_the_forms_that_pass_are_taken_at_run_time():
    agent = runpy.run_path(str(HERE / "forms.py"))["agent"]
    assert (agent.budget.max_iters, agent.short_term_memory.summarizer.model) == (3, "m")
