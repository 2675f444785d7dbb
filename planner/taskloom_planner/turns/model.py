"""What a planner calls to ask its model."""

from collections.abc import Sequence
from dataclasses import replace
from types import EllipsisType

from pydantic import BaseModel

from taskloom_contract.errors import ConfigError
from taskloom_contract.values import Json, JsonObject, clean_text, plain
from taskloom_planner.agent import Agent
from taskloom_planner.context import pruning
from taskloom_planner.context.conversation import Conversation, Conversations
from taskloom_planner.context.pruning import Cut
from taskloom_planner.context.transcript import transcript
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.journal.halts import Failed
from taskloom_planner.journal.host import Host, Record
from taskloom_planner.journal.replay import Journal, Step
from taskloom_planner.messages import Message, Reply, ToolSpec, data_message
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.providers.endpoints import locate
from taskloom_planner.providers.llm import LLM
from taskloom_planner.strategies.interface import PlannerResult
from taskloom_planner.turns import budgets, stored_replies, typed_output
from taskloom_planner.turns.context_window import ContextWindow
from taskloom_planner.turns.model_call import ModelCall, Setting
from taskloom_planner.turns.preamble import Preamble
from taskloom_planner.turns.reply_requirements import ToolUse
from taskloom_planner.turns.retries import Retrier
from taskloom_planner.turns.side_calls import SideCalls

MAX_TRANSCRIPT_CHARS = 40_000


class Model:
    """A planner needs only `complete`. The other methods serve the toolkit and the runner."""

    def __init__(
        self, host: Host, journal: Journal, agent: Agent, client: ModelClient, guard: Guard
    ) -> None:
        llm = _renamed(agent.llm, host.job.model)
        self._host = host
        self._journal = journal
        self._agent = agent
        self._guard = guard
        retrier = Retrier(host, client, guard.redactor)
        self._side = SideCalls(host, retrier, guard.redactor)
        window = ContextWindow(host, agent.context, llm, self._side)
        self._setting = Setting(host, llm, guard, retrier, window, set())
        self._preamble = Preamble(host, agent.short_term_memory, llm, self._side, guard.redactor)
        self._conversations = Conversations(host.job.query or "")
        self._tool_use = ToolUse(agent)
        self._system: list[Message] = []
        self._latest: Message | None = None
        self._under_way: set[str] = set()
        self._answers: dict[str, Json] = {}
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
        wanted = self._agent.output if output is ... else output
        requirements = self._tool_use.requirements(tools, wanted, is_final=output is ...)
        conversation: Conversation | None = None

        async def take_turn(step: Step) -> Record:
            nonlocal conversation
            self._claim_turn(step)
            await self._preamble.prepare(step)
            conversation = self._conversations.follow(given, self._preamble.groups)
            new = self._renew_system(conversation.instructions)
            if self._latest is None:
                new += (message for group in self._preamble.groups for message in group.messages)
            new += given[conversation.known or int(given[0].role == "system") :]
            turn = ModelCall(self._setting, step, self._system, conversation, requirements)
            return await turn.take(stored_replies.shown_prompt(new, self._guard.redactor))

        identity = wanted.__name__ if wanted and not requirements.is_final else ""
        data = (await self._journal.step("model", take_turn, identity=identity)).data

        # From here on only the record counts, so that a replay comes to the same state.
        conversation = conversation or self._conversations.follow(given, self._preamble.groups)
        if "cut" in data:
            conversation = pruning.apply(conversation, Cut.model_validate(data["cut"]))
        self._conversations.keep(conversation)
        reply = stored_replies.restored(data)
        self._latest = reply.message
        self._setting.call_ids.update(call.id for call in reply.tool_calls)
        self._tool_use.saw(requirements, reply)
        if requirements.is_final and not reply.tool_calls and (wanted is None or "output" in data):
            self._answers[reply.text] = reply.output
        return reply

    async def conclude(self, result: PlannerResult) -> PlannerResult:
        """Hold an answer to the agent's `output` and guardrails, unless `complete` has done so."""
        if self._host.job.tool:
            return result
        answer, output = clean_text(result.answer), plain(result.output)
        if answer in self._answers and output in (None, self._answers[answer]):
            return replace(result, output=self._answers[answer])
        if wanted := self._agent.output:
            try:
                given = output is not None
                output = (
                    typed_output.conform(wanted, output)
                    if given
                    else typed_output.read(wanted, answer)
                )
            except ValueError as error:
                if given:
                    message = f"The planner's `output` is not a valid {wanted.__name__}: {error}."
                    await self._journal.halt(Failed("invalid_output", message, "no_path"))
                return await self._revise(result, answer, "Give this answer as the JSON asked for.")
        if not answer.strip():
            answer = typed_output.as_text(output)
        checked = await self._check_answer(answer, output)
        if feedback := checked.get("feedback"):
            return await self._revise(result, str(checked["text"]), f"Revise it: {feedback}")
        return replace(result, answer=str(checked["text"]), output=checked["output"])

    def transcript(self) -> str:
        """The latest conversation, as bounded text."""
        messages = [m for m in self._conversations.latest.given if m.role != "system"]
        # The reply's calls are left out: they hold the queries of the reader's siblings.
        if self._latest and self._latest.content:
            messages.append(Message("assistant", self._latest.content))
        return transcript(messages, MAX_TRANSCRIPT_CHARS)

    async def fill(
        self, step: Step, part: str, messages: Sequence[Message], schema: JsonObject
    ) -> JsonObject:
        """Ask for an object, as a part of the caller's step. Empty if the model gives none."""
        return await self._side.fill(step, part, self._setting.llm, messages, schema)

    def _claim_turn(self, step: Step) -> None:
        """Count turns that run side by side, which the host's standing does not know of yet."""
        self._under_way = {key for key in self._under_way if key not in self._host.entries}
        budgets.check_turns(self._host.allowance, len(self._under_way))
        self._under_way.add(step.key)

    def _renew_system(self, instructions: str) -> list[Message]:
        """Bring the system message up to date, and return it if it has changed."""
        context = self._host.llm_context
        told = f"Context for this task:\n{typed_output.as_text(context)}" if context else ""
        text = "\n\n".join(filter(None, (instructions, self._tool_use.instruction, told)))
        if text == (self._system[0].content if self._system else ""):
            return []
        self._system = [Message("system", text)] if text else []
        return list(self._system)

    async def _check_answer(self, answer: str, output: Json) -> JsonObject:
        redactor = self._guard.redactor
        data: JsonObject = {"text": redactor.text(answer), "output": redactor.value(output)}
        guarded = any("output" in rule.stages for rule in self._agent.guardrails.rules)
        if not guarded and self._journal.upcoming("answer", 1) == [None]:
            return data

        async def offer() -> Record:
            return Record("answer.checked", data)

        async def check(step: Step) -> Record:
            checked = await self._guard.check_answer(step, offer)
            return Record("answer.checked", {**checked.record.data, "feedback": checked.feedback})

        return (await self._journal.step("answer", check)).data

    async def _revise(self, result: PlannerResult, draft: str, request: str) -> PlannerResult:
        """The planner has ended, so the model is asked to put its answer right."""
        reply = await self.complete(
            [
                Message("system", self._agent.instructions),
                Message("user", await self._guard.check_query(self._host.job.query or "")),
                data_message("A draft of the answer", draft, importance=1),
                Message("user", request),
            ]
        )
        if reply.tool_calls:
            message = f"The model called a tool where it was told: {request}"
            await self._journal.halt(Failed("no_valid_answer", message, "no_path"))
        return replace(result, answer=reply.text, output=reply.output)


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
