import subprocess
import sys

import pytest

from taskloom.loading import load_app
from taskloom_contract.errors import ConfigError

GOOD = "from taskloom import Agent, App\nshop = App(agents=[Agent('a', llm='m')])\n"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    for name in ("mine", "part"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("target", ["mine:shop", "mine.py:shop"])
def test_an_app_in_the_current_folder_is_found(project, target, encoding):
    (project / "mine.py").write_text(GOOD, encoding=encoding, newline="\r\n")
    assert list(load_app(target).catalog.agents) == ["a"]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x = 1\ndef f(:\n", r"mine\.py, line 2: SyntaxError"),
        ("\nimport not_installed\n", r"mine\.py, line 2: ModuleNotFoundError.*not_installed"),
        ("import os\nos.environ['UNSET_NAME']\n", r"mine\.py, line 2: KeyError: 'UNSET_NAME'"),
        ("import part\n", r"part\.py, line 3: ZeroDivisionError"),
        ("raise SystemExit('no config')\n", r"mine\.py, line 1: SystemExit: no config"),
        (GOOD.replace("llm='m'", "llm='m', tols=[]"), r"mine\.py, line 2: .*tols"),
        (GOOD.replace("[Agent('a', llm='m')]", "[]"), r"mine\.py, line 2: The app has no agent"),
        (GOOD, "does not exist. Use `mine:shop`"),
        ("app = 3\n", "is not an App"),
    ],
)
def test_a_broken_module_gives_file_line_and_cause(project, source, said):
    (project / "mine.py").write_text(source)
    (project / "part.py").write_text("\n\n1 / 0\n")
    with pytest.raises(ConfigError, match=said):
        load_app("mine:app")


def test_a_module_saved_as_utf_16_says_so(project):
    (project / "mine.py").write_text(GOOD, encoding="utf-16")
    with pytest.raises(ConfigError, match="UTF-8"):
        load_app("mine:shop")


@pytest.mark.parametrize(
    ("target", "said"),
    [(None, "TASKLOOM_APP"), ("mine:app", "no module `mine`"), ("../x:y", "module:name")],
)
def test_a_wrong_name_gets_the_remedy(project, target, said):
    with pytest.raises(ConfigError, match=said):
        load_app(target)


@pytest.mark.parametrize("file", ["workers.py", "planner/__init__.py", "task_service/mail.py"])
def test_an_app_loads_beside_modules_that_are_named_like_our_folders(project, file):
    (project / file).parent.mkdir(exist_ok=True)
    (project / file).write_text("OWNER = 'user'")
    module = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    (project / "mine.py").write_text(f"from {module} import OWNER\n{GOOD}")
    check = "import mine, taskloom_workers.worker; print(mine.OWNER)"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=project) == b"user\n"
