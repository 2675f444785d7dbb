"""The pytest plugin. Every pytest run in the environment imports it, so it loads nothing more."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from taskloom.app import App
    from taskloom.testing.loom import Loom


@pytest.fixture
def loom(monkeypatch: pytest.MonkeyPatch) -> Iterator[Callable[..., "Loom"]]:
    """`loom(app, **settings)` runs the app in this process, on a scripted model, for one test."""
    from taskloom.testing.loom import Loom

    monkeypatch.delenv("TASKLOOM_API_KEY", raising=False)
    with ExitStack() as runs:

        def start(app: "App", **settings: Any) -> Loom:
            return runs.enter_context(Loom(app, **settings))

        yield start
