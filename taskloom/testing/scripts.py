"""The scripts of a model, and which step of which script a conversation has come to."""

from collections.abc import Sequence

from taskloom.testing.api import BadRequest
from taskloom.testing.conversation import Message, replies_in, text_of
from taskloom.testing.steps import Reply, Request, Step
from taskloom.testing.waiting import DEFAULT_TIMEOUT_S, until
from taskloom_contract.errors import ConfigError


class Script:
    """The replies for one query, and a record of what was asked. The last step repeats."""

    def __init__(self, query: str, plan: Sequence[Step]) -> None:
        if not plan or not all(isinstance(step, Reply) or callable(step) for step in plan):
            raise ConfigError(
                f"The script for {query!r} needs steps: say(...), call(use(...)), stall(...), "
                "raw(...), or a function that takes the request and returns one of those."
            )
        self.query = query
        self.steps: list[int] = []
        """The number of the step that each request asked for. A repeated request shows twice."""
        self.requests: list[Request] = []
        self._plan = plan

    def seen(self) -> str:
        """The text of all messages in the latest request."""
        self.reached(0)
        return "\n".join(map(text_of, self.requests[-1]["messages"]))

    def reached(self, step: int, timeout_s: float = DEFAULT_TIMEOUT_S) -> None:
        """Wait until the model has been asked for this step, counted from 0."""
        __tracebackhide__ = True
        what = f"the model is asked for step {step} of {self.query!r}"
        until(lambda: max(self.steps, default=-1) >= step, what, timeout_s)

    def _reply(self, number: int, request: Request) -> Reply:
        for step in self._plan:
            number -= step.times if isinstance(step, Reply) else 1
            if number < 0:
                break
        reply = step if isinstance(step, Reply) else step(request)
        if not isinstance(reply, Reply):
            raise TypeError(f"a step returned {reply!r}; return say(...) or call(...)")
        return reply


class Scripts:
    def __init__(self, keep_requests: bool) -> None:
        self.by_query: dict[str, Script] = {}
        self.default: Script | None = None
        self.calls = 0
        self._keep_requests = keep_requests

    def ask(self, request: Request) -> tuple[str, int, Reply]:
        """Record the request. Return its conversation's query, its step, and that step's reply."""
        script, query, step = self._locate(request["messages"])
        self.calls += 1
        if self._keep_requests:
            script.requests.append(request)
        script.steps.append(step)
        return query, step, script._reply(step, request)

    def _locate(self, messages: Sequence[Message]) -> tuple[Script, str, int]:
        asked = [(at, text_of(m)) for at, m in enumerate(messages) if m["role"] == "user"]
        for at, text in reversed(asked):
            if script := self.by_query.get(text):
                return script, text, replies_in(messages[at:])
        latest = asked[-1][1] if asked else ""
        if self.default is None:
            raise BadRequest(
                f"The scripted model has no script for {latest[:200]!r}. Add one with "
                "`model.script(query, ...)`, or answer all such with `model.default(...)`.",
                "unscripted",
            )
        return self.default, latest, replies_in(messages)
