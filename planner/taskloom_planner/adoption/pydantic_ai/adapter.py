"""Runs an agent with `Durability` added for the length of one attempt."""

from collections.abc import Sequence
from typing import Any, cast

from pydantic_ai import (
    DeferredToolRequests,
    ModelMessage,
    ModelRequest,
    UnexpectedModelBehavior,
    UsageLimits,
    UserError,
)
from pydantic_ai.agent import AbstractAgent
from pydantic_ai.capabilities import ReinjectSystemPrompt
from pydantic_ai.direct import model_request
from pydantic_ai.durable_exec import replay_scope
from pydantic_ai.models import infer_model

from taskloom_contract.errors import ConfigError, TaskloomError
from taskloom_planner.adoption.adapter import Adapter, Ended
from taskloom_planner.adoption.proxy import renamed
from taskloom_planner.adoption.pydantic_ai import messages
from taskloom_planner.adoption.pydantic_ai.runs import durable, install
from taskloom_planner.adoption.pydantic_ai.survey import survey_of
from taskloom_planner.adoption.runs import Run
from taskloom_planner.messages import Message
from taskloom_planner.providers.diagnosis import OUTPUT_TOKENS, TEST_QUERY

AnyAgent = AbstractAgent[Any, Any]


class PydanticAI(Adapter):
    framework = "pydantic-ai"
    bad_replies = (UnexpectedModelBehavior,)

    def __init__(self, agent: AnyAgent) -> None:
        self._agent = agent
        self.survey = survey_of(agent)
        install()
        try:
            with durable(agent):
                pass
        except UserError as error:
            raise ConfigError(f"Cannot adopt the agent. {error}") from error

    async def converse(self, run: Run, history: object, news: Sequence[Message]) -> Ended:
        job, deps = run.attempt.host.job, run.attempt.deps
        *earlier, latest = news
        past = [*cast(list[ModelMessage], history or []), *map(messages.theirs, earlier)]
        model = self._agent.model
        with replay_scope():
            result = await self._agent.run(
                messages.content_of(latest),
                message_history=past,
                deps=deps,
                model=renamed(infer_model(model), run.model_name, "_model_name")
                if model and run.model_name
                else None,
                instructions=lambda: run.context,
                # It adds an agent's system prompt only to a conversation that has no past.
                capabilities=[ReinjectSystemPrompt()] if past else None,
                usage_limits=UsageLimits(request_limit=None),  # The task's budget is the limit.
                run_id=f"{job.task_id}-{len(past)}",
                conversation_id=f"{job.tenant_id}/{job.session_id}",
                infer_name=False,
            )
        if isinstance(result.output, DeferredToolRequests):
            name = result.output.approvals[0].tool_name
            raise TaskloomError(
                f"The tool {name!r} needs an approval, but is not durable. Put it in a toolset, "
                "and take out `durable=False`.",
                code="planner_error",
            )
        return Ended(result.output, result.all_messages())

    async def check_model(self) -> str:
        if self._agent.model is None:
            raise ConfigError("a capability chooses the model for each run, so none can be tested")
        model = infer_model(self._agent.model)
        asked = [ModelRequest.user_text_prompt(TEST_QUERY)]
        reply = await model_request(model, asked, model_settings={"max_tokens": OUTPUT_TOKENS})
        return reply.model_name or model.model_name


def adapter_for(agent: object) -> Adapter:
    if not isinstance(agent, AbstractAgent):
        raise ConfigError(f"Cannot adopt a {type(agent).__name__}. Give a Pydantic AI `Agent`.")
    return PydanticAI(agent)
