"""What each framework's adapter provides."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from taskloom_planner.adoption.runs import Run
from taskloom_planner.messages import Message
from taskloom_planner.strategies.interface import ModelChecker


@dataclass
class Survey:
    """What can be learned of an agent, and of those that it reaches, without running it."""

    model: str = "unknown"
    output: object = str
    """The type of its answer."""
    deps: type | None = None
    """The class of the dependencies that it cannot run without."""
    tools: set[str] = field(default_factory=set)
    has_more_tools: bool = False
    """Such as an MCP server's, which are known only on a worker."""
    agent_tools: set[str] = field(default_factory=set)
    """The tools that run another agent."""
    wrappers: set[str] = field(default_factory=set)
    """Those of them that the framework has made, and that do nothing else."""
    gaps: list[str] = field(default_factory=list)
    """What is not durable, each in a sentence with its remedy."""

    def add_gap(self, gap: str) -> None:
        if gap not in self.gaps:
            self.gaps.append(gap)

    def add_hook(self, hook: str) -> None:
        self.add_gap(
            f"Its {hook} is not a step, so it runs again after each wait or crash. Keep effects "
            "in tools, and let it decide the same each time."
        )

    def add_hosted_mcp(self, server: object) -> None:
        self.add_gap(
            f"The provider calls the hosted MCP server {server!r}, past every rule, and again "
            "after a crash in that turn. Have the agent connect to the server itself."
        )


@dataclass(frozen=True)
class Ended:
    output: object
    history: object
    """The framework's own form of the conversation."""


class Adapter(ModelChecker):
    """Made from the user's agent, which it never changes. Raises `ConfigError` if it cannot be."""

    framework: ClassVar[str]
    bad_replies: ClassVar[tuple[type[Exception], ...]]
    """What the framework raises if it cannot use what the model has said."""
    tripwires: ClassVar[tuple[type[Exception], ...]] = ()
    survey: Survey

    @abstractmethod
    async def converse(self, run: Run, history: object, news: Sequence[Message]) -> Ended:
        """Run the agent until it answers. `history` is `None`, or that of an earlier `Ended`."""

    async def aclose(self) -> None:
        """Called when the worker stops."""
