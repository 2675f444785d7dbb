"""Runs the graph without a checkpointer, since the journal does that job."""

from collections.abc import Sequence
from typing import Any, cast

from langchain.agents.structured_output import StructuredOutputError
from langchain_core.messages import HumanMessage
from langsmith import tracing_context
from pydantic import TypeAdapter

from taskloom_contract.errors import ConfigError
from taskloom_planner.adoption.adapter import Adapter, Ended, Survey
from taskloom_planner.adoption.langchain import messages, side_calls
from taskloom_planner.adoption.langchain.graphs import Copies, is_agent, parts_of
from taskloom_planner.adoption.langchain.model_calls import name_of
from taskloom_planner.adoption.runs import Run
from taskloom_planner.messages import Message
from taskloom_planner.providers.diagnosis import TEST_QUERY


class LangChain(Adapter):
    framework = "langchain"
    bad_replies = (StructuredOutputError,)

    def __init__(self, graph: Any) -> None:
        parts = parts_of(graph)
        self._model = parts["model"]
        schema = getattr(parts["initial_response_format"], "schema", str)
        self.survey = Survey(
            model=name_of(self._model),
            output=Any if isinstance(schema, dict) else schema,
            deps=graph.context_schema,
        )
        self._graph = Copies(self.survey).main(graph)

    async def converse(self, run: Run, history: object, news: Sequence[Message]) -> Ended:
        state, job = cast(dict[str, Any], history or {"messages": []}), run.attempt.host.job
        side_calls.install()
        with tracing_context(enabled=None if run.attempt.may_trace else False):
            state = await self._graph.ainvoke(
                {**state, "messages": [*state["messages"], *map(messages.theirs, news)]},
                {"configurable": {"thread_id": f"{job.tenant_id}/{job.session_id}"}},
                context=run.attempt.deps,
            )
        typed, text = state.pop("structured_response", None), str(state["messages"][-1].text)
        if typed is not None or self.survey.output is str:
            return Ended(text if typed is None else typed, state)
        try:
            return Ended(TypeAdapter[Any](cast(Any, self.survey.output)).validate_json(text), state)
        except ValueError:
            raise StructuredOutputError("it has ended without its structured response") from None

    async def check_model(self) -> str:
        await self._model.ainvoke([HumanMessage(TEST_QUERY)])
        return name_of(self._model)


def adapter_for(agent: object) -> Adapter:
    if not is_agent(agent):
        raise ConfigError(
            "Cannot adopt this graph: only what `create_agent` or `create_deep_agent` returns can "
            "be. Write a graph of your own as a `@workflow` that runs its agents."
        )
    return LangChain(agent)
