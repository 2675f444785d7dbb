"""Runs an agent, and goes on from the one that it has handed off to."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, cast

import agents
from agents import (
    Agent,
    Model,
    ModelProvider,
    ModelSettings,
    ModelTracing,
    MultiProvider,
    RunConfig,
)

from taskloom_contract.errors import ConfigError
from taskloom_planner.adoption.adapter import Adapter, Ended
from taskloom_planner.adoption.openai_agents import messages, runner, servers
from taskloom_planner.adoption.openai_agents.copies import Copies
from taskloom_planner.adoption.openai_agents.model_calls import name_of
from taskloom_planner.adoption.openai_agents.steering import Steering
from taskloom_planner.adoption.openai_agents.survey import survey_of
from taskloom_planner.adoption.runs import Run
from taskloom_planner.messages import Message
from taskloom_planner.providers.diagnosis import OUTPUT_TOKENS, TEST_QUERY


class OpenAIAgents(Adapter):
    framework = "openai-agents"
    bad_replies = (agents.ModelBehaviorError, agents.OutputGuardrailTripwireTriggered)
    tripwires = (
        agents.InputGuardrailTripwireTriggered,
        agents.ToolInputGuardrailTripwireTriggered,
        agents.ToolOutputGuardrailTripwireTriggered,
    )

    def __init__(self, agent: Agent[Any]) -> None:
        self._agent = agent
        self.survey = survey_of(agent)

    async def converse(self, run: Run, history: object, news: Sequence[Message]) -> Ended:
        agent, past = cast(tuple[Agent[Any], list[Any]], history or (Copies().of(self._agent), []))
        steering, job = Steering(run), run.attempt.host.job
        config = RunConfig(
            model_provider=self._provider,
            call_model_input_filter=steering.filter,
            workflow_name=self._agent.name,
            group_id=job.session_id,
        )
        result = await runner.installed().inner.run(
            agent,
            [*past, *map(messages.theirs, news)] if past or not _is_bare(news) else news[0].content,
            context=run.attempt.deps,
            max_turns=None,  # The task's budget is the limit.
            run_config=runner.configured(run, config),
        )
        return Ended(
            result.final_output, (result.last_agent, steering.put_in(result.to_input_list()))
        )

    async def check_model(self) -> str:
        model = self._agent.model
        model = model if isinstance(model, Model) else MultiProvider().get_model(model)
        await model.get_response(
            None,
            TEST_QUERY,
            ModelSettings(max_tokens=OUTPUT_TOKENS),
            [],
            None,
            [],
            ModelTracing.DISABLED,
            previous_response_id=None,
            conversation_id=None,
            prompt=None,
        )
        return name_of(model)

    async def aclose(self) -> None:
        await servers.close()
        if provider := vars(self).pop("_provider", None):
            await provider.aclose()

    @cached_property
    def _provider(self) -> ModelProvider:
        return MultiProvider()


def adapter_for(agent: object) -> Adapter:
    if not isinstance(agent, Agent):
        raise ConfigError(f"Cannot adopt a {type(agent).__name__}. Give an `agents.Agent`.")
    return OpenAIAgents(agent)


def _is_bare(news: Sequence[Message]) -> bool:
    """Input guardrails are often written for a text, and not for a list."""
    return len(news) == 1 and not (news[0].images or news[0].documents)
