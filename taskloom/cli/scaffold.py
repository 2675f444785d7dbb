"""`taskloom init`."""

import os
import shlex
from pathlib import Path

from taskloom.cli.development import RECEIVER
from taskloom.cli.terminal import emit
from taskloom_contract.errors import InvalidRequest
from taskloom_planner.providers.llm import DEFAULT_MODEL

_TEMPLATES = Path(__file__).with_name("starter")


def write_starter(folder: Path) -> None:
    files = {
        template.relative_to(_TEMPLATES).with_suffix(""): _filled(template)
        for template in sorted(_TEMPLATES.rglob("*.tmpl"))
    }
    if taken := [str(name) for name in files if os.path.lexists(folder / name)]:
        raise InvalidRequest(
            f"{folder.resolve()} already has {', '.join(taken)}, and nothing was written. Name a "
            "new folder: `taskloom init my-agents`."
        )
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise InvalidRequest(f"Cannot write to {folder}: {error.strerror}. Name another.") from None
    enter = "" if folder.resolve() == Path.cwd() else f"  cd {shlex.quote(str(folder))}\n"
    emit(
        f"Wrote {', '.join(map(str, files))}.\n\n"
        f"Start the API and a worker:\n{enter}  taskloom dev\n\n"
        "Then, in another terminal in the same folder:\n"
        "  python receiver.py &\n"
        f"  taskloom run editor 'Write the weekly digest' --webhook {RECEIVER}"
    )


def _filled(template: Path) -> bytes:
    """The model's name is written out, so that an upgrade does not change the project's model."""
    return template.read_bytes().replace(b"$DEFAULT_MODEL", DEFAULT_MODEL.encode())
