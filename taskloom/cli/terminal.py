"""Terminal output. Text from models and users is escaped, and is never read as markup."""

import json
import re
import shlex
import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import BaseModel
    from rich.console import Console

# Control characters except tab and newline, bidirectional marks, and lone surrogates.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

STATUS_STYLES = {
    "running": "cyan", "waiting": "blue", "paused": "yellow", "pending": "dim",
    "complete": "green", "applied": "green", "approved": "green", "failed": "red",
    "cancelled": "magenta",
}  # fmt: skip


def escape_controls(text: str) -> str:
    """Escape every character that a terminal would act on."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str, limit: int = 100) -> str:
    line = escape_controls(" ".join(text[: 20 * limit].split()))
    return line if len(line) <= limit else line[: limit - 1] + "…"


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def command(*words: str, url: str | None = None) -> str:
    """A command line that is safe to paste, and that reaches the API at `url`."""
    from taskloom.client.connection import is_usual_url

    api = ["--url", url] if url and not is_usual_url(url) else []
    options_end = words.index("--") if "--" in words else len(words)
    return shlex.join(["taskloom", *words[:options_end], *api, *words[options_end:]])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def moment(at: datetime | None) -> str:
    return at.astimezone().strftime("%Y-%m-%d %H:%M:%S") if at else ""


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def emit(text: str) -> None:
    """Print a command's result, on standard output."""
    print(escape_controls(text), flush=True)


def remark(text: str) -> None:
    """Print progress, a hint or an error, on standard error."""
    print(escape_controls(text), file=sys.stderr, flush=True)


def complain(message: str) -> None:
    remark(f"error: {message}")


def emit_json(value: "BaseModel | Sequence[BaseModel]") -> None:
    if isinstance(value, Sequence):
        emit(json.dumps([item.model_dump(mode="json") for item in value], indent=2))
    else:
        emit(json.dumps(value.model_dump(mode="json"), indent=2))


def emit_fields(fields: Mapping[str, object]) -> None:
    """Print one field on each line, in full. Empty fields are left out."""
    shown = {name: str(value) for name, value in fields.items() if value not in (None, "")}
    width = max(map(len, shown)) + 2
    for name, value in shown.items():
        emit(name.ljust(width) + escape_controls(value).replace("\n", "\n" + " " * width))


def emit_table(headings: Sequence[str], rows: Iterable[Sequence[str]], *, empty: str) -> None:
    """Print a table. Only the last column is truncated, so an id can always be copied."""
    from rich.text import Text

    lines = [[one_line(cell, 200) for cell in row] for row in rows]
    if not lines:
        remark(empty)
        return
    widths = [max(map(len, column)) for column in zip(headings, *lines, strict=True)]
    out = console()
    for number, cells in enumerate([[heading.upper() for heading in headings], *lines]):
        line = Text(style="" if number else "bold")
        for cell, width in zip(cells[:-1], widths, strict=False):
            line.append(cell.ljust(width + 2), STATUS_STYLES.get(cell))
        room = max(out.width - len(line), 20) if out.is_terminal else 200
        out.print(line.append(one_line(cells[-1], room)), soft_wrap=True)
