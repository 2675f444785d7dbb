"""Reasoning that must come back unchanged. The proof travels in the conversation itself."""

import hashlib
from collections.abc import Sequence

from taskloom.testing.api import require
from taskloom.testing.conversation import Message

_PREFIX = "scripted-"


def seal(api: str, thought: str) -> str:
    """The signature, or the encrypted content, of this reasoning."""
    return _PREFIX + _digest(f"{api} {thought}")


def is_forged(api: str, thought: str, sealed: str) -> bool:
    """Whether our seal is on other reasoning, or from another API. A `raw` reply's is let pass."""
    return sealed.startswith(_PREFIX) and sealed != seal(api, thought)


def call_suffix(api: str, model: str) -> str:
    """The end of the id of a call that this model made after reasoning."""
    return f"_t{_digest(f'{api} {model}')[:6]}"


def check_returned(api: str, model: str, messages: Sequence[Message]) -> None:
    """Refuse if the latest reply has lost its reasoning. Another model's is not asked for."""
    latest = next((m for m in reversed(messages) if m["role"] == "assistant"), {})
    for call in latest.get("tool_calls") or ():
        require(
            "reasoning" in latest or not call["id"].endswith(call_suffix(api, model)),
            f"The tool call {call['id']} came back without the reasoning that preceded it.",
        )


def _digest(text: str) -> str:
    return hashlib.sha256(ascii(text).encode()).hexdigest()[:32]
