"""The `taskloom` command as a user runs it."""

import subprocess

from tests.harness.stack import PATIENCE_S, TASKLOOM, own_environment


def taskloom(*args, cwd, input="", **env):
    done = subprocess.run(
        [TASKLOOM, *map(str, args)], cwd=cwd, env=own_environment() | env, input=input,
        capture_output=True, text=True, timeout=PATIENCE_S,
    )  # fmt: skip
    assert "Traceback" not in done.stderr, done.stderr
    return done


def refusal(*args, **options):
    """The one message of a command that must fail."""
    done = taskloom(*args, **options)
    assert (done.returncode, done.stdout) == (1, ""), done
    assert done.stderr.count("error: ") == 1, done.stderr
    return done.stderr
