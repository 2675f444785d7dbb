"""Which step each of the engine's operations becomes."""

from collections.abc import Callable, Sequence
from typing import Any

from pydantic_ai import durable_exec as engine

from taskloom_contract.values import Json, plain
from taskloom_planner.adoption.pydantic_ai import messages
from taskloom_planner.adoption.pydantic_ai.model_calls import call_model
from taskloom_planner.adoption.pydantic_ai.tool_calls import call_tool
from taskloom_planner.adoption.runs import Done, Run, current_run

Operation = engine.DurableOperation[Any, Any, Any]


class Backend(engine.DurableOperationBackend[dict[str, Any]]):
    def bind(self, operation: Operation) -> "_Bound":
        return _Bound(operation)

    def config_for_tool(
        self, operation: Operation, *, tool: object, tool_name: str
    ) -> dict[str, Any]:
        return {}

    def registrations(self) -> Sequence[Callable[..., object]]:
        return ()


class _Bound(engine.BoundDurableOperation[Any, Any, Any]):
    def __init__(self, operation: Operation) -> None:
        self._operation = operation

    @property
    def operation(self) -> Operation:
        return self._operation

    async def __call__(self, params: Any, *, config: object = None) -> Any:
        operation, run, has_run = self._operation, current_run(), False
        if run is None:
            return await operation.handler(params)

        async def work(given: Any) -> tuple[Any, Json]:
            nonlocal has_run
            has_run = True
            with engine.durable_unit_scope():
                result = await operation.handler(given)
            return result, plain(operation.result_codec.dump(result))

        try:
            match operation.operation_id:
                case engine.ModelRequestId(model_name=name):
                    stored = await call_model(run, name, params, work)
                case engine.ModelCompactMessagesId(model_name=name):
                    stored = await call_model(run, name, params, work)
                case engine.ToolsetCallToolId():
                    stored = await call_tool(run, params, work)
                case _:
                    stored = await _other(run, operation, params, work)
        finally:
            engine.record_durable_unit(executed=has_run)
        return operation.result_codec.load(stored)


async def _other(run: Run, operation: Operation, params: Any, work: Callable[[Any], Any]) -> Json:
    async def done() -> Done:
        result, stored = await work(params)
        if (usage := getattr(result, "usage_delta", None)) and usage.total_tokens:
            return Done(stored, messages.counts_of(usage), params.run_context.model.model_name)
        return Done(stored)

    match operation.operation_id, params:
        case _, engine.WorkspaceCallParams():
            name, key = "workspace", repr(params.call)
        case engine.CapabilityOperationId(capability, operation=method), _:
            # Other arguments may hold the times of messages, which a replay gives anew.
            simple = [v for v in params.arguments.values() if isinstance(v, str | int | float)]
            name, key = f"{capability}.{method}", repr((params.run_context.tool_call_id, simple))
        case engine.ToolsetValidateToolArgumentsId(), _:
            name, key = f"validate {params.name}", params.ctx.tool_call_id or ""
        case other, _:
            name, key = type(other).__name__.removesuffix("Id"), ""
    return await run.once(name, key, done)
