"""The first release stored no places, not even for planners with branches."""

import asyncio

from taskloom import Message
from tests.harness.sql import sql
from tests.planner.journal.planners import (
    ask,
    by_model,
    by_one_step_name,
    two_branches,
)


def as_first_released(run):
    sql(run, "DELETE FROM journal WHERE type = 'step.placed'")


def test_a_journal_without_places_is_read_by_its_prompts(resumed):
    assert resumed(two_branches(by_model), as_first_released) == "re:a re:b"


def test_a_journal_without_places_is_refused_where_nothing_tells_its_steps_apart(resumed):
    assert resumed(two_branches(by_one_step_name), as_first_released) == "replay_diverged"


def test_a_journal_without_places_replays_branches_that_await_only_steps(resumed):
    async def solve(_, interaction, model, **__):
        async def branch(names):
            said = [await by_one_step_name(names, interaction) for _ in range(2)]
            return f"{said[0]}{said[1]}{await ask(model, names[0])}"

        return " ".join(await asyncio.gather(branch(["a"]), branch(["b"])))

    assert resumed(solve, as_first_released) == "re:are:are:a re:bre:bre:b"
    assert resumed.new_calls == 0


def test_a_reworded_prompt_keeps_its_own_reply_and_not_the_next_turns(resumed):
    async def solve(attempt, model, toolkit, **_):
        await asyncio.gather(*(toolkit.execute_tool("lookup", {"key": key}) for key in "ab"))
        messages = [Message("user", f"wording {attempt}")]
        first = await model.complete(messages)
        await model.complete([*messages, first.message])
        return first.text

    assert resumed(solve, as_first_released) == "re:wording 0"
