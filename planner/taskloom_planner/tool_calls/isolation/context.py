"""`ctx` in an isolated tool. It is filled in by the worker, and asks the worker for the rest."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, NoReturn, TypeAlias, TypeVar, cast

from taskloom_contract.errors import ConfigError
from taskloom_contract.resources import Artifact
from taskloom_contract.values import Json, JsonObject, plain
from taskloom_planner.tool_calls.isolation.messages import Request
from taskloom_planner.tools.artifacts import ToolArtifacts
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.waits import HowLong, Seconds

T = TypeVar("T")

Ask: TypeAlias = Callable[[Request], Any]


class IsolatedContext(ToolContext):
    def __init__(self, real: ToolContext) -> None:
        self.task_id, self.session_id = real.task_id, real.session_id
        self.tenant_id, self.user_id = real.tenant_id, real.user_id
        self.files = real.files
        self.llm_context = real.llm_context
        self._key = real.idempotency_key
        self._secret_names = tuple(real.tool_context)

    def connect(self, ask: Ask) -> None:
        """In the child, before the tool runs."""
        self._ask = ask
        self.artifacts = _Artifacts(ask)
        self.tool_context = _Secrets(self._secret_names, ask)

    @property
    def resources(self) -> NoReturn:
        raise ConfigError(
            "An isolated tool has no `ctx.resources`, which stay in the worker's process. Open "
            "what it needs inside the tool, or take out `isolated=True`."
        )

    @property
    def idempotency_key(self) -> str:
        return self._key

    async def pause_for_json(self, reason: str, payload: object, schema: JsonObject | None) -> Json:
        asked = {"reason": reason, "payload": plain(payload), "schema": schema}
        return cast(Json, self._ask(Request("pause", dict(asked))))

    async def sleep(self, name: str, how_long: HowLong) -> None:
        self._ask(Request("sleep", {"name": name, "how_long": how_long}))

    async def wait_for(self, signal: str, timeout_s: Seconds | None = None) -> Any:
        return self._ask(Request("wait_for", {"signal": signal, "timeout_s": timeout_s}))

    async def emit_chunk(self, text: str) -> None:
        self._ask(Request("emit_chunk", {"text": text}))

    def run(self, call: Coroutine[Any, Any, T]) -> T:
        with ThreadPoolExecutor(1) as thread:  # The tool's own thread may be running a loop.
            return thread.submit(copy_context().run, asyncio.run, call).result()


class _Artifacts(ToolArtifacts):
    def __init__(self, ask: Ask) -> None:
        self._ask = ask

    async def upload(self, data: bytes | str, *, name: str, type: str | None = None) -> Artifact:
        request = Request("upload", {"data": data, "name": name, "type": type})
        return cast(Artifact, self._ask(request))

    async def download(self, artifact_id: str) -> bytes:
        return cast(bytes, self._ask(Request("download", {"artifact_id": artifact_id})))

    async def read_text(self, artifact_id: str) -> str:
        return cast(str, self._ask(Request("read_text", {"artifact_id": artifact_id})))

    async def list(self) -> Sequence[Artifact]:
        return cast(Sequence[Artifact], self._ask(Request("list", {})))


class _Secrets(Mapping[str, Any]):
    """Fetched as they are read, so a client that cannot be sent fails only a tool that wants it."""

    def __init__(self, names: Sequence[str], ask: Ask) -> None:
        self._names = names
        self._ask = ask

    def __getitem__(self, name: str) -> Any:
        return self._ask(Request("tool_context", {"name": name}))

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
