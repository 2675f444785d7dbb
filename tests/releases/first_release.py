"""The code of the first release, taken from git, to run in processes of its own."""

import subprocess
import sys

import pytest

from tests.harness.stack import ROOT, own_environment

COMMIT = "8db1993"
PACKAGES = ("taskloom", "taskloom_contract", "planner", "task_service", "workers")


class FirstRelease:
    """Its packages go first on the path. Its dependencies are those of this environment."""

    def __init__(self, folder):
        self.folder = folder
        archive = subprocess.run(
            ["git", "archive", COMMIT, *PACKAGES, "tests/harness"], cwd=ROOT, capture_output=True
        )
        if archive.returncode:
            pytest.fail(f"This clone lacks {COMMIT}. Run `git fetch --unshallow`.", pytrace=False)
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
        (folder / "tests/__init__.py").touch()
        self.env = {"PYTHONPATH": str(folder)}

    def migrate(self, url):
        code = "import sys; from taskloom.testing.database import migrate; migrate(sys.argv[1])"
        command = [sys.executable, "-c", code, url]
        subprocess.run(command, cwd=self.folder, env=own_environment() | self.env, check=True)
