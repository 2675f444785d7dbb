"""An agent: its settings, and the planner that decides what it does next."""

from typing import Any, Unpack

from taskloom_planner.agent_settings import AgentSettings, AgentSettingsFields
from taskloom_planner.providers.llm import LLM, LLMFields
from taskloom_planner.strategies.interface import Planner


class AgentOptions(AgentSettingsFields, total=False):
    planner: str | Planner
    """What decides the next step: a built-in planner's name, or your own."""


class Agent(AgentSettings):
    """A model, its tools, and the rules that it works under."""

    planner: str | Planner = "reactive"

    def __init__(
        self, name: str, *, llm: LLM | LLMFields | str, **fields: Unpack[AgentOptions]
    ) -> None:
        """Jobs call the agent by `name`. `llm` is a model's name, or an `LLM`."""
        given: dict[str, Any] = {"name": name, "llm": llm, **fields}
        super().__init__(**given)
