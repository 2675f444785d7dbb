"""A model that a hook or a tool calls itself. Taskloom hears of it only before and after."""

from collections import Counter
from collections.abc import Callable

from taskloom_planner.adoption.model_steps import Answer, ModelSteps, Turn
from taskloom_planner.journal.calls import Wanted
from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.halts import Halted
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import ModelReplied
from taskloom_planner.journal.replay import Journal
from taskloom_planner.journal.step import Step
from taskloom_planner.providers.exchange import ModelRequest, OnChunk
from taskloom_planner.turns import budgets


class SideCalls:
    def __init__(self, host: Host, journal: Journal, models: ModelSteps) -> None:
        self._host = host
        self._journal = journal
        self._models = models
        self._uses: Counter[str] = Counter()

    async def before(self, name: str, describe: Callable[[], ModelRequest]) -> str | ModelReplied:
        """Its reply, if the model is not to be asked. Or else its path, for `after`."""
        journal, earlier = self._journal, self._host.earlier_run
        self._uses[name] += 1

        async def stand_in(step: Step) -> ModelReplied:
            turn = Turn("unknown", "", describe, _never)
            return await self._models.perform(step, turn, is_main=False, on_failure=lambda _: None)

        with journal.at(path := f"{name}.{self._uses[name]}/"):
            try:
                if not (
                    journal.upcoming("model", 1) != [None]
                    or (earlier and earlier.reply(Header(StepKey("model", 0), f"@{path}#0")))
                    or self._models.is_scripted
                ):
                    budgets.check_spending(self._host.allowance)
                    if await self._host.spending.is_limited():
                        # Neither its model nor its limit is known yet, so the agent's stands in.
                        need = self._models.need_of(self._models.llm, describe())
                        await self._host.spending.reserve(StepKey(path), need)
                    return path
            except Halted as halted:
                await journal.halt(halted.halt)
            return await journal.step(Wanted("model"), stand_in, ModelReplied)

    async def after(self, path: str, sent_tokens: int, answer: Answer) -> None:
        models, model = self._models, answer.model or "unknown"

        async def book(step: Step) -> ModelReplied:
            return models.record_of(
                step, model, answer, models.charge(model, "", answer, lambda: sent_tokens)
            )

        with self._journal.at(path):
            reply = await self._journal.step(Wanted("model"), book, ModelReplied)
        self._host.spending.give_up(StepKey(path), reply.usage.cost_usd if reply.usage else None)


async def _never(on_chunk: OnChunk | None, max_tokens: int | None) -> Answer:
    raise AssertionError("the journal, a recording or a script has the reply")
