"""Test agents against a scripted model, on the real service. See the `loom` pytest fixture."""

from taskloom.testing.model import Script, ScriptedModel
from taskloom.testing.steps import call, raw, say, stall, use
from taskloom.testing.waiting import until

__all__ = ["Script", "ScriptedModel", "call", "raw", "say", "stall", "until", "use"]
