"""Options that several commands take, and how their text becomes values."""

import json
import sys
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NoReturn, TypeVar

import typer

from taskloom.cli.terminal import escape_controls, remark
from taskloom_contract.errors import InvalidRequest

if TYPE_CHECKING:
    from taskloom.client import Client
    from taskloom_contract.resources import Page
    from taskloom_contract.restrictions import Budget

MAX_INPUT_BYTES = 2_000_000
_PAGE = 500
_RETRY_S = 1

T = TypeVar("T")


def _json_option(flag: str, meaning: str) -> Any:
    return typer.Option(flag, metavar="JSON", help=f"{meaning} JSON, or @FILE, or @- for stdin.")


AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
Url = Annotated[str | None, typer.Option("--url", help="The API. Default: TASKLOOM_URL.")]
AppName = Annotated[
    str | None,
    typer.Option("--app", envvar="TASKLOOM_APP", metavar="MODULE:NAME", help="Your app."),
]
Limit = Annotated[int, typer.Option("--limit", min=1, max=100_000, help="Show at most so many.")]
TaskId = Annotated[str, typer.Argument(metavar="TASK_ID")]
Query = Annotated[str | None, typer.Argument(help="What to ask. `-` reads it from stdin.")]
Session = Annotated[str | None, typer.Option("--session", help="The conversation to continue.")]
Priority = Annotated[int | None, typer.Option("--priority", help="Higher runs first.")]
Tier = Annotated[
    Literal["standard", "flex", "background", "batch"] | None,
    typer.Option("--tier", help="Replaces the models' tier. The slower ones cost less."),
]
Timeout = Annotated[
    float | None,
    typer.Option("--timeout", min=0, metavar="SECONDS", help="Stop watching; the task goes on."),
]
ToolName = Annotated[str | None, typer.Option("--tool", help="Run this tool, with no model.")]
ToolArgs = Annotated[str | None, _json_option("--args", "The tool's arguments.")]
Input = Annotated[str | None, _json_option("--input", "A workflow's input.")]
Files = Annotated[
    list[Path] | None,
    typer.Option("--file", "-f", metavar="PATH", help="Upload it for the job. Repeatable."),
]
Labels = Annotated[
    list[str] | None, typer.Option("--label", metavar="NAME:VALUE", help="Repeatable.")
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
LlmContext = Annotated[str | None, _json_option("--context", "What the model sees.")]
ToolContext = Annotated[str | None, _json_option("--tool-context", "What only tools see.")]
BudgetLimits = Annotated[
    list[str] | None,
    typer.Option(
        "--budget",
        metavar="NAME=VALUE",
        help="max_iters, hop_budget, token_budget, cost_usd or deadline_s. Repeatable.",
    ),
]


def connect(url: str | None) -> "Client":
    from taskloom.client import Client

    return Client(url, retry_s=_RETRY_S)


def each(fetch: "Callable[..., Page[T]]", page_size: int = _PAGE, **filters: object) -> Iterator[T]:
    cursor = None
    while True:
        page = fetch(limit=page_size, cursor=cursor, **filters)
        yield from page.items
        if not (cursor := page.next_cursor):
            return


def collect(fetch: "Callable[..., Page[T]]", limit: int, **filters: object) -> list[T]:
    """Up to `limit` items, over as many pages as that takes."""
    return list(islice(each(fetch, min(_PAGE, limit), **filters), limit))


def listing(fetch: "Callable[..., Page[T]]", limit: int, **filters: object) -> list[T]:
    """Like `collect`, but tells the user if there are more than `limit` items."""
    items = collect(fetch, limit + 1, **filters)
    if len(items) > limit:
        remark(f"Showing {limit}. There are more: raise --limit.")
    return items[:limit]


def upload(client: "Client", paths: list[Path] | None) -> list[str] | None:
    """Upload the files and return their ids. Nothing is sent unless all of them exist."""
    for path in paths or ():
        if not path.expanduser().exists() or path.expanduser().is_dir():
            raise InvalidRequest(f"--file {path} is no file. Check the path.")
    return [client.upload(path).id for path in paths] if paths else None


def read_query(query: str | None) -> str | None:
    return _read("-", "the query").strip() if query == "-" else query


def read_json(given: str | None, name: str) -> Any:
    if given is None:
        return None
    text = _read(given[1:], name) if given.startswith("@") else given
    try:
        return json.loads(text, parse_constant=_refuse_constant)
    except (ValueError, RecursionError) as error:
        raise InvalidRequest(
            f'{name} is not JSON: {error}. Write it like \'{{"key": "value"}}\', in single '
            "quotes, or put it in a file and pass @FILE."
        ) from None


def read_object(given: str | None, name: str) -> dict[str, Any] | None:
    value = read_json(given, name)
    if given is None or isinstance(value, dict):
        return value  # type: ignore[no-any-return]
    raise InvalidRequest(f'{name} must be a JSON object, like \'{{"key": "value"}}\'.')


def read_labels(pairs: list[str] | None) -> dict[str, str] | None:
    labels = {name: value for name, _, value in (pair.partition(":") for pair in pairs or ())}
    if len(labels) < len(pairs or ()) or not all(labels.values()):
        raise InvalidRequest("Write each --label as NAME:VALUE, and give each name once.")
    return labels or None


def read_time(text: str | None, name: str) -> datetime | None:
    try:
        return None if text is None else datetime.fromisoformat(text).astimezone()
    except (ValueError, OverflowError):
        raise InvalidRequest(
            f"{name} {text!r} is no time. Write it like 2030-01-31T09:00, or 2030-01-31T09:00Z."
        ) from None


def confirm(question: str, yes: bool) -> None:
    if not (yes or sys.stdin.isatty()):
        raise InvalidRequest(f"{question} There is no terminal to ask on, so pass --yes.")
    if not yes:
        typer.confirm(escape_controls(question), abort=True, err=True)


def read_budget(limits: list[str] | None) -> "Budget | None":
    from pydantic import ValidationError

    from taskloom_contract.errors import explain
    from taskloom_contract.restrictions import Budget

    if not limits:
        return None
    pairs = (limit.partition("=") for limit in limits)
    fields = {name.replace("-", "_"): None if v == "none" else v for name, _, v in pairs}
    try:
        return Budget.model_validate(fields)
    except ValidationError as error:
        raise InvalidRequest(
            f"--budget is not valid: {explain(error)}. Write NAME=VALUE or NAME=none, with one "
            f"of {', '.join(Budget.model_fields)}."
        ) from None


def _read(source: str, name: str) -> str:
    if source == "-" and sys.stdin.closed:
        raise InvalidRequest(
            f"Cannot read {name} from stdin, as another argument has used it. Give one of them "
            "directly, or its JSON as @FILE."
        )
    try:
        with sys.stdin.buffer if source == "-" else Path(source).expanduser().open("rb") as file:
            data = file.read(MAX_INPUT_BYTES + 1)
    except OSError as error:
        raise InvalidRequest(f"Cannot read {name} from {source}: {error.strerror}.") from None
    if len(data) > MAX_INPUT_BYTES:
        raise InvalidRequest(f"The input for {name} is over {MAX_INPUT_BYTES:,} bytes. Send less.")
    try:
        # Windows tools write a byte order mark, and PowerShell writes UTF-16.
        return data.decode(json.detect_encoding(data)).replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise InvalidRequest(f"The input for {name} is not Unicode. Save it as UTF-8.") from None


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is no JSON number")
