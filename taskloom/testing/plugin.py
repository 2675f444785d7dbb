"""The pytest plugin. Every pytest run in the environment imports it, so it loads nothing more."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Unpack

import pytest

from taskloom.testing.options import LoomOptions

if TYPE_CHECKING:
    from taskloom.app import App
    from taskloom.testing.loom import LoomFixture


@pytest.fixture
def loom(monkeypatch: pytest.MonkeyPatch) -> Iterator["LoomFixture"]:
    """`loom(app, **settings)` runs the app in this process, on a scripted model, for one test."""
    from taskloom.testing.loom import Loom

    monkeypatch.delenv("TASKLOOM_API_KEY", raising=False)
    with ExitStack() as runs:

        def start(app: "App", **options: Unpack[LoomOptions]) -> Loom:
            return runs.enter_context(Loom(app, **options))

        yield start
