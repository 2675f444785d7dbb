"""Schemathesis, on every route."""

import subprocess
import sys

from taskloom.testing import say
from tests.task_service.team import team


def test_no_generated_request_gets_a_server_error(start, tmp_path):
    run = start(team())
    run.model.default(say("done"))
    done = run.client.submit("lead", "job", session_id="s", background=True).wait()
    known = {"task_id": done.id, "session_id": "s", "patch_id": run.client.patches().items[0].id}
    # The second pass gets past the 404s.
    for parameters in ({}, known):
        lines = "".join(f'"path.{name}" = "{value}"\n' for name, value in parameters.items())
        (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{lines}")
        command = [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{run.url}/openapi.json"),
            *("--checks", "not_a_server_error", "--seed", "1", "--max-examples", "15"),
            *("--phases", "fuzzing" if parameters else "coverage,fuzzing"),
            *("--suppress-health-check", "all", "--generation-database", "none"),
        ]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0 and "Tested: " in result.stdout, result.stdout[-6000:]
