"""Pieces of planners whose timing differs between their first and second attempt."""

import asyncio

from taskloom import Message


async def ask(model, text):
    return (await model.complete([Message("user", text)])).text


def taking_turns(attempt):
    """`wait` lets "a" go first in the first attempt and "b" in the second, in spite of replay."""
    first_is_done = asyncio.Event()

    async def wait(name):
        if name == "ba"[attempt]:
            await first_is_done.wait()
        await asyncio.sleep(0.02)

    return wait, first_is_done.set


def two_branches(call):
    async def solve(attempt, **given):
        wait, done = taking_turns(attempt)

        async def branch(name):
            await wait(name)
            result = await call([name], **given)
            done()
            return result

        return " ".join(await asyncio.gather(branch("a"), branch("b")))

    return solve


def by_model(names, model, **_):
    return ask(model, names[0])


def by_one_step_name(names, interaction, **_):
    return interaction.step("same", lambda: f"re:{names[0]}")
