"""The manual says only what exists, and its examples run."""

import os
import re
import shlex
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

import httpx2
import pytest
from typer.main import get_command

import taskloom
from taskloom import Agent, App
from taskloom.cli.commands import cli
from taskloom.cli.scaffold import write_starter

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *ROOT.glob("examples/*/README.md")]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"(?:^|=\S* |\$ |\$\(|\| |-- |-T \w+ |uv run )taskloom +([^|&>)#]+)")
ROUTE = re.compile(r"(?:(GET|POST|PUT|PATCH|DELETE) |(?<![\w/])|:8000)(/v1/[\w/{}-]+)")
IN_STARTER = "from app import "
RECORDING = """
from pathlib import Path
from test_app import app, digest, start

def test_record(loom, digest):
    task, approval = start(run := loom(app))
    run.client.approve(approval.id)
    task.result()
    Path("jobs").mkdir()
    Path("jobs/digest.json").write_text(task.recording().model_dump_json())
"""

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def text_of(name):
    return (ROOT / "docs" / name).read_text()


def spans(text):
    return re.findall(r"`([^`]+)`", FENCE.sub("", text))


def as_module(text):
    """The page's Python blocks, each on the lines that it has in the page.

    Those that belong in the starter project are left out.
    """
    code = ""
    for block in FENCE.finditer(text):
        if block[1] == "python" and not block[2].startswith(IN_STARTER):
            code += "\n" * (text.count("\n", 0, block.start(2)) - code.count("\n")) + block[2]
    return code


def test_every_python_block_runs_and_the_tests_among_them_pass(tmp_path):
    """pytest imports each page as a module, in another process, since some change Celery's."""
    for page in PAGES:
        if code := as_module(page.read_text()):
            name = re.sub(r"\W", "_", str(page.relative_to(ROOT)))
            (tmp_path / f"test_{name}.py").write_text(code)
    env = {k: v for k, v in os.environ.items() if not k.startswith(("TASKLOOM_", "PYTEST_"))}

    # The body of a function that needs a server does not run, so its names are checked.
    for command in ("ruff check --isolated --select F821 .", "pytest --quiet --tb=short ."):
        done = subprocess.run(
            [sys.executable, "-m", *command.split()],
            cwd=tmp_path,
            env=env,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr


def test_a_job_is_kept_as_a_test_in_the_starter_project(tmp_path):
    blocks = FENCE.findall("".join(page.read_text() for page in PAGES))
    [example] = [code for _, code in blocks if code.startswith(IN_STARTER)]
    write_starter(tmp_path)
    (tmp_path / "test_export.py").write_text(RECORDING)
    (tmp_path / "test_jobs.py").write_text(example)
    command = [Path(sys.executable).with_name("pytest"), "test_export.py", "test_jobs.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert " 2 passed" in done.stdout, done.stdout + done.stderr


def test_pytest_collects_every_example_that_takes_the_fixture():
    text = "".join(page.read_text() for page in PAGES)
    assert re.findall(r"def (?!test_)(\w+)\(loom\b", text) == []


def command_of(words):
    command = get_command(cli)
    for word in takewhile(lambda word: re.fullmatch(r"[a-z][\w-]*", word), words):
        if not hasattr(command, "commands"):
            break
        assert word in command.commands, f"there is no `taskloom {' '.join(words)}`"
        command = command.commands[word]
    return command


def flags_of(command):
    return {"--help", *(flag for p in command.params for flag in (*p.opts, *p.secondary_opts))}


@each_page
def test_every_command_and_flag_exists(page):
    text = page.read_text()
    shell = [code for kind, code in FENCE.findall(text) if kind in ("sh", "console")]
    lines = "\n".join(shell).replace("\\\n", " ").splitlines()
    for line in [*lines, *(" ".join(span.split()) for span in spans(text))]:
        for shown in COMMAND.findall(line.strip()):
            words = shlex.split(shown)
            flags = {word.partition("=")[0] for word in words if word.startswith("--")}
            assert flags <= flags_of(command_of(words)), f"in `taskloom {shown}`"


def test_the_flags_in_the_command_reference_belong_to_their_commands():
    sections = re.split(r"^#+ ", text_of("reference/cli.md"), flags=re.MULTILINE)
    own = [section for section in sections if section.startswith("`taskloom ")]
    listed = "".join(section for section in sections if "| Command |" in section)
    described = [(section.partition("\n")[0], section) for section in own]
    described += [(row.split("|")[1], row) for row in listed.splitlines() if row.startswith("| `")]
    assert len(described) > len(own) > 0
    for heading, text in described:
        named = [command_of(span.removeprefix("taskloom ").split()) for span in spans(heading)]
        shown = set(re.findall(r"--[a-z][\w-]*", " ".join(spans(text))))
        assert shown <= set().union(*map(flags_of, named)), heading


@pytest.fixture(scope="module")
def routes():
    from taskloom.testing import Loom

    with Loom(App(agents=[Agent("any", llm="any")]), worker=False) as run:
        paths = httpx2.get(f"{run.url}/openapi.json", trust_env=False).json()["paths"]
    return {(method.upper(), shape(path)) for path in paths for method in paths[path]}


def shape(path):
    return re.sub(r"\{\w+\}|\b[A-Z_]{2,}\b", "{}", path)


def routes_in(text):
    return {(method, shape(path)) for method, path in ROUTE.findall(text)}


@each_page
def test_every_route_exists(page, routes):
    known = routes | {("", path) for _, path in routes}
    others = {
        ("", "/v1/stats"),
        ("", "/v1/bill"),
        ("", "/v1/chat/"),
    }  # The scripted model's; a prefix
    assert routes_in(page.read_text()) - known - others == set()


def test_every_route_is_in_the_reference(routes):
    versioned = {route for route in routes if route[1].startswith("/v1/")}
    assert versioned - routes_in(text_of("reference/http.md")) == set()


def test_every_public_name_is_in_the_reference():
    assert set(taskloom.__all__) - set(spans(text_of("reference/python.md"))) == set()


@pytest.mark.parametrize("name", ["Agent", "BackgroundTasks", "Budget", "Tenant"])
def test_every_field_is_in_the_reference(name):
    fields = getattr(taskloom, name).model_fields
    assert set(fields) - set(spans(text_of("reference/python.md"))) == set()


def test_the_readmes_links_lead_somewhere():
    """MkDocs checks those of the other pages."""
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", (ROOT / "README.md").read_text())
    assert targets
    assert [target for target in targets if not (ROOT / target).exists()] == []


def test_every_example_is_run_by_a_test():
    """A test names the example, and each of its modules is named there or by one that is."""
    tests = [file.read_text() for file in ROOT.glob("tests/**/test_*.py")]
    for example in ROOT.glob("examples/[a-z]*"):
        said = "".join(text for text in tests if re.search(rf"\b{example.stem}\b", text))
        assert said, f"no test runs {example.name}"
        unreached = set(example.rglob("*.py"))
        while reached := {file for file in unreached if is_loaded_by(said, file)}:
            said += "".join(file.read_text() for file in reached)
            unreached -= reached
        assert unreached == set()


def is_loaded_by(code, file):
    # Python loads a package's `__init__`, and Django an app's `apps`, without being told.
    named = re.search(rf'(import |from |[."/]){file.stem}\b', code)
    return bool(named) or file.stem in ("__init__", "apps")
