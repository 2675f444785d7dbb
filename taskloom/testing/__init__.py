"""Test agents against a scripted model, on the real service. See the `loom` pytest fixture."""

from typing import TYPE_CHECKING

from taskloom.testing.model import Script, ScriptedModel
from taskloom.testing.steps import call, raw, say, stall, use
from taskloom.testing.waiting import until

if TYPE_CHECKING:
    from taskloom.testing.loom import Loom, LoomFixture
else:

    def __getattr__(name):
        # `Loom` loads the whole service, and pytest imports this package on every run.
        if name not in ("Loom", "LoomFixture"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from taskloom.testing import loom

        return getattr(loom, name)


__all__ = [
    "Loom",
    "LoomFixture",
    "Script",
    "ScriptedModel",
    "call",
    "raw",
    "say",
    "stall",
    "until",
    "use",
]
