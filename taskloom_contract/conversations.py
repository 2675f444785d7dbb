"""What a task's model was sent, and what it replied."""

from taskloom_contract.resources import Resource


class ConversationCall(Resource):
    id: str
    name: str
    arguments: str


class ConversationMessage(Resource):
    turn: int
    """Counts from 1. A reply has its own turn, and any other message the first that sent it."""
    role: str
    content: str
    tool_calls: list[ConversationCall]
    tool_call_id: str | None = None
    tool: str | None = None
    """The tool whose result this is."""
    images: int = 0
    """How many came with it. The record of a tool's step names its images."""
    step: str | None = None
    """The step whose reply or result this is."""


class Conversation(Resource):
    task_id: str
    turns: int
    """How many the task has taken."""
    messages: list[ConversationMessage]
    tools: list[str]
    """Offered in the last turn that is shown."""
    exact: bool
    """False if the first release took a turn: it kept neither long prompts nor what it pruned."""
