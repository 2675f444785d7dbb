"""Results of `pure` and `read` tools, kept for `cache_ttl_s`."""

import hashlib
import json

from taskloom_planner.journal.host import Host, Record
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

    async def get(self) -> Record | None:
        if (found := await self._cache.get(self._key)) is None:
            return None
        self._call.cached = True
        return self._call.succeeded(found["result"], found["images"])

    async def put(self, record: Record) -> None:
        data = record.data
        # Artifacts belong to one session, and the answer to a pause to one call.
        paused = self._call.step.recorded("pause:0") is not None
        private = data["artifacts"] or self._call.read_artifacts or paused
        if "error" in data or data["cached"] or private:
            return
        value = {"result": data["result"], "images": data.get("images")}
        if len(json.dumps(value)) <= MAX_CACHED_CHARS:
            await self._cache.put(self._key, value, self._ttl_s)
