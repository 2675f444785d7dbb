"""Taskloom as one of Pydantic AI's durable engines."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pydantic_ai import AbstractToolset, DeferredToolRequests, DeferredToolResults, RunContext
from pydantic_ai.agent import AbstractAgent, WrapperAgent
from pydantic_ai.capabilities import (
    AbstractCapability,
    CombinedCapability,
    WrapModelRequestHandler,
)
from pydantic_ai.durable_exec import JSON_CODEC, BaseDurabilityCapability, DurabilityEngineSpec
from pydantic_ai.messages import ModelResponse
from pydantic_ai.models import Model, ModelRequestContext
from pydantic_ai.models.wrapper import WrapperModel
from pydantic_ai.output import OutputContext

from taskloom_planner.adoption.packing import Unpackable
from taskloom_planner.adoption.pydantic_ai.backend import Backend
from taskloom_planner.adoption.pydantic_ai.model_calls import Streaming
from taskloom_planner.adoption.pydantic_ai.other_calls import call_output_function, call_outside
from taskloom_planner.adoption.pydantic_ai.outer import Outer
from taskloom_planner.adoption.pydantic_ai.toolsets import CARRIER, is_stepped
from taskloom_planner.adoption.runs import current_run
from taskloom_planner.adoption.tool_steps import Call

_BACKEND = Backend()


class Durability(BaseDurabilityCapability[Any]):
    """The innermost capability. It brings `Outer` along."""

    engine_spec = DurabilityEngineSpec(
        engine_name="Taskloom",
        durable_unit_noun="step",
        durable_container_noun="task",
        codec=JSON_CODEC,
        serialization_failure=lambda error: Unpackable("a value that has no JSON form"),
        accepts_cancellation_token=True,
    )

    @property
    def in_durable_context(self) -> bool:
        return current_run() is not None

    def get_durable_operation_backend(self) -> Backend:
        return _BACKEND

    def for_agent(self, agent: AbstractAgent[Any, Any]) -> AbstractCapability[Any]:
        bound = super().for_agent(_WithCarrier(agent))
        parts = bound.capabilities if isinstance(bound, CombinedCapability) else [bound]
        carrier = parts[-1].get_wrapper_toolset(CARRIER)
        assert carrier is not None
        return CombinedCapability([Outer(carrier), *parts])

    def get_wrapper_model(self, model: Model) -> Model:
        return Streaming(model)

    async def wrap_model_request(
        self,
        ctx: RunContext[Any],
        *,
        request_context: ModelRequestContext,
        handler: WrapModelRequestHandler,
    ) -> ModelResponse:
        self._admit(request_context.model)
        return await super().wrap_model_request(
            ctx, request_context=request_context, handler=handler
        )

    async def before_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        self._admit(request_context.model)
        return await super().before_model_request(ctx, request_context)

    async def prepare_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        self._admit(request_context.model)
        return await super().prepare_model_request(ctx, request_context)

    async def handle_deferred_tool_calls(
        self, ctx: RunContext[Any], *, requests: DeferredToolRequests
    ) -> DeferredToolResults | None:
        """Gets what the agent's own handlers have left."""
        if (run := current_run()) is None:
            return None
        results = DeferredToolResults()
        for call in requests.approvals:
            if is_stepped(ctx.tools.get(call.tool_name)):
                # The call's step asks the person.
                run.require_approval(partial(_has_id, call.tool_call_id))
                results.approvals[call.tool_call_id] = True
        for call in requests.calls:
            about = ctx.tools.get(call.tool_name), requests.metadata.get(call.tool_call_id)
            results.calls[call.tool_call_id] = await call_outside(run, call, *about)
        return results

    async def wrap_output_process(
        self, ctx: RunContext[Any], *, output_context: OutputContext, output: Any, handler: Any
    ) -> Any:
        if (run := current_run()) and output_context.has_function and not ctx.partial_output:
            return await call_output_function(run, output_context, output, handler)
        return await handler(output)

    def _admit(self, model: Model) -> None:
        """Other engines send a model's name to another process, and so refuse unknown objects."""
        inner = model
        while isinstance(inner, WrapperModel):
            if type(inner).__module__.startswith("pydantic_ai.durable_exec"):
                return
            inner = inner.wrapped
        if self.in_durable_context and self.agent and model is not self.agent.model:
            self.register_model(f"{model.model_id}#{id(model)}", model)


class _WithCarrier(WrapperAgent[Any, Any]):
    @property
    def toolsets(self) -> Sequence[AbstractToolset[Any]]:
        return [CARRIER]

    @property
    def model(self) -> Model | str:
        """An agent with none is given one for each run."""
        return self.wrapped.model or "unknown"


def _has_id(call_id: str, call: Call) -> bool:
    return call.id == call_id
