"""The `taskloom` command.

Modules here import the server, and even the client, only inside the command that needs it, so
that `--help` and the commands that only talk to an API start at once.
"""

import gc
import os
import sys


def main() -> None:
    # With the default thresholds, garbage collection takes a fifth of the start-up time.
    gc.set_threshold(50_000, 20, 20)
    from taskloom.cli.commands import cli
    from taskloom.cli.exits import Exit
    from taskloom.cli.terminal import complain
    from taskloom_contract.errors import TaskloomError

    for output in (sys.stdout, sys.stderr):
        # An answer may hold characters that the terminal's encoding lacks.
        if reconfigure := getattr(output, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    try:
        cli(prog_name="taskloom")
    except TaskloomError as error:
        complain(error.message)
        sys.exit(Exit.ERROR)
    except BrokenPipeError:
        # The pipe's reader, such as `head`, has exited. Keep the flush at exit from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(Exit.ERROR)
