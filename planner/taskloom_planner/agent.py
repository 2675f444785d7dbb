"""An agent: its settings, and the planner that decides what it does next."""

from typing import Any

from taskloom_planner.agent_settings import AgentSettings
from taskloom_planner.providers.llm import LLM
from taskloom_planner.strategies.interface import Planner


class Agent(AgentSettings):
    """A model, its tools, and the rules that it works under."""

    planner: str | Planner = "reactive"

    def __init__(self, name: str, *, llm: LLM | str, **fields: Any) -> None:
        super().__init__(name=name, llm=llm, **fields)  # type: ignore[arg-type]
