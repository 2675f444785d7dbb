"""What both of OpenAI's APIs are told about caching a prompt."""

from collections.abc import Sequence
from functools import lru_cache

from taskloom_contract.values import Json, JsonObject
from taskloom_planner.providers import wire
from taskloom_planner.providers.api import Call
from taskloom_planner.providers.dialect import Dialect

BREAKPOINT = "prompt_cache_breakpoint"
FIELDS = frozenset({BREAKPOINT, "prompt_cache_key", "prompt_cache_options"})

_SHORT_CACHE_S = 25 * 60


def add_settings(fields: JsonObject, call: Call, system: Sequence[str]) -> None:
    dialect = call.dialect
    if system and (dialect.cache_breakpoints or dialect.provider in ("openai", "azure")):
        fields.setdefault("prompt_cache_key", _key(system[0]))
    if dialect.cache_breakpoints and call.request.gap_s > _SHORT_CACHE_S:
        fields.setdefault("prompt_cache_options", {"ttl": "12h"})


def marked_instructions(system: Sequence[str], dialect: Dialect, part_type: str) -> bytes | None:
    """The provider marks the prompt's end. Tasks share their instructions only by this mark."""
    if not (system and dialect.cache_breakpoints) or BREAKPOINT in dialect.refused:
        return None
    shared, *own = system
    content: list[Json] = [{"type": part_type, "text": shared, BREAKPOINT: {"mode": "explicit"}}]
    content += [{"type": part_type, "text": text} for text in own]
    return wire.dump({"role": "system", "content": content})


@lru_cache(maxsize=256)
def _key(shared: str) -> str:
    """Sends the requests that begin alike to the same cache."""
    return f"taskloom-{wire.short_hash(shared)}"
