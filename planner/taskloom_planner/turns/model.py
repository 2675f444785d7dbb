"""What a planner calls to ask its model."""

from collections.abc import Sequence
from functools import partial
from types import EllipsisType

from pydantic import BaseModel

from taskloom_contract.errors import ConfigError
from taskloom_contract.values import Json, JsonObject
from taskloom_planner.agent_settings import AgentSettings
from taskloom_planner.context.transcript import of_exchange
from taskloom_planner.files.loading import FileLoader
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.journal.calls import Wanted
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import ModelReplied
from taskloom_planner.journal.replay import Journal
from taskloom_planner.journal.step import Step
from taskloom_planner.messages import Message, Reply, ToolSpec
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.providers.endpoints import locate
from taskloom_planner.providers.llm import LLM
from taskloom_planner.turns import stored_replies
from taskloom_planner.turns.budgets import TurnBudget
from taskloom_planner.turns.context_window import ContextWindow
from taskloom_planner.turns.model_call import ModelCall, SharedByCalls
from taskloom_planner.turns.preamble import Preamble
from taskloom_planner.turns.prompts import Prompts
from taskloom_planner.turns.reply_requirements import ToolUse
from taskloom_planner.turns.requests.writing import RequestWriter
from taskloom_planner.turns.retries import Retrier
from taskloom_planner.turns.side_calls import SideCalls


class Model:
    """A planner needs only `complete`. The rest serves tool calls and the final answer."""

    def __init__(
        self, host: Host, journal: Journal, agent: AgentSettings, client: ModelClient, guard: Guard
    ) -> None:
        llm = _renamed(agent.llm, host.job.model)
        self._journal = journal
        self._agent = agent
        retrier = Retrier(host, client, guard.redactor)
        self._side = SideCalls(retrier, guard.redactor)
        self._tool_use = ToolUse(agent)
        preamble = Preamble(host, agent.short_term_memory, llm, self._side, guard.redactor)
        self._shared = SharedByCalls(
            host,
            llm,
            guard,
            retrier,
            ContextWindow(host, agent.context, llm, self._side),
            Prompts(host, preamble, self._tool_use.instruction),
            TurnBudget(host),
            RequestWriter(host.entries, guard.redactor),
            FileLoader(host, guard),
        )
        self.checked_answers: dict[str, Json] = {}
        """The replies that have passed as answers, with their typed output."""

    async def complete(
        self,
        messages: Sequence[Message],
        *,
        tools: Sequence[ToolSpec] = (),
        output: type[BaseModel] | EllipsisType | None = ...,
    ) -> Reply:
        """Take one model turn. Failures, waits and spent budgets never reach the caller.

        By default a reply without tool calls is a candidate for the task's answer: it streams as
        such, has passed the output guardrails, and conforms to the agent's `output`. For a
        planner's own working, pass `output` a pydantic class, or `None` for free text.
        """
        given = tuple(messages)
        _check(given, output)
        shared, output_type = self._shared, self._agent.output if output is ... else output
        required = self._tool_use.requirements(tools, output_type, is_final=output is ...)
        wanted = Wanted(
            "model",
            output_type.__name__ if output_type and not required.is_final else "",
            partial(_inputs, given, self._agent.instructions),
            partial(stored_replies.was_prompted_by, given, shared.guard.redactor),
        )
        call = ModelCall(shared, given, required)
        record = await self._journal.step(wanted, call.run, ModelReplied)
        if call.request:
            shared.requests.keep(call.request)

        # From here on only the record counts, so that a replay comes to the same state.
        reply = stored_replies.restored(record)
        shared.prompts.keep(given, call.prompt, record.cut, reply.message)
        shared.call_ids.update(each.id for each in reply.tool_calls)
        self._tool_use.saw(required, reply)
        is_typed = output_type is None or record.has("output")
        if required.is_final and is_typed and not reply.tool_calls:
            self.checked_answers[reply.text] = reply.output
        return reply

    def transcript(self) -> str:
        """The latest conversation, as bounded text."""
        if (latest := self._shared.prompts.latest) is None:
            return ""
        return of_exchange(*latest)

    async def fill(self, step: Step, messages: Sequence[Message], schema: JsonObject) -> JsonObject:
        """Ask for an object, as a part of the caller's step. Empty if the model gives none."""
        return await self._side.fill(step, self._shared.llm, messages, schema)


def _inputs(messages: Sequence[Message], instructions: str) -> bytes:
    """Without the agent's instructions, which any release may change."""
    own = (
        Message("system", m.content.replace(instructions, "", 1)) if m.role == "system" else m
        for m in messages
    )
    return b"".join(message.digest for message in own)


def _renamed(llm: LLM, model: str | None) -> LLM:
    if model is None or model == llm.model:
        return llm
    other = llm.model_copy(update={"model": model, "prices": None})
    # A caller names the model, and must not be able to send the agent's key to another provider.
    if llm.api_key and locate(other).url != locate(llm).url:
        return other.model_copy(update={"api_key": None})
    return other


def _check(messages: tuple[Message, ...], output: object) -> None:
    if not messages or not all(issubclass(kind, Message) for kind in set(map(type, messages))):
        raise ConfigError(
            "`model.complete` takes a list of at least one `Message`, such as "
            '`[Message("user", user_message)]`.',
            code="planner_error",
        )
    if not (output is ... or output is None or _is_model_class(output)):
        raise ConfigError(
            f"`output` is {output!r}. Give a pydantic class, or None for free text.",
            code="planner_error",
        )


def _is_model_class(output: object) -> bool:
    return isinstance(output, type) and issubclass(output, BaseModel)
