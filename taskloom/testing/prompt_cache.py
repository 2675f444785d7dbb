"""The providers' prompt caches. A token is four characters of JSON."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, NamedTuple

_MIN_TOKENS = 1024
_ANTHROPIC_LOOKBACK = 20
_OPENAI_WRITES = 4
_LIFETIME_S = {"5m": 300, "30m": 1800, "1h": 3600, "12h": 43_200}


class Block(NamedTuple):
    """A piece of a prompt, at whose end a cached prefix can end."""

    content: object
    context: object = None
    """What must match too, but has no tokens, such as the role."""
    ttl: str | None = None
    """Set if the request marks this block."""


@dataclass(slots=True)
class InputTokens:
    total: int
    read: int = 0
    written_by_ttl: dict[str, int] = field(default_factory=dict)

    @property
    def written(self) -> int:
        return sum(self.written_by_ttl.values())


class PromptCache:
    def __init__(self) -> None:
        self._entries: dict[bytes, tuple[float, str]] = {}

    def anthropic(self, request: Mapping[str, Any], blocks: Sequence[Block]) -> InputTokens:
        """Write at each mark, and read at a mark or up to 20 blocks before one."""
        marks = {at: block.ttl for at, block in enumerate(blocks) if block.ttl}
        near = {at for mark in marks for at in range(max(0, mark - _ANTHROPIC_LOOKBACK), mark + 1)}
        return self._use(request["model"], blocks, near, marks)

    def openai(self, request: Mapping[str, Any], blocks: Sequence[Block]) -> InputTokens:
        """Write at the latest breakpoints, and read at any that was written."""
        marks = {at: block.ttl for at, block in enumerate(blocks) if block.ttl}
        readable: Iterable[int] = marks
        if (request.get("prompt_cache_options") or {}).get("mode") != "explicit":
            marks.setdefault(len(blocks) - 1, _openai_ttl(request))
            readable = range(len(blocks))
        scope = f"{request['model']} {request.get('prompt_cache_key')}"
        return self._use(scope, blocks, readable, dict(list(marks.items())[-_OPENAI_WRITES:]))

    def _use(
        self, scope: str, blocks: Sequence[Block], readable: Iterable[int], marks: Mapping[int, str]
    ) -> InputTokens:
        digest, total, prefixes = hashlib.sha256(scope.encode()), 0, []
        for block in blocks:
            text = json.dumps(block.content)
            digest.update(f"{block.context}{text}".encode())
            total += len(text) // 4
            prefixes.append((digest.digest(), total))
        tokens, now = InputTokens(total), monotonic()
        for at in sorted(readable):
            key, size = prefixes[at]
            expires, ttl = self._entries.get(key, (0, ""))
            if expires > now:
                tokens.read = size
                self._entries[key] = now + _LIFETIME_S[ttl], ttl
        covered = tokens.read
        for at, ttl in marks.items():
            key, size = prefixes[at]
            if size >= _MIN_TOKENS:
                self._entries[key] = now + _LIFETIME_S[ttl], ttl
                if size > covered:
                    tokens.written_by_ttl[ttl] = tokens.written_by_ttl.get(ttl, 0) + size - covered
                    covered = size
        return tokens


def openai_blocks(
    request: Mapping[str, Any], head: Iterable[object], items: Iterable[Mapping[str, Any]]
) -> list[Block]:
    """The prompt of either OpenAI API: its tools and such, and then its messages or items."""
    blocks = [Block(piece) for piece in head if piece]
    for item in items:
        parts = item.get("content") or item.get("output") or []
        rest = {key: value for key, value in item.items() if key not in ("content", "output")}
        if rest.get("type") == "message":
            del rest["type"]
        blocks.append(Block(rest))
        for part in [{"text": parts}] if isinstance(parts, str) else parts:
            mark: Any = part.get("prompt_cache_breakpoint")
            content = part.get("text") or without(part, "prompt_cache_breakpoint")
            blocks.append(Block(content, ttl=mark and mark.get("ttl", _openai_ttl(request))))
    return blocks


def without(block: Mapping[str, Any], mark: str) -> dict[str, Any]:
    return {key: value for key, value in block.items() if key != mark}


def _openai_ttl(request: Mapping[str, Any]) -> str:
    return str((request.get("prompt_cache_options") or {}).get("ttl", "30m"))
