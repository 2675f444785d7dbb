"""One Pydantic AI agent, which each system makes durable in its own way."""

from collections.abc import Awaitable, Callable
from typing import Any

from pydantic_ai import Agent, Tool
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

from benchmarks.agent import sdk


def pydantic_agent(lookup: Callable[[str], Awaitable[str]], *capabilities: Any) -> Agent[None, str]:
    model = OpenAIChatModel("scripted", provider=OpenAIProvider(openai_client=sdk()))
    return Agent(
        model, name="adopted", tools=[Tool(lookup, name="lookup")], capabilities=capabilities
    )
