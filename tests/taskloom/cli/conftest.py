import json
import sys
from types import SimpleNamespace

import pytest
from structlog.testing import capture_logs

from taskloom.cli import main
from tests.taskloom.cli.dev_project import Project


@pytest.fixture
def dev(tmp_path):
    with Project(tmp_path) as project:
        yield project


@pytest.fixture
def cli(run, monkeypatch, capsys):
    """Runs a command in this process, which saves starting an interpreter."""
    monkeypatch.setenv("TASKLOOM_URL", run.client.url)
    monkeypatch.delenv("TASKLOOM_API_KEY", raising=False)

    def cli(*args, code=0):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["taskloom", *map(str, args)])
        with pytest.raises(SystemExit) as exit:
            main()
        out, err = capsys.readouterr()
        assert exit.value.code == code, out + err
        return SimpleNamespace(out=out, err=err, json=lambda: json.loads(out))

    with capture_logs():  # The service's own would mix with the command's output.
        yield cli
