"""The jobs of the cost benchmark: their sizes, their models and their script."""

from dataclasses import replace

from benchmarks.script import reply
from taskloom.testing import ScriptedModel
from taskloom.testing.steps import Reply, Request

MODELS = {"chat": "gpt-6-luna", "responses": "gpt-6-luna", "messages": "claude-sonnet-5-5"}
WINDOW = "8h"
TURNS = 10
REPLY_S = 0.5
"""So that calls are under way when the worker is killed."""

INSTRUCTION_TOKENS = 3000
TOOLS = 8
TOOL_TOKENS = 100
RESULT_TOKENS = 300
REMARK_TOKENS = 80


def prose(tokens: int) -> str:
    """Text that the scripted model counts as so many tokens."""
    return ("Check each record before you rely on it. " * tokens)[: 4 * tokens].strip()


def script(model: ScriptedModel) -> None:
    model.default(_reply)


def _reply(request: Request) -> Reply:
    plain = reply(request)
    return replace(plain, text=plain.text or prose(REMARK_TOKENS))
