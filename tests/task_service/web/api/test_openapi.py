"""Schemathesis, on every route. `auth/test_roles.py` holds each route to its roles."""

import subprocess
import sys

from taskloom.testing import say
from tests.harness.sql import sql
from tests.task_service.team import key_for, team


def fuzz(run, folder, parameters, *options):
    lines = "".join(f'"{name}" = "{value}"\n' for name, value in parameters.items())
    (folder / "schemathesis.toml").write_text(f"[parameters]\n{lines}")
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{run.url}/openapi.json"),
        *("--checks", "not_a_server_error", "--seed", "1", "--max-examples", "15"),
        *("--phases", "fuzzing" if parameters else "coverage,fuzzing"),
        *("--suppress-health-check", "all", "--generation-database", "none", *options),
    ]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0 and "Tested: " in result.stdout, result.stdout[-6000:]


def a_finished_job(run):
    run.model.default(say("done"))
    done = run.client.submit("lead", "job", session_id="s", background=True).wait()
    patch = run.client.patches().items[0]
    return {"path.task_id": done.id, "path.session_id": "s", "path.patch_id": patch.id}


def test_no_generated_request_gets_a_server_error(start, tmp_path, monkeypatch):
    monkeypatch.setattr("taskloom_service.spending.caps.TRUST_S", 0.01)
    run = start(team())
    known = a_finished_job(run)
    chat = f"Authorization: Bearer {run.client.create_token('u', ['lead'], ttl_s=3600).token}"
    fuzz(run, tmp_path, {"path.agent": "lead"}, "--include-tag", "chat", "--header", chat)
    # The first pass gets past the 404s, so nothing may erase its job.
    fuzz(run, tmp_path, known, "--exclude-tag", "erasure")
    fuzz(run, tmp_path, {})


def test_no_generated_request_of_a_viewer_changes_anything(loom, tmp_path):
    run = loom(team())
    known, viewer = a_finished_job(run), key_for(run, "viewer", "viewer")
    stored = "SELECT count(*) AS n FROM audit UNION ALL SELECT count(*) FROM journal"
    before = sql(run, stored)
    fuzz(
        run,
        tmp_path,
        known,
        "--exclude-method",
        "GET",
        "--header",
        f"Authorization: Bearer {viewer}",
    )
    assert sql(run, stored) == before
