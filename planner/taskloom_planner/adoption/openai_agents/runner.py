"""Agents that tools, guardrails and hooks run. All of them go through the SDK's default runner."""

import copy
from typing import Any

from agents import Agent, Model, RunConfig, RunContextWrapper, RunResult, RunResultStreaming
from agents.run import AgentRunner, get_default_agent_runner, set_default_agent_runner

from taskloom_planner.adoption.deps import data_of
from taskloom_planner.adoption.openai_agents.copies import Copies
from taskloom_planner.adoption.openai_agents.model_calls import SteppedProvider, stepped
from taskloom_planner.adoption.openai_agents.tool_calls import note_error
from taskloom_planner.adoption.runs import Run, current_run


class _Runner(AgentRunner):
    """Outside a task, it only passes the call on."""

    def __init__(self, inner: AgentRunner) -> None:
        self.inner = inner

    async def run(self, starting_agent: Agent[Any], input: Any, **options: Any) -> RunResult:
        if (run := current_run()) is None:
            return await self.inner.run(starting_agent, input, **options)
        async with (await run.nested(starting_agent.name, _given(run, input, options))).entered():
            return await self.inner.run(Copies().of(starting_agent), input, **_within(run, options))

    def run_sync(self, starting_agent: Agent[Any], input: Any, **options: Any) -> RunResult:
        if (run := current_run()) is None:
            return self.inner.run_sync(starting_agent, input, **options)
        return run.attempt.guests.wait_for(self.run(starting_agent, input, **options))

    def run_streamed(
        self, starting_agent: Agent[Any], input: Any, **options: Any
    ) -> RunResultStreaming:
        if (run := current_run()) is None:
            return self.inner.run_streamed(starting_agent, input, **options)
        agent, given = Copies().of(starting_agent), _within(run, options)
        context = run.for_nested(agent.name, _given(run, input, options))
        return context.run(lambda: self.inner.run_streamed(agent, input, **given))


def installed() -> _Runner:
    if not isinstance(runner := get_default_agent_runner(), _Runner):
        set_default_agent_runner(runner := _Runner(runner))
    return runner


def configured(run: Run, given: RunConfig) -> RunConfig:
    config = copy.copy(given)
    if isinstance(config.model, Model):
        config.model = stepped(config.model)
    config.model_provider = SteppedProvider(config.model_provider)
    config.tracing_disabled |= not run.attempt.may_trace
    config.tool_error_formatter = config.tool_error_formatter or note_error
    # The reply is recorded, so a task that ended on a tool's wrong name could never be retried.
    config.tool_not_found_behavior = "return_error_to_model"
    return config


def _within(run: Run, options: dict[str, Any]) -> dict[str, Any]:
    given = options.get("run_config") or {}
    config = configured(run, RunConfig(**given) if isinstance(given, dict) else given)
    if getattr(config.call_model_input_filter, "__module__", "").startswith("taskloom_planner"):
        config.call_model_input_filter = None  # Steering is for the task's own agent.
    return {**options, "run_config": config}


def _given(run: Run, said: object, options: dict[str, Any]) -> str:
    context = options.get("context")
    context = context.context if isinstance(context, RunContextWrapper) else context
    return str(said) + ("" if context is run.attempt.deps else data_of(context))
