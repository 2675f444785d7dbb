import asyncio

import pytest

from taskloom_service.shared_work import SharedWork


async def test_one_does_the_work_and_the_others_go_on_in_one_turn_of_the_loop():
    shared, gate, runs = SharedWork(), asyncio.Event(), []

    async def work():
        runs.append(1)
        await gate.wait()

    first, *others = [asyncio.create_task(shared.do_or_wait(work)) for _ in range(50)]
    await asyncio.sleep(0)
    gate.set()
    await first
    assert runs == [1] and all(other.done() for other in others)


async def test_a_cancel_of_the_one_that_works_frees_the_others():
    shared, runs = SharedWork(), []

    async def work():
        runs.append(1)

    first = asyncio.create_task(shared.do_or_wait(asyncio.Event().wait))
    second = asyncio.create_task(shared.do_or_wait(work))
    await asyncio.sleep(0)
    first.cancel()
    with pytest.raises(asyncio.CancelledError):
        await first
    await second
    await shared.do_or_wait(work)
    assert runs == [1]
