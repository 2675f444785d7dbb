"""`taskloom erase`."""

import time
from typing import Annotated, Literal

import typer

from taskloom.cli import options as o
from taskloom.cli.terminal import emit, remark
from taskloom_contract.errors import Unavailable

_POLL_S = 0.5


def erase(
    kind: Literal["user", "session"],
    subject: Annotated[str, typer.Argument(metavar="ID")],
    yes: o.Yes = False,
    url: o.Url = None,
) -> None:
    """Cancel and erase all that is stored of a user or a session."""
    client = o.connect(url)
    o.confirm(f"Erase the {kind} {subject!r} for good?", yes)
    erasure = client.erase_user(subject) if kind == "user" else client.erase_session(subject)
    if not erasure.done:
        remark(f"Erasure {erasure.id} is stored. Waiting for a worker to finish it.")
    while not erasure.done:
        if erasure.error:
            raise Unavailable(f"The erasure is held up, and will be tried again. {erasure.error}")
        time.sleep(_POLL_S)
        erasure = client.erasure(erasure.id)
    emit(f"The {kind} is erased. Tasks: {erasure.tasks:,}.")
    if not erasure.tasks:
        remark(f"No task had the {kind} {subject!r}. Check the id, unless you expected that.")
