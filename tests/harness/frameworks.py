"""The same agent in each framework that can be adopted, on a model server of the test's own."""

import asyncio
import os

import agents
import pydantic_ai
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_openai import ChatOpenAI
from openai import AsyncOpenAI, DefaultAsyncHttpxClient
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

MODEL = "gpt-4.1"

agents.set_tracing_disabled(True)
os.environ["LANGSMITH_TRACING"] = "false"


class Framework:
    def __init__(self, url):
        self.url = url

    def client(self):
        return AsyncOpenAI(base_url=self.url, api_key="none", max_retries=0)


class PydanticAI(Framework):
    def model(self):
        return OpenAIChatModel(MODEL, provider=OpenAIProvider(openai_client=self.client()))

    def agent(self, *tools, output=str, approve=(), **more):
        listed = [pydantic_ai.Tool(t, requires_approval=t.__name__ in approve) for t in tools]
        outputs = [output, pydantic_ai.DeferredToolRequests] if approve else output
        given = {"model": self.model(), "system_prompt": "Be brief.", "name": "theirs"} | more
        return pydantic_ai.Agent(tools=listed, output_type=outputs, **given)

    def caller(self, inner):
        async def ask(question: str) -> str:
            """Ask the expert."""
            return (await inner.run(question)).output

        return ask

    def sync_caller(self, inner):
        def ask(question: str) -> str:
            """Ask the expert."""
            return asyncio.run(inner.run(question)).output

        return ask


class OpenAIAgents(Framework):
    def model(self):
        return agents.OpenAIResponsesModel(MODEL, self.client())

    def agent(self, *tools, output=None, approve=(), **more):
        listed = [
            agents.function_tool(t, needs_approval=t.__name__ in approve) if callable(t) else t
            for t in tools
        ]
        given = {"model": self.model(), "instructions": "Be brief.", "name": "theirs"} | more
        return agents.Agent(tools=listed, output_type=output, **given)

    def caller(self, inner):
        async def ask(question: str) -> str:
            """Ask the expert."""
            return (await agents.Runner.run(inner, question)).final_output

        return ask

    def sync_caller(self, inner):
        def ask(question: str) -> str:
            """Ask the expert."""
            return agents.Runner.run_sync(inner, question).final_output

        return ask


class LangChain(Framework):
    def model(self):
        return ChatOpenAI(
            model=MODEL,
            base_url=self.url,
            api_key="none",
            max_retries=0,
            use_responses_api=False,
            http_async_client=DefaultAsyncHttpxClient(),
        )

    def agent(self, *tools, output=None, approve=(), **more):
        asking = [HumanInTheLoopMiddleware(dict.fromkeys(approve, True))] if approve else []
        given = {"model": self.model(), "system_prompt": "Be brief.", "middleware": asking} | more
        return create_agent(tools=tools, response_format=output, **{"name": "theirs"} | given)

    def caller(self, inner):
        async def ask(question: str) -> str:
            """Ask the expert."""
            return (await inner.ainvoke({"messages": [("user", question)]}))["messages"][-1].text

        return ask

    def sync_caller(self, inner):
        def ask(question: str) -> str:
            """Ask the expert."""
            return inner.invoke({"messages": [("user", question)]})["messages"][-1].text

        return ask


FRAMEWORKS = {"pydantic-ai": PydanticAI, "openai-agents": OpenAIAgents, "langchain": LangChain}
