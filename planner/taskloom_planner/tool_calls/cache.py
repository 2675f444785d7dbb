"""Results of `pure` and `read` tools, kept for `cache_ttl_s`."""

import hashlib
import json
from collections.abc import Sequence

from taskloom_contract.values import JsonObject
from taskloom_planner.journal import parts
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import ToolFinished
from taskloom_planner.tool_calls.state import CallState
from taskloom_planner.tools.definition import Tool

MAX_CACHED_CHARS = 1_000_000


class CachedResult:
    """One call's place in the cache. The host confines it to the tenant and `tool_context`."""

    def __init__(self, host: Host, call: CallState, tool: Tool, ttl_s: float) -> None:
        self._cache = host.cache
        self._call = call
        self._ttl_s = ttl_s
        # Two agents may have different tools of one name, and a tool with `ctx` may answer by it.
        seen = [host.job.user_id, host.llm_context] if tool.signature.takes_context else None
        asked = json.dumps([host.job.agent, tool.name, call.args, seen], sort_keys=True)
        self._key = f"tool:{hashlib.sha256(asked.encode()).hexdigest()}"

    async def get(self) -> ToolFinished | None:
        if (found := await self._cache.get(self._key)) is None:
            return None
        self._call.cached = True
        images = found["images"] if isinstance(found["images"], list) else ()
        return self._call.succeeded(found["result"], [str(image) for image in images])

    async def put(self, record: ToolFinished, images: Sequence[str]) -> None:
        # Artifacts belong to one session, and the answer to a pause to one call.
        paused = self._call.step.recorded(parts.pause_answer(0)) is not None
        private = record.artifacts or record.files or self._call.is_private or paused
        if record.error or record.cached or private:
            return
        value: JsonObject = {"result": record.result, "images": [*images] or None}
        if len(json.dumps(value)) <= MAX_CACHED_CHARS:
            await self._cache.put(self._key, value, self._ttl_s)
