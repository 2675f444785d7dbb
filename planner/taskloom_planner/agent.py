"""An agent: its settings, and the planner that decides what it does next."""

from typing import Any, Generic, Unpack, overload

from pydantic import BaseModel
from typing_extensions import TypeVar

from taskloom_planner.agent_settings import AgentSettings, AgentSettingsFields
from taskloom_planner.providers.llm import LLM, LLMFields
from taskloom_planner.strategies.interface import Planner

Out = TypeVar("Out", default=Any, covariant=True)
Typed = TypeVar("Typed", bound=BaseModel)


class AgentOptions(AgentSettingsFields, total=False):
    planner: str | Planner
    """What decides the next step: a built-in planner's name, or your own."""


class Agent(AgentSettings, Generic[Out]):
    """A model, its tools, and the rules that it works under. `Out` is what a workflow gets."""

    planner: str | Planner = "reactive"

    @overload
    def __init__(
        self: "Agent[str]",
        name: str,
        *,
        llm: LLM | LLMFields | str,
        output: None = None,
        **fields: Unpack[AgentOptions],
    ) -> None: ...
    @overload
    def __init__(
        self: "Agent[Typed]",
        name: str,
        *,
        llm: LLM | LLMFields | str,
        output: type[Typed],
        **fields: Unpack[AgentOptions],
    ) -> None: ...
    @overload
    def __init__(
        self: "Agent[Any]",
        name: str,
        *,
        llm: LLM | LLMFields | str,
        output: type[BaseModel] | None,
        **fields: Unpack[AgentOptions],
    ) -> None: ...
    def __init__(
        self,
        name: str,
        *,
        llm: LLM | LLMFields | str,
        output: type[BaseModel] | None = None,
        **fields: Unpack[AgentOptions],
    ) -> None:
        """Jobs call the agent by `name`. `llm` is a model's name, or an `LLM`.

        `output` is the class of a typed answer.
        """
        given: dict[str, Any] = {"name": name, "llm": llm, "output": output, **fields}
        super().__init__(**given)
