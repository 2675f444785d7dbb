"""The tools' own record of their runs, kept outside Taskloom."""

import json
import os
from pathlib import Path


def record(entry):
    with Path(os.environ["LEDGER"]).open("a") as ledger:
        ledger.write(json.dumps(entry) + "\n")


def read(path):
    # What follows the last newline is still being written.
    return [json.loads(line) for line in path.read_text().split("\n")[:-1]]
