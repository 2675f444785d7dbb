"""The `.env` of the current folder, as the commands that run an app on this machine read it."""

import io
import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from taskloom.embedded.state import CELERY_VARIABLES
from taskloom_contract.errors import ConfigError

ENV_FILE = Path(".env")
MAX_BYTES = 100_000

# A `.env` is often a copy of a deployment's. These would connect this machine to its servers, or
# make the secrets of the tasks that are stored here unreadable.
_NEVER_READ = (
    "TASKLOOM_DATABASE_URL", "TASKLOOM_REDIS_URL", "TASKLOOM_CHROMA_URL", "TASKLOOM_URL",
    "TASKLOOM_SECRET_KEY", "TASKLOOM_SECONDARY_SECRET_KEY", "TASKLOOM_SECRETS_DIR",
    *CELERY_VARIABLES,
)  # fmt: skip
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")
_CURLY_QUOTES = ("\u201c", "\u201e", "\u2018")
_QUOTED = re.compile(r"""=\s*["']""")


@dataclass(frozen=True)
class EnvFile:
    variables: dict[str, str] = field(default_factory=dict)
    """Those that the real environment lacks."""
    notes: list[str] = field(default_factory=list)
    """For the user. They hold no value, since any may be a secret."""
    withheld: dict[str, str] = field(default_factory=dict, repr=False)
    """Those that are left out, and that the app may still read from the file itself."""


def read_env_file(path: Path = ENV_FILE) -> EnvFile:
    if not path.is_file():  # A virtualenv may have this name.
        return EnvFile()
    from dotenv.main import resolve_variables
    from dotenv.parser import parse_stream

    pairs, notes = [], []
    for name, value, original, failed in parse_stream(io.StringIO(_text_of(path), newline=None)):
        if name is None and not failed:
            continue
        if name is None or value is None or not _NAME.fullmatch(name) or "\0" in value:
            fault = 'Write it as NAME=value or NAME="value"'
        elif value.startswith(_CURLY_QUOTES) and not _QUOTED.search(original.string):
            fault = 'Its quotes are curly. Write straight ones, as in NAME="value"'
        else:
            pairs.append((name, value))
            continue
        blank = original.string[: -len(original.string.lstrip())].count("\n")
        notes.append(f"{path}, line {original.line + blank} is skipped. {fault}.")
    found = {name: value or "" for name, value in resolve_variables(pairs, override=False).items()}
    if withheld := {name: value for name, value in found.items() if name.upper() in _NEVER_READ}:
        notes.append(
            f"Not taken from {path}: {', '.join(withheld)}. `taskloom dev` keeps to its own "
            "database, broker and key."
        )
    added = found.keys() - os.environ.keys() - withheld.keys()
    return EnvFile({name: found[name] for name in added}, notes, withheld)


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ConfigError(f"{path} is over {MAX_BYTES:,} bytes. Keep large values in files.")
        # Windows tools write a byte order mark, and PowerShell writes UTF-16.
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ConfigError(f"{path} is not Unicode. Save it as UTF-8.") from None
